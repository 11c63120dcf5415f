"""Grading a whole class."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from classroom.course import Course
from classroom.grading import gradebook as books
from classroom.grading import totals
from classroom.grading.intake import download, submissions
from classroom.grading.intake.submissions import Submission
from classroom.grading.marking import Result, mark
from classroom.grading.reports import feedback, tables
from classroom.grading.reports.report import Report
from classroom.grading.running.workers import Workers
from classroom.text import counted

WRITTEN = ("_feedback", "_feedback.zip", "_report.html", "_gradebook.csv", "_totals.csv")
NO_NAME = "Its name does not say whose it is."


def grade_class(
    course: Course,
    folder: Path,
    out: Path,
    *,
    jobs: int | None = None,
    timeout: int = 30,
    gradebook: Path | None = None,
    column: str | None = None,
) -> str:
    """Grade a folder or a zip, write the files beside `out`, and return a summary."""
    if out.suffix.lower() != ".csv":
        raise ValueError(f"The grades go in a file that ends in .csv, not {out}.")
    if timeout < 1 or (jobs is not None and jobs < 1):
        raise ValueError("--jobs and --timeout must each be at least 1.")
    if column and not gradebook:
        raise ValueError("--column names a column of the file that --gradebook gives.")
    if gradebook and gradebook.resolve() == out.resolve():
        raise ValueError(f"--out would write over the gradebook {gradebook}. Choose another name.")
    book = gradebook and books.read(gradebook, column)
    ours = [out, *(out.with_name(out.stem + ending) for ending in WRITTEN)]
    with tempfile.TemporaryDirectory(prefix="grading") as scratch:
        found, others = submissions.gather(download.entries(folder, Path(scratch), ours), course)
        if not found:
            raise ValueError(f"There are no notebooks or projects in {folder}.")
        found = submissions.named_after(folder.resolve().stem, found, course)
        out.parent.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.is_file, ours):
            path.open("a").close()  # If a spreadsheet has it locked, say so before the run.
        # Everything is written to a draft, and moved into place only when all of it is there.
        with tempfile.TemporaryDirectory(prefix=".grading", dir=out.parent) as draft:
            grades, pages, zipped, report_page, filled, summed = (Path(draft, p.name) for p in ours)
            pages.mkdir()
            results, report = _mark_all(found, course, jobs, timeout, pages)
            counting = totals.counted_results(results)
            marks, parts = totals.totals(results, counting, course)
            tables.write_grades(results, course, grades)
            feedback.write_zip(results, pages, zipped)
            report_page.write_bytes(report.html(results, counting))
            if course.total:
                tables.write_totals(marks, summed)
            told = books.fill(book, marks, filled) if book else []
            written = _move_into_place(Path(draft), ours)
    noted = sum(bool(result.notes) for result in results)
    lines = [f"{counted(len(results), 'submission')}, {noted} with a note to read."]
    lines += [f"Wrote {path}" for path in written]
    lines += [f"The gradebook's mark adds up: {', '.join(parts)}.", *told] if book else []
    return "\n".join(lines + _passed_over(others))


def _mark_all(
    found: Sequence[Submission], course: Course, jobs: int | None, timeout: int, pages: Path
) -> tuple[list[Result], Report]:
    report = Report(course)

    def finish(submission: Submission) -> Result:
        result, outcome = mark(submission, workers, course, timeout)
        result.notes += [NO_NAME] if not submission.owner.student else []
        (pages / feedback.page_name(result)).write_bytes(feedback.feedback_page(result, outcome))
        report.add(result, outcome)
        return result

    with (
        Workers(course, many=len(found) > 2) as workers,
        ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 4)) as pool,
    ):
        try:
            results = tqdm(pool.map(finish, found), total=len(found), unit=" submissions")
            return list(results), report
        except BaseException:
            workers.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise


def _move_into_place(draft: Path, ours: Sequence[Path]) -> list[Path]:
    written = [path for path in ours if (draft / path.name).exists()]
    for path in written:
        if not (new := draft / path.name).is_dir():
            os.replace(new, path)
            continue
        path.mkdir(exist_ok=True)
        for stale in path.iterdir():
            if feedback.PAGE_NAME.fullmatch(stale.name) and not (new / stale.name).exists():
                stale.unlink()
        for page in list(new.iterdir()):
            shutil.move(page, path / page.name)
    return written


def _passed_over(others: Sequence[PurePosixPath]) -> list[str]:
    if not others:
        return []
    listed = [f"  {file}" for file in others[:20]] + (["  ..."] if len(others) > 20 else [])
    return [f"Passed over {counted(len(others), 'other file')}:", *listed]
