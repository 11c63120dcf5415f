"""One mark for each student, out of all that they have handed in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from classroom.course import Course
from classroom.grading.intake.names import Owner
from classroom.grading.marking import Result
from classroom.lessons import Lesson


@dataclass(frozen=True)
class Total:
    owner: Owner
    score: float | None  # None if nothing gradable was handed in, or if the grader failed
    max_score: float


def counted_results(results: Sequence[Result]) -> list[Result]:
    """For each student and lesson, the last upload, or the best if the order is not known.

    This also notes the repeats on their rows.
    """
    groups = defaultdict(list)
    for result in results:
        if result.lesson:
            groups[result.who, result.lesson.id].append(result)
    chosen = []
    for group in groups.values():
        chosen.append(max(group, key=lambda each: (each.owner.order, each.our_fault, each.score)))
        for result in group if group[1:] else ():
            which = "This one counts." if result is chosen[-1] else "This one does not count."
            result.notes.append(f"Another row has the same student and lesson. {which}")
    return chosen


def totals(
    results: Sequence[Result], counted: Sequence[Result], course: Course
) -> tuple[list[Total], list[str]]:
    """And what they add up: the instructor's choice, or the lessons that most have handed in."""
    by_student = defaultdict(list)
    for result in counted:
        by_student[result.owner.student].append(result)
    handed_in = [each.lesson for each in counted if each.lesson and each.lesson.points]
    parts = list(course.total) or _usual_lessons(counted, course)
    wanted = {
        id
        for lesson in course.versions
        for id in lesson.points
        if {id, lesson.id, lesson.family} & set(parts)
    }
    # Work that is missing counts as it stands in the format that the class mostly has.
    usual = mode([each.format for each in handed_in if not each.program] or [course.newest_format])
    newest, as_usual = course.lessons(course.newest_format), course.lessons(usual)
    found = []
    for student, owner in {each.owner.student: each.owner for each in results}.items():
        theirs = [
            each
            for each in (by_student[student] if student else [])
            if each.lesson and not wanted.isdisjoint(each.lesson.points)
        ]
        marks = [
            _for_family(family, theirs, newest, as_usual, wanted)
            for family in dict.fromkeys(each.family for each in newest.values())
        ]
        score, most = (round(sum(column), 6) for column in zip(*marks))
        is_known = theirs and not any(each.our_fault for each in theirs)
        found.append(Total(owner, score if is_known else None, most))
    return found, parts


def _for_family(
    family: str,
    theirs: Sequence[Result],
    newest: dict[str, Lesson],
    as_usual: dict[str, Lesson],
    wanted: set[str],
) -> tuple[float, float]:
    """The score and the maximum. With both a whole lesson and its parts, the better counts."""

    def marks(lessons: dict[str, Lesson]) -> tuple[float, float]:
        most = {
            id: lesson.out_of(id)
            for lesson in lessons.values()
            for id in lesson.points
            if lesson.family == family and id in wanted
        }
        best = [max([each.points.get(id, 0) for each in theirs], default=0) for id in most]
        return sum(best), sum(most.values())

    own = {r.lesson.id: r.lesson for r in theirs if r.lesson and r.lesson.family == family}
    ways = [{family: own.pop(family)}] if family in own else []
    ways += [newest | own] if own else []
    return max(map(marks, ways or [as_usual]), key=lambda each: each[0] / (each[1] or 1))


def _usual_lessons(counted: Sequence[Result], course: Course) -> list[str]:
    """Where anyone has handed in a part of a split lesson, the whole counts as all its parts."""
    handed_in = [(r.who, r.lesson) for r in counted if r.lesson]
    split = {lesson.split_from for _, lesson in handed_in} - {""}
    students = defaultdict(set)
    for student, lesson in handed_in:
        parts = [
            each.id for each in course.lessons().values() if each.split_from in split & {lesson.id}
        ]
        for id in parts or ([lesson.id] if lesson.points else []):
            students[id].add(student)
    most = max(map(len, students.values()), default=0)
    return sorted(id for id, who in students.items() if 2 * len(who) >= most)
