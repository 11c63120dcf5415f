"""An error in plain words: where it happened, and what it usually means there."""

import builtins
import dis
import inspect
import re
import traceback
from collections.abc import Sequence
from dataclasses import FrozenInstanceError, dataclass
from difflib import get_close_matches
from types import FrameType, TracebackType
from typing import Any

from classroom.checking.attempt import RETURNED_ERROR
from classroom.checking.values import shortened
from classroom.checking.verdict import Place
from classroom.code.definitions import Definition, line_of
from classroom.code.student_code import StudentCode

# Python's words for an error, what they mean, and whether the slip is then on that very line.
MEANINGS = [
    (r"should return None, not 'ValueError'", RETURNED_ERROR, False),
    (
        r"(?:method|function)(?:\w*)'",
        "A function is used as if it were its result. Calling it takes brackets.",
        False,
    ),
    (
        r"'NoneType'",
        "A value is None where something else is needed. A function with no `return` gives None, "
        "and so do `.sort()` and an empty slot.",
        False,
    ),
    (
        r"can only concatenate str|unsupported operand.*'str'|expected str instance",
        "Text is combined with something that is not text. Python never converts one to the other "
        "by itself.",
        True,
    ),
    (
        r"can only concatenate (?:list|tuple)",
        "`+` joins a list only to another list, and a tuple only to another tuple.",
        True,
    ),
    (
        r"not supported between instances of 'PokerHand' and 'PokerHand'",
        "Two hands cannot be put in order as they are. Compare their strengths.",
        False,
    ),
    (
        r"[(\[].*[)\]] is not a card",
        "A whole list or tuple stands where one card is wanted. A `*` in front unpacks it.",
        False,
    ),
    (
        r"not supported between instances of '(\w+)' and '(\w+)'",
        "The code compares values of the types `{0}` and `{1}`, and those cannot be put in order.",
        False,
    ),
    (
        r"'(\w+)' object is not callable",
        "Brackets call a function, but what stands before them here is a value of the type `{0}`.",
        False,
    ),
    (
        r"'(\w+)' object is not (?:subscriptable|iterable)|object of type '(\w+)' has no len",
        "A value of the type `{0}` is used as if it were a list.",
        False,
    ),
    (
        r"indices must be integers.*not (\w+)",
        "A position in a list has to be a whole number, but this is of the type `{0}`.",
        False,
    ),
    (
        r"(\w+)\(\) (?:takes|missing|got)",
        "`{0}` is not given the arguments that it takes.",
        True,
    ),
    (
        r"unhashable type: '(list|set|dict)'",
        "A {0} can change, so it cannot be hashed, put in a set or used as a key. A tuple can.",
        False,
    ),
    (
        r"invalid literal for int\(\) with base 10: (.*)",
        "`int` is given {0}, which is not a whole number, and nothing deals with that first.",
        False,
    ),
    (r"index out of range", "The code asks for a position beyond the end of a list.", False),
    (r"KeyError: (.+)", "The dict has no entry for `{0}`, and nothing allows for that.", False),
    (r"RecursionError", "A function keeps calling itself, and nothing ever stops that.", False),
    (r"values to unpack", "The number of variables does not match the number of values.", False),
]


@dataclass(frozen=True)
class Site:
    """The last line of the student's that an error came through."""

    frame: FrameType
    place: Place
    text: str
    raised_here: bool  # by a `raise` or an `assert`, and not by something that went wrong
    is_last: bool  # Nothing that the student wrote for another exercise came after it.


def site_of(error: BaseException, work: StudentCode, own: Sequence[Definition]) -> Site | None:
    steps: list[TracebackType] = []
    step = error.__traceback__
    while step:
        steps += [step] * work.owns(step.tb_frame.f_code.co_filename)
        step = step.tb_next
    if not steps:
        return None
    in_own = [
        s for s in steps if any(p.holds(s.tb_frame.f_code.co_filename, s.tb_lineno) for p in own)
    ]
    step = (in_own or steps)[-1]
    code, number = step.tb_frame.f_code, step.tb_lineno
    name = re.sub(r"\.<locals>|\.<\w+>", "", code.co_qualname)
    raised = not step.tb_next and dis.opname[code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
    place = Place(number, name, work.file_name(code.co_filename))
    text = line_of(code.co_filename, number).strip()
    return Site(step.tb_frame, place, text, raised, step is steps[-1])


def detail(error: BaseException) -> str:
    words = "".join(traceback.format_exception_only(type(error), error)[:1]).strip()
    words = re.sub(r" at 0x[0-9a-f]+|\. Did you .*|^[\w.]*\.(?=\w+(:|$))", "", words)
    return shortened(words.rstrip(":. "))


def describe(error: BaseException, work: StudentCode, own: Sequence[Definition]) -> str:
    site = site_of(error, work, own)
    if not site:
        return f"The check could not use what your code gave it ({detail(error)})."
    file = f"{site.place.file}, " if site.place.file else ""
    where = f"It happened in `{site.place.function}`, at {file}line {site.place.number}"
    where += f": `{site.text}`" if site.text else "."
    if isinstance(error, SystemExit):
        return f"Your code calls `exit()`. {where}"
    return f"Your code raised {detail(error)}. {where}"


def meaning(error: BaseException, site: Site | None, refusal_wanted: bool) -> tuple[str, bool]:
    """The cause if there is one to give, and whether the slip is on the line that failed."""
    if site and site.is_last and (found := _from_its_kind(error, site, refusal_wanted)):
        return found
    for pattern, wording, on_the_line in MEANINGS if not site or site.is_last else ():
        if words := re.search(pattern, detail(error)):
            return wording.format(*filter(None, words.groups())), on_the_line and bool(site)
    return "", False


def _from_its_kind(error: BaseException, site: Site, refusal: bool) -> tuple[str, bool] | None:
    match error:
        case SystemExit():
            return "`exit()` ends the whole program. It is `return` that ends a function.", True
        case SyntaxError():
            return "Python cannot read this line, or else the one before it.", True
        case NotImplementedError():
            stub = "The line `raise NotImplementedError()` is still there."
            return f"{stub} Delete it, and keep your code.", True
        case _ if site.raised_here and refusal:
            kind = type(error).__name__
            return (
                f"It is refused with {kind}, but a `ValueError` is the error that is wanted.",
                True,
            )
        case ValueError() if site.raised_here:
            return "This input is valid, but a test in your code refuses it.", False
        case ValueError() if _last_module(error).startswith("pokerlib."):
            return f"The library refuses what your code gives it. {error}", False
        case UnboundLocalError():
            return _unbound(re.findall(r"'(\w+)'", str(error))[0], site)
        case NameError(name="self"):
            return "`self` is known only in a method that has it as its first parameter.", True
        case TypeError() if name := _self_by_another_name(error, site.frame):
            first = (
                f"A method's first parameter is the object itself, even if it is called `{name}`"
            )
            return f"{first}. Call it `self`, and use its attributes.", False
        case NameError(name=str(name)):
            return _unknown_name(name, site), True
        case FrozenInstanceError():
            return "A card cannot be changed: put the value in a variable of your own.", True
        case AttributeError(name=str(name), obj=owner):
            return _no_attribute(name, owner, site)
    return None


def _self_by_another_name(error: TypeError, frame: FrameType) -> str:
    """The name of a method's first parameter, if that is not `self` and is used as a list."""
    code = frame.f_code
    owner, first = code.co_qualname.partition(".")[0], "".join(code.co_varnames[:1])
    is_the_object = first != "self" and type(frame.f_locals.get(first)).__name__ == owner
    as_list = re.search(rf"'{owner}' (object is not (iter|subscript)able|has no len)", str(error))
    return first if is_the_object and as_list else ""


def _last_module(error: BaseException) -> str:
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    return str(frame.f_globals.get("__name__"))


def _unbound(name: str, site: Site) -> tuple[str, bool]:
    stores = [
        step.positions.lineno or 0
        for step in dis.get_instructions(site.frame.f_code)
        if step.opname.startswith("STORE") and step.positions and name in str(step.argval).split()
    ]
    is_outside = name in site.frame.f_globals or "<locals>" in site.frame.f_code.co_qualname
    if is_outside and all(line >= site.place.number for line in stores):
        return (
            f"Assigning to `{name}` in a function makes a new variable, with no value at first. "
            "It hides any variable of that name outside."
        ), False
    return f"On this case, `{name}` is read before any line has given it a value.", False


def _unknown_name(name: str, site: Site) -> str:
    frame = site.frame
    owner = frame.f_locals.get("self")
    is_own_name = name == frame.f_code.co_name and not re.search(rf"\b{name}\(\)", site.text)
    if owner is not None and hasattr(owner, name) and not is_own_name:
        return f"Inside a method, write `self.{name}`."
    setting_up = getattr(inspect.getattr_static(owner, "__init__"), "__code__", frame.f_code)
    if setting_up is not frame.f_code and name in setting_up.co_varnames:
        return (
            f"`{name}` is a variable of `__init__`, and is gone once that method ends. To use it "
            "in another method, store it on `self`."
        )
    for home, holder in frame.f_globals.items():
        is_enum = inspect.isclass(holder) and name.isupper()
        if (inspect.ismodule(holder) or is_enum) and home[0] != "_" and name in vars(holder):
            return f"`{name}` belongs to `{home}`, so its full name is `{home}.{name}`."
    known = [*frame.f_code.co_varnames, *frame.f_globals, *vars(builtins)]
    close = [each for each in known if each.lower() == name.lower()]
    close += get_close_matches(name, [each for each in known if each[0] != "_"], 1, 0.85)
    if close:
        return f"Nothing is called `{name}`, though there is a `{close[0]}`. Check the spelling."
    return (
        f"Nothing called `{name}` has been defined here. Text needs quotes, and anything from an "
        "earlier lesson has to be copied in."
    )


def _no_attribute(name: str, owner: Any, site: Site) -> tuple[str, bool] | None:
    variables = site.frame.f_locals
    if site.frame.f_code.co_name == "__eq__" and owner is not variables.get("self"):
        return (
            "`==` can be given anything at all, even None, but `__eq__` uses the other value "
            "before it has made sure that it is a card."
        ), True
    if owner is None or inspect.isroutine(owner):
        return None
    if owner is variables.get("self"):
        return f"`self.{name}` is read, but nothing has set an attribute of that name.", False
    kind = owner.__name__ if inspect.isclass(owner) or inspect.ismodule(owner) else ""
    if kind:
        return f"`{kind}` has nothing called `{name}`. Check the spelling.", True
    if name in ("rank", "suit", "evaluate", "name") and isinstance(owner, list | int | str):
        wanted = "a `PokerHand`" if name == "evaluate" else "a card"
        found = type(owner).__name__
        return f"A value of the type `{found}` is used as if it were {wanted}.", False
    return f"A value of the type `{type(owner).__name__}` has nothing called `{name}`.", True
