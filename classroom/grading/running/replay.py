"""Marking a notebook by one rule: an exercise earns the marks of the best version of its answer.

Cells are run in order, a statement at a time as IPython does, but an error does not end its cell.
The student's own calls of `check` do nothing here, so it cannot matter how they are written.
"""

import ast
import importlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice, product
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from classroom.checking.readiness import is_blank
from classroom.checking.verdict import Status, Verdict
from classroom.code import running, syntax
from classroom.code.copying import Copy
from classroom.code.student_code import globals_read
from classroom.course import Course
from classroom.grading.running.events import Events
from classroom.lessons import Lesson, is_definition
from classroom.notebook import NotebookChecks

MOST_MIXES = 32  # of its helpers' versions, for one version of an answer
PATIENCE = 6  # After this many statements have been cut short, only definitions are run.
MOST_ERROR_NOTES = 5
WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|timeit|capture|prun)\b.*")


@cache
def shell() -> Any:
    """IPython, for its syntax. It runs no shell command, and only the magics that define things."""
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    line_magic, cell_magic = shell.run_line_magic, shell.run_cell_magic
    shell.system = shell.getoutput = lambda *_, **__: []
    shell.run_line_magic = lambda name, line: name in ("time", "run") and line_magic(name, line, 2)

    def run_cell_magic(name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            cell_magic(name, line, cell)
            importlib.invalidate_caches()

    shell.run_cell_magic = run_cell_magic
    for name in ("exit", "quit"):
        shell.user_ns.pop(name, None)
    NotebookChecks.is_grading = True
    return shell


@cache
def as_python(cell: str) -> str:
    with suppress(Exception):  # What IPython cannot read may still hold a function that Python can.
        return str(shell().transform_cell(WRAPPING_MAGIC.sub("#", cell)))
    return cell


class Replay:
    def __init__(self, course: Course, lesson: Lesson, events: Events, timeout: float) -> None:
        self.course, self.lesson, self.events, self.timeout = course, lesson, events, timeout
        self.names: dict[str, Any] = shell().user_ns
        self.work, self.space = course.notebook(self.names), running.Namespace(self.names)
        self.answers = {id: course.exercise(id).name for id in lesson.points}
        self.versions: dict[str, list[Any]] = defaultdict(list)  # all that each name has meant
        self.best: dict[str, Any] = {}  # a version that has passed
        self.earned: dict[str, Any] = {}  # each with the version that passed unaided, or None
        self.written: list[ast.stmt] = []  # by the student, and not by the lesson
        self.troubles: dict[int, str] = {}
        self.cut_short = len(events.skip)

    def run(self, cells: list[tuple[str, bool]]) -> None:
        for number, tool in enumerate(self.lesson.tools):
            running.remember(f"<lesson {number}>", tool)
            with suppress(NameError):  # It builds on an answer, and will be run in its place.
                exec(compile(tool, f"<lesson {number}>", "exec"), self.names)
        parsed = {n: self._parsed(n, *cell) for n, cell in enumerate(cells, 1)}
        needed = self._needed(parsed)
        again = []
        for number, nodes in parsed.items():
            before = {name: self.names.get(name) for name in self.answers.values()}
            for node in [node for node in nodes if (number, node) in needed]:
                failed = self._run(number, node)
                again += [(number, node)] if _is_worth_repeating(node, failed) else []
            self._judge_new([n for n, old in before.items() if self.names.get(n) is not old])
        # A cell can have been moved above something that it needs.
        for number, node in again:
            if node in self.written:
                self._run(number, node)
        for trouble in list(self.troubles.values())[:MOST_ERROR_NOTES]:
            self.events.tell("note", trouble)
        if (more := len(self.troubles) - MOST_ERROR_NOTES) > 0:
            self.events.tell("note", f"{more} more cells went wrong.")

    def _parsed(self, number: int, text: str, is_code: bool) -> list[ast.stmt]:
        if not is_code:
            starts = re.findall(r"^(?:def|class) (\w+)", text, re.MULTILINE)
            if set(starts).isdisjoint(self.answers.values()):
                return []
            self.events.tell("note", f"Cell {number} holds an answer but is not code. It was run.")
            text = re.sub(r"^```.*", "", text, flags=re.MULTILINE)
        text = as_python(text)
        running.remember(f"<cell {number}>", text)
        tree, errors = syntax.parse_cell(text)
        for error in errors[:1] if is_code else ():
            found = f"Cell {number} has a SyntaxError at line {error.lineno}."
            self.troubles[number] = found + syntax.about_version(error, text)
        return [node for node in tree.body if not _is_for_colab(node)]

    def _needed(self, cells: dict[int, list[ast.stmt]]) -> set[tuple[int, ast.stmt]]:
        """A cell that the student has changed is run whole.

        The lesson's own experiments are slow, and are run only if the student builds on them.
        """
        given = self.lesson.given_keys
        every = [(number, node) for number, nodes in cells.items() for node in nodes]
        self.written = [node for _, node in every if syntax.key(node) not in given]
        changed = {number for number, node in every if node in self.written}
        waiting = [each for each in every if each[0] in changed]
        needed = {*waiting, *(each for each in every if is_definition(each[1]))}
        read: set[str] = set()
        while waiting:
            read.update(*(_reads(node) for _, node in waiting))
            waiting = [each for each in every if each not in needed and _writes(each[1]) & read]
            needed.update(waiting)
        return needed

    def _run(self, number: int, node: ast.stmt) -> bool:
        if self.cut_short >= PATIENCE and not is_definition(node):
            return False
        if "passed" in _reads(node):
            self._judge_for_passed()
        file = f"<cell {number}>"
        step = f"{file}:{node.lineno}:{node.col_offset}"
        job = partial(self.space.execute, node, file)
        trouble = self.events.guarded(step, job, self.timeout, self.work.owns)
        if trouble:
            self.cut_short += trouble.was_cut_short
            self.troubles.setdefault(number, f"Cell {number} {trouble.words}.")
        for name, value in self.names.items():
            if not self.versions[name] or self.versions[name][-1] is not value:
                self.versions[name].append(value)
        return bool(trouble)

    def _judge_new(self, names: list[str]) -> None:
        """Just as the student would have, straight after running the answer's cell."""
        for id, name in self.answers.items():
            if name in names and id not in self.earned:
                # No stand-ins yet: a helper may still be written further down.
                verdict = self._verdict(id, explain=False, sound=set(self.answers))
                if verdict.status == Status.PASSED:
                    self._earn(verdict)

    def _judge_for_passed(self) -> None:
        """So that `if passed(...)` goes the way that it did for the student."""
        for id in [id for id in self.answers if id not in self.earned]:
            if (verdict := self._verdict(id, explain=False)).status == Status.PASSED:
                self._earn(verdict)

    def judge(self) -> None:
        """Give a verdict on all that has not passed yet."""
        for id in [id for id in self.answers if id not in self.earned]:
            best, *others = self._mixes(self.answers[id])
            most = 0.0
            for mix in [best, *others] if others else []:
                self.names.update(mix)
                if (verdict := self._verdict(id, explain=False)).status == Status.PASSED:
                    self._earn(verdict)
                    break
                share = 1 if verdict.status == Status.BROKEN else verdict.share  # It may be right.
                if share > most:
                    best, most = mix, share
            else:
                self.names.update(best)
                self.events.verdict(self.course, self._verdict(id, explain=True), self.work)

    def _verdict(self, id: str, explain: bool, sound: set[str] | None = None) -> Verdict:
        if sound is None:
            bound = {each: self.names.get(self.answers[each]) for each in self.earned}
            sound = {each for each in bound if bound[each] is self.earned[each] is not None}
        aided = {
            each
            for each, unaided in self.earned.items()
            if unaided is None
            and self.names.get(self.answers[each]) is self.best[self.answers[each]]
        }
        name = self.answers[id]
        version = [each is self.names.get(name) for each in self.versions[name]]
        return self.events.judge(
            self.course,
            self.lesson,
            id,
            self.course.notebook(self.names, has_passed=sound, has_passed_aided=aided),
            explain,
            version.index(True) if any(version) else "",
        )

    def _earn(self, verdict: Verdict) -> None:
        name = self.answers[verdict.exercise]
        self.earned[verdict.exercise] = None if verdict.stand_ins else self.names[name]
        self.best[name], NotebookChecks.graded[verdict.exercise] = self.names[name], verdict
        self.events.verdict(self.course, verdict, self.work)

    def _likeliest(self, name: str) -> list[Any]:
        """One that has passed, then the latest, and a stub only if there is nothing else."""
        found = [each for each in reversed(self.versions[name]) if not _is_stub(each)]
        found.sort(key=lambda each: each is not self.best.get(name, each))
        return found or self.versions[name][-1:]

    def _mixes(self, answer: str) -> Iterator[dict[str, Any]]:
        """Each version of the answer, with each choice among the versions of what it uses."""
        usual = {
            name: self._likeliest(name)[0] for name in list(self.versions) if self.versions[name]
        }
        own = self._likeliest(answer)
        for version in sorted(own, key=lambda each: not callable(each)):
            self.names.update(usual | {answer: version})
            used = sorted(Copy(self.work, [answer]).names_read - {answer})
            rivals = [name for name in used if len(self._likeliest(name)) > 1]
            for values in islice(product(*map(self._likeliest, rivals)), MOST_MIXES):
                yield usual | {answer: version} | dict(zip(rivals, values))
        if not own:
            yield usual


def _is_for_colab(node: ast.stmt) -> bool:
    """The set-up cell differs from one instructor's copy to the next, and installs things."""
    match node:
        case ast.If(test=line) | (ast.Import() | ast.ImportFrom() as line):
            return "google.colab" in syntax.key(line)
    return False


def _is_stub(value: object) -> bool:
    if not isinstance(value, type):
        return is_blank(value)
    methods = [each for each in vars(value).values() if hasattr(each, "__code__")]
    own = [each for each in methods if each.__code__.co_filename.startswith("<cell")]
    return bool(own) and all(map(is_blank, own))


def _is_worth_repeating(node: ast.stmt, failed: bool) -> bool:
    """A definition that failed or was held back, or a table that may have held stubs."""
    if "passed" in _reads(node):
        return any(is_definition(each) for each in ast.walk(node) if isinstance(each, ast.stmt))
    if failed and is_definition(node):
        return True
    if not isinstance(node, ast.Assign):
        return False
    kinds = {type(each) for each in ast.walk(node.value)}
    return ast.Name in kinds and ast.Call not in kinds


@cache
def _reads(node: ast.stmt) -> set[str]:
    try:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        return set(globals_read(compile(ast.Module([node], []), "", "exec", flags)))
    except RecursionError:  # Then it cannot be run either.
        return set()


@cache
def _writes(node: ast.stmt) -> set[str]:
    """The names that a statement assigns to, or whose values it may change."""
    changed = [each for each in ast.walk(node) if isinstance(getattr(each, "ctx", 0), ast.Store)]
    changed += [
        each.value.func
        for each in ast.walk(node)
        if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)
        if isinstance(each.value.func, ast.Attribute)
    ]
    return {re.split(r"\W", ast.unparse(each))[0] for each in changed}
