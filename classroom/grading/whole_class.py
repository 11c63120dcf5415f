"""Grading a whole class."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from classroom.course import Course
from classroom.grading import assignment as setting
from classroom.grading import choosing, hand_marks, outputs, summary
from classroom.grading import gradebook as books
from classroom.grading.intake import submissions
from classroom.grading.marking import mark_all
from classroom.grading.outputs import Outputs
from classroom.grading.reports import feedback, report, students, tables, uploads
from classroom.grading.running.reusing import Reusing
from classroom.grading.students import Roster
from classroom.grading.totals import totals
from classroom.text import counted

NO_NAME = "Its name does not say whose it is."
ANONYMOUS = (
    "Canvas has hidden who wrote these, so no mark can be put in the gradebook. Grade without "
    "--gradebook, or download them again once anonymous grading is off."
)


def grade_class(
    course: Course,
    folder: Path,
    out: Path,
    *,
    jobs: int | None = None,
    timeout: int = 30,
    gradebook: Path | None = None,
    column: str | None = None,
    assignment: str | None = None,
    marks: Path | Sequence[Path] | None = None,
) -> str:
    """Grade a folder or a zip, write the files beside `out`, and return a summary."""
    sheets = [Path(marks)] if isinstance(marks, Path | str) else list(marks or ())
    files, inputs = Outputs(out, sheets), [*sheets, *filter(None, [gradebook])]
    if timeout < 1 or (jobs is not None and jobs < 1):
        raise ValueError("--jobs and --timeout must each be at least 1.")
    if column and not gradebook:
        raise ValueError("--column names a column of the file that --gradebook gives.")
    files.require_apart_from(gradebook)
    declared = setting.declared(course, assignment)
    book = (
        books.read(gradebook, column, declared.column if declared else None) if gradebook else None
    )
    roster, kept = Roster(book), files.kept()
    # For a quiz, the download only says who is who.
    questions = {id for lesson in course.versions for id in lesson.questions}
    is_a_quiz = bool(declared and not declared.exercises and questions.isdisjoint(declared.by_hand))

    with tempfile.TemporaryDirectory(prefix="grading") as scratch:
        leave = [*files.every_path, *files.theirs, *inputs]
        found, others = submissions.in_download(
            folder, Path(scratch), leave, course, book.system if book else "", roster.settle
        )
        if book and all(each.file.owner.is_anonymous for each in found):
            raise ValueError(ANONYMOUS)
        roster.add((each.file.owner for each in found), by_name=is_a_quiz)
        given = hand_marks.read(sheets, roster, course)
        files.require_writable()
        with Reusing(course, kept["verdicts"], many=len(found) > 2) as workers:
            tried = [] if is_a_quiz else mark_all(found, workers, jobs, timeout)

    likeliest = [result for each in tried for result in choosing.best_readings(each)]
    items_given = {item for theirs in given.values() for item in theirs}
    was_set = declared or setting.assumed(course, likeliest, items_given)
    given = hand_marks.as_set(given, was_set, course)
    rows, counting = choosing.rows_and_counted(tried, was_set.exercises)
    nameless = [each for each in rows if not each.owner.student]
    for result in nameless:
        result.notes.append(NO_NAME)
    summed = list(totals(roster.students, rows, counting, was_set, given, course))

    told = [summary.what_was_set(was_set, bool(declared))]
    with files.drafted() as draft:
        path = {ending: draft / each.name for ending, each in files.paths.items()}
        pages = feedback.pages(rows, summed, show_total=bool(declared or sheets))
        feedback.write_folder(pages, path[outputs.PAGES])
        left_out = uploads.write_zip(pages, path[outputs.ZIP])
        links = students.Links(pages, path[outputs.PAGES].name)
        path[outputs.REPORT].write_bytes(
            report.html(course, summed, rows, counting, links, told[0])
        )
        tables.write_grades(rows, course, path[outputs.GRADES], summed)
        if declared or sheets or was_set.by_hand:
            tables.write_totals(summed, path[outputs.TOTALS])
        to_mark = tables.to_mark(summed, roster, files.theirs)
        if to_mark or files.sheet.exists() or (was_set.by_hand and not files.theirs):
            tables.write_to_mark(to_mark, draft / files.sheet.name)
        if book:
            told += summary.fill(book, summed, nameless)
            book.write(path[outputs.BOOK])
        else:
            told += summary.still_waiting(summed)
        names = [str(each.resolve()) for each in sheets] or kept["sheets"]
        path[outputs.KEPT].write_text(json.dumps({"verdicts": workers.kept, "sheets": names}))

    noted = sum(bool(result.notes) for result in rows)
    lines = [f"{counted(len(rows), 'submission')}, {noted} with a note to read."] if rows else []
    lines += [*(f"Wrote {path}" for path in files.written), *told, *(left_out if rows else [])]
    if to_mark:
        lines.append(f"Fill in the points in {files.sheet}, and run this again with --marks.")
    used = sum(len(each.by_hand) for each in summed)
    lines += [f"Used {counted(used, 'mark')} by hand."] if sheets else []
    lines += summary.namesakes(given)
    lines += _unused([*files.theirs, *map(Path, kept["sheets"])], sheets)
    lines += summary.never_passed(counting, course)
    lines += [summary.MOODLE_ORDER] if rows and book and book.system == "Moodle" else []
    return "\n".join([*lines, *summary.passed_over(others)]).encode(errors="replace").decode()


def _unused(known: Sequence[Path], given: Sequence[Path]) -> Iterator[str]:
    for sheet in dict.fromkeys(each.resolve() for each in known):
        if sheet.exists() and not outputs.is_among(sheet, given):
            yield f"The marks in {sheet} have not been used. To use them, give it as --marks."
