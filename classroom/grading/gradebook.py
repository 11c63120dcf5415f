"""Filling one column of a course system's own export, and leaving every other cell as it was."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

LARGEST_FILE = 20 * 2**20
CANVAS_COLUMN = re.compile(r"(.*\S) +\(\d+\)")
BLACKBOARD_COLUMN = re.compile(r"(.*\S) +\[[^\]]*?: *(?:[a-z ]+)?([\d.,]+) *([^\]]*)\] *\|\d+")
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 31001", in the site's own language
LOGINS = ("sis login id", "sis user id", "username", "email address")
EXCUSED = ("ex", "excused", "exempt")
# Blackboard's word for a column of points, in the languages in which it is known here.
SCORE = ("", "score", "note", "punktzahl", "puntuación", "pontuação", "punteggio")
NOT_POINTS = re.compile(r"[A-F][+-]?|.*\d *%|(in)?complete|pass|fail", re.IGNORECASE)
Row = list[str]


@dataclass
class Gradebook:
    system: str
    rows: list[Row]
    header: int  # the number of its row
    delimiter: str
    text: str  # as it was read
    ids: int  # the numbers of two columns
    column: int = 0

    @cached_property
    def names(self) -> list[str]:
        return [_plain(cell) for cell in self.rows[self.header]]

    def cell(self, row: Row, column: int) -> str:
        return row[column].strip() if column < len(row) else ""

    def id_of(self, row: Row) -> str:
        text = self.cell(row, self.ids)
        if self.system == "Moodle":
            return found[1] if (found := PARTICIPANT.fullmatch(text)) else ""
        # A spreadsheet may have made a number of it.
        return re.sub(r"[.,]0{1,2}$|\D", "", text) if self.system == "Canvas" else text.casefold()

    @property
    def students(self) -> list[Row]:
        return [row for row in self.rows[self.header + 1 :] if self.id_of(row)]

    def maximum(self, row: Row) -> str | None:
        """As it is written. Moodle's worksheet need not have one."""
        if self.system == "Blackboard":
            found = BLACKBOARD_COLUMN.fullmatch(self.rows[self.header][self.column].strip())
            return found[2] if found else ""
        if self.system == "Canvas":
            return self.cell(self.points_possible(), self.column)
        if "maximum grade" in self.names:
            return self.cell(row, self.names.index("maximum grade"))
        return None if "identifier" in self.names else self.cell(row, self.column + 1)

    def points_possible(self) -> Row:
        below = self.rows[self.header + 1 :]
        return next((row for row in below if "points possible" in map(_plain, row)), [])

    def cells(self, row: Row, *columns: str) -> list[str]:
        """Those that are filled, of the columns that it has."""
        found = [self.cell(row, self.names.index(it)) for it in columns if it in self.names]
        return list(filter(None, found))

    def name_of(self, row: Row) -> str:
        if self.system == "Moodle" and "identifier" not in self.names:
            return self.cell(row, 1)
        parts = self.cells(row, "firstname", "first name", "lastname", "last name")
        return " ".join(self.cells(row, "student", "full name")[:1] or parts)

    def logins(self, row: Row) -> list[str]:
        return self.cells(row, *LOGINS)

    def groups(self, row: Row) -> list[str]:
        """On a translated worksheet, any column after the name may be the group's."""
        return self.cells(row, "group") if "identifier" in self.names else row[2:]

    def is_excused(self, row: Row) -> bool:
        return self.cell(row, self.column).casefold() in EXCUSED

    def put(self, row: Row, score: float, out_of: float) -> str:
        """Scaled to the column's maximum. If that changes a mark, return the old and the new."""
        old, new = self.cell(row, self.column), _mark(self, row, score, out_of)
        row += [""] * (self.column + 1 - len(row))
        row[self.column] = new
        return f"{old} -> {new}" if old and _number(old) != _number(new) else ""

    def write(self, path: Path) -> None:
        with path.open("w", newline="", encoding="utf-8", errors="surrogateescape") as file:
            file.write("\ufeff" if self.text.startswith("\ufeff") else "")
            ending = "\r\n" if "\r\n" in self.text else "\n"
            csv.writer(file, delimiter=self.delimiter, lineterminator=ending).writerows(self.rows)


def read_sheet(path: Path) -> bytes:
    """A gradebook, or a sheet of marks by hand."""
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{path} is larger than the limit of {LARGEST_FILE // 2**20} MB.")
    return path.read_bytes()


def read(path: Path, column: str | None, usual: str | None = None) -> Gradebook:
    """`usual` is the assignment's own column, which a Moodle worksheet need not have."""
    # Only ids and marks have to be understood. Any other bytes go back as they came.
    text = read_sheet(path).decode("utf-8", "surrogateescape")
    for delimiter in ",;\t":
        try:
            rows = list(
                csv.reader(io.StringIO(text.removeprefix("\ufeff"), ""), delimiter=delimiter)
            )
        except csv.Error:
            continue
        if found := _recognised(rows):
            system, header, ids = found
            book = Gradebook(system, rows, header, delimiter, text, ids)
            is_there = book.system != "Moodle" or _plain(usual or "") in book.names
            book.column = _chosen(book, column or (usual if is_there else None), path)
            _require_points(book, path)
            return book
    raise ValueError(
        f"{path} is not a Canvas or Blackboard gradebook, or a Moodle grading worksheet. "
        'If it has been through a spreadsheet, save it from there as "CSV UTF-8".'
    )


def _require_points(book: Gradebook, path: Path) -> None:
    title = book.rows[book.header][book.column].strip()
    found = BLACKBOARD_COLUMN.fullmatch(title) if book.system == "Blackboard" else None
    signs = [found[3]] if found and _plain(found[3]) not in SCORE else []
    signs += ["a Scale column"] if book.system == "Moodle" and "scale" in book.names else []
    signs += filter(NOT_POINTS.fullmatch, (book.cell(row, book.column) for row in book.students))
    if signs:
        raise ValueError(
            f"In {path}, {title!r} does not seem to hold points: it has {signs[0]!r}. "
            f"In {book.system}, set it to show points or a score, and export it again."
        )
    for most in {book.maximum(row) for row in book.students}:
        if most is not None and not _number(most):
            raise ValueError(
                f"{path} gives no number of points possible for {title!r} that is clear: "
                f"it has {most!r}."
            )


def _plain(cell: str) -> str:
    return " ".join(cell.split()).casefold()


def _number(text: str) -> float | None:
    """None for 1,000 too, which could be a thousand or one."""
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", text):
        return None
    if re.fullmatch(r"\d{1,3}[.,]\d{3}[.,]\d+", text):  # 1,000.00 or 1.000,00
        text = re.sub(r"[.,]", "", text, count=1)
    is_number = re.fullmatch(r"\d+([.,]\d+)?(E\+?\d\d?)?", text, re.IGNORECASE)
    return float(text.replace(",", ".")) if is_number else None


def _recognised(rows: list[Row]) -> tuple[str, int, int] | None:
    """The system, the header's row, and the column of ids."""
    for number, row in enumerate(rows[:20]):
        names = [_plain(cell) for cell in row]
        if "id" in names and {"student", "lastname"} & set(names):
            return "Canvas", number, names.index("id")
        if "username" in names and any(BLACKBOARD_COLUMN.fullmatch(cell.strip()) for cell in row):
            return "Blackboard", number, names.index("username")
        if "identifier" in names:
            return "Moodle", number, names.index("identifier")
    # A translated worksheet is known by its first column.
    filled = [number for number, row in enumerate(rows) if len(row) > 3 and row[0].strip()]
    if filled[1:] and all(PARTICIPANT.fullmatch(rows[n][0].strip()) for n in filled[1:]):
        return "Moodle", filled[0], 0
    return None


def _chosen(book: Gradebook, wanted: str | None, path: Path) -> int:
    header = [cell.strip() for cell in book.rows[book.header]]
    if book.system == "Moodle":
        titles = {n: name for n, name in enumerate(header) if n != book.ids and name}
        wanted = wanted or "Grade"
    else:
        pattern = CANVAS_COLUMN if book.system == "Canvas" else BLACKBOARD_COLUMN
        titles = {
            n: found[1] for n, name in enumerate(header) if (found := pattern.fullmatch(name))
        }
    fits = [
        n for n in titles if not wanted or _plain(wanted) in map(_plain, (titles[n], header[n]))
    ]
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(repr(header[n]) for n in fits or titles) or "none"
    problem = f"has no column {wanted!r}" if wanted and not fits else "has no single column to fill"
    raise ValueError(f"{path} {problem}. Give --column one of these: {choices}.")


def _mark(book: Gradebook, row: Row, score: float, out_of: float) -> str:
    maximum = _number(book.maximum(row) or "")
    scaled = score * (maximum or out_of) / out_of
    if book.system == "Moodle" and maximum:  # It refuses more than the maximum, even as a bonus.
        scaled = min(scaled, maximum)
    nearby = [*book.points_possible(), *row[book.column : book.column + 2]]
    points = [
        found[1] for cell in nearby if (found := re.fullmatch(r"\d+([.,])\d\d?", cell.strip()))
    ]
    point = points[0] if points else "," if book.delimiter == ";" else "."
    return f"{scaled:.2f}".rstrip("0").rstrip(".").replace(".", point)
