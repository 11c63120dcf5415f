"""One mark for each student, out of all that was set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from classroom.course import Course
from classroom.course_config import ADJUST, TOTAL
from classroom.grading.assignment import Assignment
from classroom.grading.hand_marks import Given, HandMark
from classroom.grading.marking import Result
from classroom.grading.students import Student
from classroom.lessons import Lesson


@dataclass(frozen=True)
class Total:
    student: Student
    assignment: Assignment
    rows: Sequence[Result]  # all that they handed in
    results: Sequence[Result]  # those that count, and that hold something which was set
    lessons: Mapping[str, Lesson]  # for each exercise that they were set
    given: Mapping[str, HandMark]

    @property
    def by_hand(self) -> dict[str, float]:
        return {item: it.points for item, it in self.given.items() if it.points is not None}

    @property
    def most(self) -> dict[str, float]:
        """For each item, even a bonus."""
        return {id: it.points[id] for id, it in self.lessons.items()} | self.assignment.by_hand

    @property
    def max_score(self) -> float:
        exercises = sum(lesson.out_of(id) for id, lesson in self.lessons.items())
        return round(exercises + sum(self.assignment.by_hand.values()), 6)

    @property
    def marks(self) -> dict[str, float]:
        """For each item that has one. Work that is missing has none, and adds nothing."""
        earned = {
            id: max(found)
            for id in self.lessons
            if (found := [it.points[id] for it in self.results if id in it.points])
        }
        return earned | {item: n for item, n in self.by_hand.items() if item in self.most}

    @property
    def unmarked(self) -> list[str]:
        """What the grader failed on, and nobody has given a mark for."""
        failed = {id for each in self.results for id in each.unchecked}
        if any(each.our_fault and not each.lesson for each in self.rows):
            failed |= self.lessons.keys() - self.marks.keys()
        return [id for id in self.lessons if id in failed and id not in self.by_hand]

    @property
    def is_elsewhere(self) -> bool:
        """Their work may have been in another download, and have earned the mark that they have."""
        is_marked = self.student.has_a_mark and TOTAL not in self.by_hand
        return is_marked and bool(self.lessons) and not self.rows

    @property
    def has_work(self) -> bool:
        if self.is_elsewhere:
            return False
        return (
            bool(self.results) or not self.lessons or bool(self.by_hand.keys() & self.most.keys())
        )

    @property
    def waiting(self) -> list[str]:
        """The marks by hand that are still to be given."""
        is_open = self.has_work and TOTAL not in self.by_hand
        return [it for it in self.assignment.by_hand if is_open and it not in self.by_hand]

    @property
    def missing(self) -> list[Lesson]:
        """The lessons that were set, and have not been attempted."""
        attempted = {
            id for it in self.results if it.lesson and it.is_attempted for id in it.lesson.points
        }
        lessons = {lesson.id: lesson for lesson in self.lessons.values()}.values()
        return [each for each in lessons if attempted.isdisjoint(each.points)]

    @property
    def score(self) -> float | None:
        """None if it is not known, which is not the same as 0."""
        if TOTAL in self.by_hand:
            return self.by_hand[TOTAL]
        if not self.has_work or self.waiting or self.unmarked:
            return None
        return max(0, round(sum(self.marks.values()) + self.by_hand.get(ADJUST, 0), 6))

    @property
    def standing(self) -> str:
        """As the student is told it, with a bonus apart."""
        if self.score is None:
            return ""
        extra = [
            n for id, n in self.marks.items() if id in self.lessons and id in self.lessons[id].bonus
        ]
        bonus = 0 if TOTAL in self.by_hand else min(round(sum(extra), 6), self.score)
        said = f"{round(self.score - bonus, 6):g} of {self.max_score:g}"
        return f"{said}, plus {bonus:g} bonus" if bonus else said


def totals(
    students: Sequence[Student],
    rows: Sequence[Result],
    counted: Sequence[Result],
    assignment: Assignment,
    given: Given,
    course: Course,
) -> Iterator[Total]:
    wanted = assignment.exercises
    # Work that is missing counts as it stands in the format that the class mostly has.
    handed_in = [it.lesson for it in counted if it.lesson and it.points and not it.lesson.program]
    usual = mode([each.format for each in handed_in] or [course.newest_format])
    newest, as_usual = course.lessons(course.newest_format), course.lessons(usual)
    families = dict.fromkeys(each.family for each in newest.values())
    for student in students:
        theirs = [
            each
            for each in counted
            if each.owner.student in student.owners
            and each.lesson
            and not wanted.isdisjoint(each.lesson.points)
        ]
        lessons: dict[str, Lesson] = {}
        for family in families:
            lessons |= _as_set(family, theirs, newest, as_usual, wanted)
        own = [each for each in rows if each.owner.student in student.owners]
        total = Total(student, assignment, own, theirs, lessons, given.get(student, {}))
        _require_it_fits(total)
        yield total


def _as_set(
    family: str,
    theirs: Sequence[Result],
    newest: dict[str, Lesson],
    as_usual: dict[str, Lesson],
    wanted: frozenset[str],
) -> dict[str, Lesson]:
    """Each exercise's lesson. With both a whole lesson and its parts, the better counts."""

    def exercises(lessons: dict[str, Lesson]) -> dict[str, Lesson]:
        ours = [each for each in lessons.values() if each.family == family]
        return {id: lesson for lesson in ours for id in lesson.points if id in wanted}

    def share(way: dict[str, Lesson]) -> float:
        best = [max([each.points.get(id, 0) for each in theirs], default=0) for id in way]
        return sum(best) / (sum(lesson.out_of(id) for id, lesson in way.items()) or 1)

    own = {r.lesson.id: r.lesson for r in theirs if r.lesson and r.lesson.family == family}
    ways = [{family: own.pop(family)}] if family in own else []
    ways += [newest | own] if own else []
    return max(map(exercises, ways or [as_usual]), key=share)


def _require_it_fits(total: Total) -> None:
    most = total.most
    most |= dict.fromkeys([ADJUST, TOTAL], sum(most.values()))
    for item, points in total.by_hand.items():
        mark = total.given[item]
        if item not in most:
            items = ", ".join(total.assignment.items)
            raise mark.refusal(f"{item} is not in what was set, which is {items}.")
        mark.require_at_most(most[item])
        # If it was meant for a project's item of that name, the student would lose by it.
        rivals = [it for it in mark.rivals if it in total.marks]
        if rivals and any(points <= it.points.get(item, -1) for it in total.results):
            names = " or ".join([f"{total.lessons[item].id}.{item}", *rivals])
            raise mark.refusal(f"{item} could be a lesson's or a project's. Write {names}.")
