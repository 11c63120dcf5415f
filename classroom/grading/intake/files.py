"""One handed-in file: what it might be, and which other files it needs beside it."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from IPython.utils.openpy import source_to_unicode

from classroom.code import syntax
from classroom.course import Course
from classroom.grading.intake import notebooks
from classroom.grading.intake.names import Owner
from classroom.lessons import Lesson

RENAMED = re.compile(r"(-\d+| ?\(\d+\)|-Copy\d+)*\.pyw?(\.txt)?$", re.IGNORECASE)
RUN = re.compile(r"%run .*?(\w+)(?:\.py)?\W*$", re.MULTILINE)
LARGEST_READ = 2**20  # bytes of a file that is searched for names, or is copied as data


@dataclass(frozen=True, eq=False)
class File:
    name: PurePosixPath  # within the download
    path: Path
    owner: Owner
    trouble: str = ""  # why it cannot be read

    @cached_property
    def own_name(self) -> str:
        """As it was before a browser or a course system renamed it."""
        return RENAMED.sub(".py", PurePosixPath(self.owner.original).name)

    @cached_property
    def is_notebook(self) -> bool:
        return not self.trouble and notebooks.is_notebook(self.name.name, self.path)

    @cached_property
    def is_python(self) -> bool:
        return not self.trouble and not self.is_notebook and bool(RENAMED.search(self.name.name))

    @property
    def text(self) -> str:
        with suppress(OSError, LookupError), self.path.open("rb") as file:
            return source_to_unicode(file.read(LARGEST_READ), "replace", skip_encoding_cookie=False)
        return ""

    @cached_property
    def cells(self) -> list[str]:
        """Its code."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            if self.is_notebook:
                notebooks.require_size(self.path)
                cells = json.loads(self.path.read_bytes())["cells"]
                return ["".join(it["source"]) for it in cells if it["cell_type"] == "code"]
        return [self.text] if self.is_python else []

    @cached_property
    def imports(self) -> set[str]:
        """Every word that may name a module of the student's which it imports."""
        found = {name for cell in self.cells for name in RUN.findall(cell)}
        for node in (it for cell in self.cells for it in ast.walk(syntax.parse_cell(cell)[0])):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None) or ""
                names = [package, *(it.name for it in node.names if _may_be_theirs(package))]
                found |= {part for name in names for part in name.split(".")}
        return found

    @cached_property
    def defines(self) -> set[str]:
        return set(re.findall(r"^\s*(?:def|class) +(\w+)", self.text, re.MULTILINE))

    @property
    def is_code(self) -> bool:
        return self.is_python or self.is_notebook

    @cached_property
    def module_names(self) -> list[str]:
        """A download can put a folder's name in front, as in projects_helpers.py."""
        stem = self.name.parent.name if self.own_name == "__init__.py" else self.own_name[:-3]
        endings = [stem[gap.end() :] for gap in re.finditer(r"[_ -]", stem)]
        return [stem, *filter(_is_free, endings)] if self.is_python else []

    @property
    def is_a_test(self) -> bool:
        return self.own_name.lower().startswith("test")

    @property
    def is_exported(self) -> bool:
        """Whether it is a lesson's notebook, saved as a script."""
        return self.is_python and bool(re.search(r"""^check\(["']\w+["']\)""", self.text, re.M))

    def is_named_as(self, project: Lesson) -> bool:
        letters = re.sub(r"[^a-z]", "", self.own_name.lower())
        return project.id.replace("_", "") in letters and not self.is_a_test


@cache
def _is_free(module: str) -> bool:
    """Whether no library has this name."""
    try:
        found = module.isidentifier() and find_spec(module)
    except ValueError:
        return False
    return found is None or bool(found and Path(found.origin or "").parent == Path.cwd())


def _may_be_theirs(package: str) -> bool:
    return not package or _is_free(package.partition(".")[0])


def _is_imported(module: File, user: File) -> bool:
    return any(name in user.imports for name in module.module_names)


def imported_by(main: File, nearby: Sequence[File]) -> list[File]:
    """Directly, or through one another."""
    found = [main]
    for each in found:
        found += [it for it in nearby if it not in found and _is_imported(it, each)]
    return found[1:]


def projects_for(file: File, nearby: Sequence[File], course: Course) -> list[Lesson]:
    """The projects that it is worth trying as, the likeliest first. This rules none of them in."""
    projects = [each for each in course.lessons().values() if each.program and file.is_python]
    if not projects:
        return []
    parts = [file] if file.is_a_test else [file, *imported_by(file, nearby)]
    defined, text = set().union(*(each.defines for each in parts)), file.text

    def held(project: Lesson) -> float:
        wanted = {it.name for it in map(course.exercise, project.exercises) if it.checks}
        return len(wanted & defined) / len(wanted)

    def given(project: Lesson) -> int:
        return sum(statement in text for statement in project.given)

    projects.sort(key=lambda each: (file.is_named_as(each), given(each), held(each)), reverse=True)
    if named := [each for each in projects if file.is_named_as(each)]:
        return [it for it in projects if it in named or given(it) > max(map(given, named))]
    users = [it for it in nearby if it is not file and not it.is_a_test]
    is_a_module = any(_is_imported(file, each) for each in users)
    return projects if not is_a_module and max(map(held, projects)) >= 0.5 else []


def named_by(main: File, nearby: Sequence[File]) -> list[File]:
    """The small files, other than modules, whose names are in its code."""
    code = [main, *imported_by(main, nearby)]
    others = [it for it in nearby if not (it is main or it.trouble or it.is_python)]
    named = [it for it in others if any(it.own_name in cell for c in code for cell in c.cells)]
    return [it for it in named if len(it.own_name) > 4 and it.path.stat().st_size <= LARGEST_READ]


def beside(main: File, nearby: Sequence[File]) -> dict[str, Path]:
    """Modules, and other files that it names. Of several with one name, the nearest and latest."""
    home, data = main.name.parent, named_by(main, nearby)
    packages = {each.name.parent for each in nearby if each.own_name == "__init__.py"}
    aliases, found = dict[str, Path](), dict[str, Path]()
    for each in sorted(nearby, key=lambda it: (it.name.parent == home, it.owner.order)):
        if each.is_python or each in data:
            aliases |= {f"{name}.py": each.path for name in each.module_names[1:]}
            # The code may put any folder on its path, and import a package from there.
            root = next((it for it in each.name.parents if it not in packages), each.name.parent)
            aliases[str(each.name.parent.relative_to(root) / each.own_name)] = each.path
            if each is not main:
                found[each.own_name] = each.path
            if each.name.parent.is_relative_to(home):  # It may be in a package of the student's.
                found[str(each.name.parent.relative_to(home) / each.own_name)] = each.path
    return aliases | found
