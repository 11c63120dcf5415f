"""Reading code that may have syntax errors, so that each costs only the function that it is in."""

import __future__

import ast
import re
import sys
import threading
import warnings
from functools import lru_cache

MOST_ERRORS = 30
ONE_AT_A_TIME = threading.RLock()  # In Python 3.11, ast.parse can fail if two threads are in it.
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
DEF = re.compile(r"\s*def \w+\(.*\).*:\s*(#.*)?$")
# What Python 3.12 to 3.14 have added: freer f-strings, t-strings, type parameters, `except A, B`.
NEWER = re.compile(r"""\b[ft]r?["'].*\{|^\s*(type \w.*=|(def|class) \w+\[|except [\w.]+,)""")


def parse(text: str) -> tuple[ast.Module, list[SyntaxError]]:
    """What can be read, on the same lines. A function that cannot be read raises its error."""
    lines, errors = re.sub("[\0\ud800-\udfff]", "", text).split("\n"), list[SyntaxError]()
    while len(errors) < MOST_ERRORS:
        try:
            with ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
                compile("\n".join(lines), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                return ast.parse("\n".join(lines)), errors
        except (RecursionError, MemoryError):
            errors.append(SyntaxError("the code is nested too deeply", ("", 1, 1, "")))
            break
        except SyntaxError as error:
            errors.append(error)
            _cut_out(lines, error, widely=error.lineno in [each.lineno for each in errors[:-1]])
    return ast.Module([], []), errors


@lru_cache(maxsize=1000)
def parse_cell(text: str) -> tuple[ast.Module, list[SyntaxError]]:
    """A class's notebooks have most of their cells in common. Change nothing in the result."""
    return parse(text)


@lru_cache(maxsize=5000)
def key(root: ast.AST) -> str:
    """The same for the same code, however it is laid out. Unlike ast.dump, it takes any depth."""

    def plain(value: object) -> object:
        if isinstance(value, list):
            return [*map(plain, value)]
        return type(value) if isinstance(value, ast.AST) else value

    fields = [[plain(value) for _, value in ast.iter_fields(node)] for node in ast.walk(root)]
    return f"{type(root)}{fields}"


def about_version(error: SyntaxError, text: str) -> str:
    """A sentence or two to add, if a newer Python might have no such error."""
    line = "".join(text.split("\n")[(error.lineno or 1) - 1 :][:1])
    if sys.version_info >= (3, 14) or not (NEWER.search(line) or "f-string" in error.msg):
        return ""
    return (
        f" This is Python 3.{sys.version_info.minor}, and the line may need 3.12 or later, as on "
        "Colab and the site. If so, install the course under Python 3.14, and mark it there."
    )


def margin(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def has_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _cut_out(lines: list[str], error: SyntaxError, widely: bool) -> None:
    place = min(error.lineno or 1, len(lines)) - 1
    if named := re.search(r"after function definition on line (\d+)", error.msg):  # It is empty.
        lines[int(named[1]) - 1] = lines[int(named[1]) - 1].split("#")[0] + " pass"
        return
    starts = [n for n in range(place + 1) if re.match(r"\s*def\b|[^\s#)\]}]", lines[n])]
    starts = [n for n in starts if not widely or not margin(lines[n])] or [0]
    start = starts[-1]
    end = next(
        (
            n
            for n in range(place + 1, len(lines))
            if has_code(lines[n]) and margin(lines[n]) <= margin(lines[start])
        ),
        len(lines),
    )
    heading = lines[start]
    lines[start:end] = [""] * (end - start)
    raising = f"raise SyntaxError({error.msg!r})"
    indent = heading[: len(heading) - len(heading.lstrip())]
    if DEF.match(heading) and place > start and not widely:
        lines[start], lines[place] = heading, f"{indent} {raising}"
    elif (name := re.match(r"\s*def +(\w+)", heading)) and not widely:
        lines[place] = f"{indent}def {name[1]}(*_): {raising}"
