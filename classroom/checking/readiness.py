"""Answers that there is no point in running yet."""

import ast
import dis
import inspect
import linecache
import re
from collections.abc import Collection
from difflib import get_close_matches

from classroom.checking.exercise import Exercise
from classroom.checking.values import as_words
from classroom.checking.verdict import Place, Status, Verdict
from classroom.code import syntax
from classroom.code.copying import Copy
from classroom.code.student_code import StudentCode

DID_NOT_RUN = "so there is nothing new to check."


def unready(
    exercise: Exercise, work: StudentCode, other_answers: Collection[str]
) -> Verdict | None:
    name = exercise.name
    helpers = Copy(work, [name]).names_read - {name, *other_answers} if work.history else set()
    for each in [name, *sorted(helpers)]:
        if verdict := _cell_did_not_run(exercise, work, each):
            return verdict
    if like := class_meant(name, work):
        message = (
            f"There is no finished `{name}` yet. If that is your class `{like}`, change its name, "
            "and keep only one class of that name. The other items are marked as if you had."
        )
        return Verdict(exercise.id, Status.NOT_YET, message)
    if name not in work.names:
        to_run = " Use exactly that name, run its cell, and fix any error that the cell shows."
        advice = "" if work.folder else to_run
        return Verdict(exercise.id, Status.NOT_ATTEMPTED, f"There is no `{name}` yet.{advice}")
    if not callable(work.names[name]):
        message = (
            f"`{name}` should be a function or class, but it is {as_words(work.names[name])}. "
            "If a variable has taken its name, rename that and run the exercise's cell again."
        )
        return Verdict(exercise.id, Status.NOT_YET, message)
    first, *_ = parts = [work.find(part) for part in exercise.parts]
    if all(map(is_blank, parts)):
        return not_attempted(exercise, work, exercise.parts[0], bool(first.__code__.co_names))
    return None


def class_meant(name: str, work: StudentCode) -> str:
    """In a program, a class that may have kept its name from a lesson: Board, for GameBoard."""

    def is_written(kind: object) -> bool:
        methods = inspect.getmembers(kind, inspect.isfunction) if work.owns_class(kind) else ()
        return not all(is_blank(method) for _, method in methods)

    if not (work.folder and name[0].isupper()):
        return ""
    theirs = work.names.get(name)
    if theirs is not None and (is_written(theirs) or not work.owns_class(theirs)):
        return ""
    written = [each for each, kind in work.names.items() if is_written(kind)]
    return "".join(get_close_matches(name, written, 1, 0.6))


def not_attempted(
    exercise: Exercise, work: StudentCode, part: str, has_stub: bool = True
) -> Verdict:
    advice = "" if work.folder else " Replace it with your code."  # A rubric would say it 20 times.
    stub = f"still has the line `raise NotImplementedError()`.{advice}"
    message = f"`{part}` {stub if has_stub else 'has no code in it yet.'}"
    return Verdict(exercise.id, Status.NOT_ATTEMPTED, message)


def is_blank(answer: object) -> bool:
    """Whether this is a function with only a docstring, `pass`, `...` or the lesson's stub."""
    if not inspect.isfunction(answer):
        return False
    code = answer.__code__
    lines = {line for _, _, line in code.co_lines() if line and line > code.co_firstlineno}
    if code.co_names == ("NotImplementedError",):
        return len(lines) <= 1
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or step.argrepr == "None"
        for step in dis.get_instructions(answer)
    )


def _cell_did_not_run(exercise: Exercise, work: StudentCode, name: str) -> Verdict | None:
    """If the last cell to define the name failed, the kernel still holds an older version."""
    may_bind = re.compile(rf"(def|class|import [^\n]*?) *\b{name}\b|\b{name} *=[^=]|'run'")
    # Its first word may be misspelt or missing.
    word = r"(?!(?:if|elif|while|with|not)\b)\w* *"
    heading = re.compile(rf"^ ?(?i:def|class) *{name}\b|^{word}\b{name} *(\(.*\))? *: *$", re.M)
    cell = next((it for it in work.history[::-1] if may_bind.search(it) or heading.search(it)), "")
    if not heading.search(cell):
        return None
    try:
        tree = ast.parse(cell)
    except SyntaxError as error:
        number = min(error.lineno or 1, len(cell.splitlines()))
        return Verdict(
            exercise.id,
            Status.NOT_YET,
            f"The cell with `{name}` in it did not run, {DID_NOT_RUN}",
            causes=(f"Python cannot read the cell: {error.msg}. Fix that, and run it again.",),
            lines=(cell.splitlines()[number - 1].strip(),),
            places=(Place(number),),
        )
    if _holds_another_version(work, name, tree):
        message = f"An error stopped the cell before it reached `{name}`, {DID_NOT_RUN}"
        return Verdict(exercise.id, Status.NOT_YET, f"{message} Fix it, and run the cell again.")
    return None


def _holds_another_version(work: StudentCode, name: str, cell: ast.Module) -> bool:
    def versions(tree: ast.Module) -> set[str]:
        return {syntax.key(node) for node in tree.body if getattr(node, "name", "") == name}

    live = work.names.get(name)
    for each in vars(live).values() if inspect.isclass(live) else [live]:
        if inspect.isfunction(each) and each.__code__.co_qualname.split(".")[0] == name:
            text = "".join(linecache.getlines(each.__code__.co_filename))
            if text.strip() in map(str.strip, work.history):
                written, running = versions(cell), versions(ast.parse(text))
                return bool(written and running and written.isdisjoint(running))
    return False
