"""One mark for each student, out of all that they have handed in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pokerlib.exercises.choices import Choices
from pokerlib.grading.marking import Result
from pokerlib.grading.names import Owner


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
            groups[result.owner.student or result.file, result.lesson.id].append(result)
    chosen = []
    for group in groups.values():
        chosen.append(max(group, key=lambda each: (each.owner.order, each.our_fault, each.score)))
        for result in group if group[1:] else ():
            which = "This one counts." if result is chosen[-1] else "This one does not count."
            result.notes.append(f"Another row has the same student and lesson. {which}")
    return chosen


def totals(
    results: Sequence[Result], counted: Sequence[Result], choices: Choices
) -> tuple[list[Total], list[str]]:
    """And what they add up: the instructor's choice, or the lessons that most have handed in."""
    by_student = defaultdict(list)
    for result in counted:
        by_student[result.owner.student].append(result)
    parts = list(choices.total) or _usual_lessons(counted)
    newest = choices.lessons()
    found = []
    for student, owner in {each.owner.student: each.owner for each in results}.items():
        theirs = by_student[student] if student else []
        lessons = newest | {each.lesson.id: each.lesson for each in theirs if each.lesson}
        most = {
            id: points * (id not in lesson.bonus)
            for lesson in lessons.values()
            for id, points in lesson.points.items()
            if id in parts or lesson.id in parts
        }
        relevant = [
            each for each in theirs if each.lesson and most.keys() & each.lesson.points.keys()
        ]
        score = sum(points for each in relevant for id, points in each.points.items() if id in most)
        is_known = relevant and not any(each.our_fault for each in relevant)
        found.append(
            Total(owner, round(score, 6) if is_known else None, round(sum(most.values()), 6))
        )
    return found, parts


def _usual_lessons(counted: Sequence[Result]) -> list[str]:
    seen = Counter(each.lesson.id for each in counted if each.lesson and each.lesson.points)
    return sorted(id for id, count in seen.items() if 2 * count >= max(seen.values()))
