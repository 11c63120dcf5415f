"""An error in plain words: where it happened, and what it means there."""

import dis
import re
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType, TracebackType
from typing import NamedTuple

from classroom.checking.verdict import Place
from classroom.code.definitions import Definition, line_of
from classroom.code.student_code import StudentCode
from classroom.text import shortened


@dataclass(frozen=True)
class Site:
    """The last line of the student's that an error came through."""

    frames: Sequence[FrameType]  # the student's, up to that line's
    place: Place
    text: str
    raised_here: bool  # by a `raise` or an `assert`, and not by something that went wrong
    is_last: bool  # Nothing that the student wrote for another exercise came after it.
    came_from_library: bool

    @property
    def frame(self) -> FrameType:
        return self.frames[-1]


class Meaning(NamedTuple):
    words: str
    is_on_its_line: bool = False  # whether the bug is on the very line that failed
    is_certain: bool = False  # Then it is given even if some edit would also mend the code.


Rule = Callable[[BaseException, Site | None], Meaning | None]


def saying(
    pattern: str, words: str, is_on_its_line: bool = False, is_certain: bool = False
) -> Rule:
    """A rule that goes by the error's own text. The pattern's groups fill the braces in `words`."""

    def rule(error: BaseException, site: Site | None) -> Meaning | None:
        if not (found := re.search(pattern, detail(error))):
            return None
        return Meaning(
            words.format(*filter(None, found.groups())), is_on_its_line and bool(site), is_certain
        )

    return rule


def meaning(
    error: BaseException, site: Site | None, rules: Sequence[Rule], refusal_wanted: bool
) -> Meaning:
    if site and not site.is_last:
        return Meaning("")
    if site and site.raised_here and refusal_wanted:
        wanted = "but a `ValueError` is the error that is wanted"
        return Meaning(f"It is refused with {type(error).__name__}, {wanted}.", True, True)
    return next(filter(None, (rule(error, site) for rule in rules)), Meaning(""))


def where_raised(error: BaseException) -> FrameType:
    return list(traceback.walk_tb(error.__traceback__))[-1][0]


def given_a_wrong_self(frame: FrameType, calling_line: str) -> bool:
    """Whether the line has called this method on its class, with some other thing for `self`."""
    method, names = frame.f_code.co_qualname, frame.f_locals
    kinds = [each.__name__ for each in type(names.get("self")).__mro__]
    return f"{method}(" in calling_line and "self" in names and method.split(".")[0] not in kinds


def site_of(error: BaseException, work: StudentCode, own: Sequence[Definition]) -> Site | None:
    def line(step: TracebackType) -> tuple[str, int]:
        return step.tb_frame.f_code.co_filename, step.tb_lineno

    steps: list[TracebackType] = []
    step = error.__traceback__
    while step:
        if work.owns(line(step)[0]):
            steps.append(step)
            if step.tb_next and given_a_wrong_self(step.tb_next.tb_frame, line_of(*line(step))):
                break  # Whatever goes wrong inside that method is this line's fault.
        step = step.tb_next
    if not steps:
        return None
    if isinstance(error, RecursionError):
        # Where Python gave up is luck, so name the line that recurs.
        ((recurring, _),) = Counter(map(line, steps)).most_common(1)
        steps = [each for each in steps if line(each) == recurring]
    step = ([it for it in steps if any(each.holds(*line(it)) for each in own)] or steps)[-1]
    code, number = step.tb_frame.f_code, step.tb_lineno
    name = re.sub(r"\.<locals>|\.<\w+>", "", code.co_qualname)
    return Site(
        [each.tb_frame for each in steps[: steps.index(step) + 1]],
        Place(number, name, work.file_name(code.co_filename)),
        line_of(code.co_filename, number).strip(),
        raised_here=not step.tb_next and dis.opname[code.co_code[step.tb_lasti]] == "RAISE_VARARGS",
        is_last=step is steps[-1],
        came_from_library=work.library.holds(where_raised(error).f_code),
    )


def detail(error: BaseException) -> str:
    words = "".join(traceback.format_exception_only(type(error), error)[:1]).strip()
    words = re.sub(r" at 0x[0-9a-f]+|\. Did you .*|^[\w.]*\.(?=\w+(:|$))", "", words)
    return shortened(words.rstrip(":. "))


def describe(error: BaseException, site: Site | None) -> str:
    if not site:
        return f"The check could not use what your code gave it ({detail(error)})."
    file = f"{site.place.file}, " if site.place.file else ""
    where = f"It happened in `{site.place.function}`, at {file}line {site.place.number}"
    where += f": `{site.text}`" if site.text else "."
    if isinstance(error, SystemExit):
        return f"Your code calls `exit()`. {where}"
    return f"Your code raised {detail(error)}. {where}"
