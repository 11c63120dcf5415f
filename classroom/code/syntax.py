"""Reading code that may have syntax errors, so that each costs only the function that it is in."""

import ast
import re
import warnings

MOST_ERRORS = 30
DEF = re.compile(r"\s*def \w+\(.*\).*:\s*(#.*)?$")


def parse(text: str) -> tuple[ast.Module, list[SyntaxError]]:
    """What can be read, on the same lines. A function that cannot be read raises its error."""
    lines, errors = text.replace("\0", "").split("\n"), list[SyntaxError]()
    while len(errors) < MOST_ERRORS:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse("\n".join(lines))
                compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return tree, errors
        except SyntaxError as error:
            errors.append(error)
            _cut_out(lines, error, widely=error.lineno in [each.lineno for each in errors[:-1]])
    return ast.Module([], []), errors


def _margin(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _has_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _cut_out(lines: list[str], error: SyntaxError, widely: bool) -> None:
    place = min(error.lineno or 1, len(lines)) - 1
    if named := re.search(r"after function definition on line (\d+)", error.msg):  # It is empty.
        lines[int(named[1]) - 1] = lines[int(named[1]) - 1].split("#")[0] + " pass"
        return
    starts = [n for n in range(place + 1) if re.match(r"\s*def\b|[^\s#)\]}]", lines[n])]
    starts = [n for n in starts if not widely or not _margin(lines[n])] or [0]
    start = starts[-1]
    end = next(
        (
            n
            for n in range(place + 1, len(lines))
            if _has_code(lines[n]) and _margin(lines[n]) <= _margin(lines[start])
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
