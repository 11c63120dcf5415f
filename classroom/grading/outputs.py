"""The files that grading a class writes: all at once or not at all, and never over a person's."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from classroom.grading import hand_marks
from classroom.grading.reports.feedback import PAGE_NAME

GRADES, PAGES, ZIP, REPORT = ".csv", "_feedback", "_feedback.zip", "_report.html"
BOOK, TOTALS, KEPT = "_gradebook.csv", "_totals.csv", "_verdicts.json"


class Outputs:
    def __init__(self, out: Path, given: Sequence[Path]) -> None:
        """`given` are the sheets of marks that this run reads."""
        if out.suffix.lower() != ".csv":
            raise ValueError(f"The grades go in a file that ends in .csv, not {out}.")
        endings = (PAGES, ZIP, REPORT, BOOK, TOTALS, KEPT)
        self.paths = {GRADES: out} | {it: out.with_name(out.stem + it) for it in endings}
        self.given = given
        self.written: list[Path] = []
        self.theirs: list[Path] = []  # sheets of ours that a person has written on
        for number in count(1):
            sheet = out.with_name(f"{out.stem}_to_mark{f'_{number}' if number > 1 else ''}.csv")
            if not sheet.exists() or not (is_among(sheet, given) or _is_written_on(sheet)):
                break
            self.theirs.append(sheet)
        self.sheet = sheet

    @property
    def every_path(self) -> list[Path]:
        return [*self.paths.values(), self.sheet]

    def kept(self) -> dict[str, Any]:
        """By the last run: its `verdicts`, and the `sheets` of marks that it was given."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            found = json.loads(self.paths[KEPT].read_bytes())
            return {"verdicts": dict(found["verdicts"]), "sheets": list(found["sheets"])}
        return {"verdicts": {}, "sheets": []}

    def require_apart_from(self, gradebook: Path | None) -> None:
        """A filled gradebook can be given again, to be filled further."""
        for ending, path in self.paths.items():
            is_the_export = gradebook and ending != BOOK and is_among(path, [gradebook])
            if is_the_export or is_among(path, self.given):
                raise ValueError(
                    f"--out would write over {path}, which is read. Choose another name."
                )

    def require_writable(self) -> None:
        """If a spreadsheet has one locked, say so before the run."""
        self.sheet.parent.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.is_file, self.every_path):
            path.open("a").close()

    @contextmanager
    def drafted(self) -> Iterator[Path]:
        """A folder to write them in. They are moved into place only when all are there."""
        with tempfile.TemporaryDirectory(prefix=".grading", dir=self.sheet.parent) as draft:
            yield Path(draft)
            if self.sheet.exists() and _is_written_on(self.sheet):  # while the class was being run
                Path(draft, self.sheet.name).unlink(missing_ok=True)
            self.written = [path for path in self.every_path if Path(draft, path.name).exists()]
            for path in self.written:
                _move(Path(draft, path.name), path)


def is_among(path: Path, others: Sequence[Path]) -> bool:
    return path.exists() and any(each.exists() and each.samefile(path) for each in others)


def _is_written_on(sheet: Path) -> bool:
    with suppress(ValueError):
        return bool(hand_marks.filled_rows(sheet))
    return True


def _move(new: Path, path: Path) -> None:
    if not new.is_dir():
        os.replace(new, path)
        return
    path.mkdir(exist_ok=True)
    for stale in path.iterdir():
        if PAGE_NAME.fullmatch(stale.name) and not (new / stale.name).exists():
            stale.unlink()
    for page in list(new.iterdir()):
        shutil.move(page, path / page.name)
