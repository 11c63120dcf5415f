"""Grading a whole class."""

import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from pokerlib.console import counted
from pokerlib.grading import names, reports, submissions
from pokerlib.grading.marking import mark


def grade_folder(folder: Path, out: Path, *, jobs: int | None = None, timeout: int = 30) -> str:
    """Write the grades and a folder of feedback pages beside them, and return a summary."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If it is a zip file, unzip it first.")
    if out.suffix.lower() != ".csv":
        raise ValueError(f"The grades go in a file that ends in .csv, not {out}.")
    if timeout < 1 or (jobs is not None and jobs < 1):
        raise ValueError("--jobs and --timeout must each be at least 1.")
    files, others = submissions.find_files(folder)
    if not files:
        raise ValueError(f"There are no notebooks in {folder}. Unzip any zip files in it first.")
    pages = out.with_name(f"{out.stem}_feedback")
    pages.mkdir(parents=True, exist_ok=True)
    if out.exists():
        out.open("a").close()  # If a spreadsheet has it locked, say so now and not after the run.

    cancelled = threading.Event()
    with ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 4)) as pool:
        work = [
            pool.submit(mark, folder, file, student, timeout, cancelled)
            for file, student in zip(files, names.students(files))
        ]
        try:
            for _ in tqdm(as_completed(work), total=len(work), unit=" notebooks"):
                pass
        except KeyboardInterrupt:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
    results = [each.result() for each in work]
    rows = Counter((result.student, result.lesson.id) for result in results if result.lesson)
    for result in results:
        if result.lesson and rows[result.student, result.lesson.id] > 1:
            result.notes.append("Another row has the same student and lesson.")
        reports.write_page(result, pages)
    reports.write_table(results, out)

    noted = sum(bool(result.notes) for result in results)
    lines = [f"{counted(len(results), 'notebook')}, {noted} with a note to read."]
    lines += [f"Grades: {out}", f"Feedback pages: {pages}"]
    others = [file for file in others if pages.resolve() != (folder / file).resolve().parent]
    if others:
        others.sort(key=lambda file: file.suffix == ".txt")  # Blackboard adds one a student.
        lines.append(f"Passed over {counted(len(others), 'other file')}:")
        lines += [f"  {file}" for file in others[:20]] + ["  ..."] * (len(others) > 20)
    return "\n".join(lines)
