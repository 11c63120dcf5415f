"""Who is who: joining the names in a download to the rows of a gradebook."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from classroom.grading.gradebook import Gradebook, Row
from classroom.grading.intake.names import Owner


@dataclass(eq=False)
class Student:
    name: str  # the gradebook's, if it has one
    known_as: list[str]  # every name, login and id
    row: Row | None = None
    owners: list[str] = field(default_factory=list)  # their work's, in the download
    has_a_mark: bool = False  # in the gradebook already
    doubt: str = ""  # why they could not be matched to a row


class Roster:
    """Everybody who is in the gradebook or the download."""

    def __init__(self, book: Gradebook | None) -> None:
        self.book = book
        self.students = [_in_book(book, row) for row in book.students] if book else []
        self.groups: dict[str, list[Student]] = {}

    def settle(self, owner: Owner) -> Owner:
        """Of the ways to read a file's name, the one whose id is in the gradebook."""
        fits = [it for it in (owner, *owner.rivals) if owner.rivals and self._with_id(it)]
        named = [it for it in fits if _letters(it.name) == _letters(self._with_id(it)[0].name)]
        return replace((named or fits)[0], rivals=()) if len(named or fits) == 1 else owner

    def add(self, owners: Iterable[Owner], by_name: bool = False) -> None:
        """Moodle numbers a class afresh for each assignment, so another's download goes by name."""
        for owner in {each.student: each for each in owners if each.student}.values():
            if members := self._members(owner):
                self.groups |= {plain(owner.student): members, plain(owner.name): members}
            else:
                members = [self._match(owner, by_name)]
                own_id = "" if members[0].doubt else owner.id
                members[0].known_as += filter(None, [owner.student, owner.name, own_id])
            for student in members:
                student.owners.append(owner.student)

    def called(self, name: str) -> list[Student]:
        """One student, or a group's members."""
        fits = [it for it in self.students if plain(name) in map(plain, it.known_as)]
        if fits[1:]:
            choices = " or ".join(repr(self.surest_name(each)) for each in fits[:5])
            raise ValueError(f"{name!r} could be {len(fits)} students. Write {choices}.")
        return fits or self.groups.get(plain(name), [])

    def surest_name(self, student: Student) -> str:
        """The first that nobody else has."""
        taken = {plain(name) for it in self.students if it is not student for name in it.known_as}
        names = [*student.owners, *student.known_as]
        own = (it for it in names if plain(it) not in taken and plain(it) not in self.groups)
        return next(own, student.name)

    def _with_id(self, owner: Owner) -> list[Student]:
        book = self.book
        if not book or book.system != owner.system:
            return []
        return [it for it in self.students if it.row and book.id_of(it.row) == owner.id.casefold()]

    def _members(self, owner: Owner) -> list[Student]:
        """Moodle names a group's folder with the group's own number, which is no participant's."""
        book, name = self.book, _letters(owner.name)
        if not (book and name and book.system == owner.system == "Moodle"):
            return []
        if any(_letters(each.name) == name for each in self._with_id(owner)):
            return []
        return [it for it in self.students if it.row and name in map(_letters, book.groups(it.row))]

    def _match(self, owner: Owner, by_name: bool) -> Student:
        """The one in the gradebook, or else a new one."""
        book, found, doubt = self.book, self._with_id(owner), ""
        if book and book.system != owner.system:
            rows = [(each, book.logins(each.row)) for each in self.students if each.row]
            found = [each for each, logins in rows if plain(owner.student) in map(plain, logins)]
        if by_name and book and book.system == owner.system == "Moodle":
            names = {it: _letters(book.name_of(it.row)) for it in self.students if it.row}
            named = [it for it, name in names.items() if name and name == _letters(owner.name)]
            # The number only tells two of one name apart, or serves where a row has no name.
            found = [it for it in found if it in named or not names[it]] or named
        if owner.is_anonymous:
            doubt = "Canvas has hidden whose it is"
        elif owner.rivals:
            doubt = f"its id could be {' or '.join(each.id for each in (owner, *owner.rivals))}"
        elif found[1:]:
            doubt = "it fits more than one row"
        elif found and book and book.system == owner.system == "Moodle":
            words = _words(" ".join(found[0].known_as))
            if book.name_of(found[0].row or []) and set(words).isdisjoint(_words(owner.name)):
                doubt = f"number {owner.id} is {found[0].name}, so this may be a group"
        if found and not doubt:
            return found[0]
        self.students.append(Student(owner.student, [], doubt=doubt))
        return self.students[-1]


def _in_book(book: Gradebook, row: Row) -> Student:
    name, id = book.name_of(row), book.cell(row, book.ids)
    last, _, first = name.partition(",")
    given = book.cells(row, "firstname", "first name")
    family = book.cells(row, "lastname", "last name")
    names = [
        name,
        f"{first} {last}",
        ", ".join(family + given),
        *book.logins(row),
        id,
        book.id_of(row),
    ]
    names += book.cells(row, "id number", "student id", "integration id")
    return Student(
        name or id,
        [each.strip() for each in names if each.strip()],
        row,
        has_a_mark=bool(book.cell(row, book.column)),
    )


def plain(name: str) -> str:
    """As it may have been typed, or saved by a spreadsheet."""
    text = " ".join(unicodedata.normalize("NFKC", name).casefold().lstrip("'").split())
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", text)


def _words(name: str) -> list[str]:
    return re.findall(
        r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    )


def _letters(name: str) -> str:
    return "".join(_words(name))
