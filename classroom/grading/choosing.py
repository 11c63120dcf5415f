"""Which reading of a file counts, and which of a student's copies. All have been marked by now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from classroom.grading.marking import Result


def best_readings(tried: Sequence[Result], wanted: Collection[str] = ()) -> list[Result]:
    """The lessons in one file, or else one project. What has `wanted` exercises comes first."""

    def merit(result: Result) -> tuple[bool, bool, float]:
        is_set = bool(result.lesson and any(id in wanted for id in result.lesson.points))
        return is_set, result.our_fault, result.share

    best = max(tried, key=merit)
    return [best] if _is_a_program(best) else [it for it in tried if not _is_a_program(it)]


def rows_and_counted(
    by_file: Iterable[Sequence[Result]], wanted: Collection[str]
) -> tuple[list[Result], list[Result]]:
    """The results that get a row, and those of them that count. This notes what was set aside.

    Of a student's copies of one lesson, the last upload counts, or the best if the order is not
    known. An untouched starter counts only if there is nothing else. A project has one row.
    """
    rows, copies = [], defaultdict(list)
    for tried in by_file:
        for result in best_readings(tried, wanted):
            rows.append(result)
            if result.lesson:
                copies[result.who, result.lesson.id].append(result)
            for other in tried:
                if other.lesson and _is_a_program(result) and other.share > result.share:
                    said = (
                        f"As {other.lesson.id}, which was not set, it would get {other.standing}."
                    )
                    result.notes.append(said)
    counted = []
    for group in copies.values():
        counted.append(best := max(group, key=_precedence))
        for other in [each for each in group if each is not best]:
            if not _is_a_program(other):
                other.notes.append(
                    "Another row has the same student and lesson. This one does not count."
                )
                continue
            rows.remove(other)
            if other.is_attempted and other.score != best.score:
                best.notes.append(f"{other.file} gets {other.standing}, and does not count.")
        if group[1:] and not _is_a_program(best):
            best.notes.append("Another row has the same student and lesson. This one counts.")
    return rows, counted


def _precedence(result: Result) -> tuple[object, ...]:
    is_work = result.is_attempted or (result.has_words and not result.points)
    is_named = result.lesson and result.file.name.endswith(result.lesson.program)
    return is_work, result.owner.order, result.our_fault, result.score, result.has_words, is_named


def _is_a_program(result: Result) -> bool:
    return bool(result.lesson and result.lesson.program)
