"""What the errors that beginners meet usually mean: Python's, and then two libraries'."""

import builtins
import collections
import dis
import functools
import inspect
import itertools
import math
import random
import re
import statistics
import sys
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType
from typing import Any

from classroom.checking.attempt import RETURNED_ERROR
from classroom.code.spelling import misspelt_in, why_no_method
from classroom.diagnosis.bugs import BACKWARDS
from classroom.diagnosis.errors import Meaning, Rule, Site, given_a_wrong_self, saying, where_raised
from classroom.text import short_name


def about_a_method(error: BaseException, site: Site | None) -> Meaning | None:
    """Python's own words for these say little about what to mend."""
    if words := site and _about_reaching_it(error, site):
        return Meaning(words, is_on_its_line=True, is_certain=True)
    words = site and _about_setting_up(error)
    return Meaning(words, is_certain=True) if words else None


def _about_reaching_it(error: BaseException, site: Site) -> str:
    line, words, name = site.text, str(error), site.frame.f_code.co_name
    match error:
        case RecursionError() if f"self.{name}(" in line:
            parents = type(site.frame.f_locals.get("self")).__mro__[1:-1]
            if any(name in vars(parent) for parent in parents):
                return (
                    f"The search for `self.{name}` starts from the object, so it finds this same "
                    "method again. `super()` starts the search at the parent."
                )
        case AttributeError() | TypeError() if re.search(r"\bsuper\.", line) and "super" in words:
            return "`super` has to be called, with brackets of its own, before the dot: `super().`"
        case TypeError() if words.startswith("super() "):
            return "`super()` takes nothing in its own brackets. Name the parent's method after it."
        case AttributeError(name=str(name), obj=super() as parent):
            if name in vars(parent.__self__):  # type: ignore[attr-defined]
                return (
                    f"`super()` finds the parent's methods, but `{name}` is stored on the object "
                    f"itself, whichever class's code put it there. It is `self.{name}`."
                )
            return f"No parent class has anything called `{name}`. Check the spelling."
        case TypeError() if _is_about_arguments(line, words):
            if re.search(r"super\(\)\.\w+\( *self *[,)]", line):
                return "`super()` passes `self` along for you. Here it is passed a second time."
            if "missing" in words:
                return _called_on_a_class(site, words.partition("(")[0])
    for caller, frame in itertools.pairwise(it for it, _ in walk_tb(error.__traceback__)):
        if caller is site.frame and given_a_wrong_self(frame, line):
            return _called_on_a_class(site, frame.f_code.co_qualname)
    return ""


def _called_on_a_class(site: Site, method: str) -> str:
    owner = method.partition(".")[0]
    if not re.search(rf"\b[A-Z]\w*\.{short_name(method)}\((?! *self *[,)])", site.text):
        return ""
    is_a_parent = owner in [it.__name__ for it in type(site.frame.f_locals.get("self")).__mro__[1:]]
    start = "A method that is called on a class, and not on an object, lacks its `self`."
    if is_a_parent:
        return f"{start} To reach the parent's method for this object, call it on `super()`."
    return f"{start} Put a `{owner}` object before the dot. `{owner}(...)` makes one."


def _is_about_arguments(line: str, words: str) -> bool:
    called = re.match(r"[\w.]*?(\w+)\(\) (takes|missing|got multiple)", words)
    return bool(called and f".{called[1]}(" in line)


def _about_setting_up(error: BaseException) -> str:
    """If a parent's __init__ would have set the attribute, and a child's has taken its place."""
    if not isinstance(error, AttributeError):
        return ""
    thing, name = error.obj, error.name
    child, *ancestors = [kind for kind in type(thing).__mro__ if "__init__" in vars(kind)]
    for parent in ancestors:
        code = getattr(vars(parent)["__init__"], "__code__", None)
        if code and name in code.co_varnames and name in (*code.co_names, *code.co_consts):
            return (
                f"It is `{parent.__name__}.__init__` that sets `self.{name}`, and it has not run. "
                f"`{child.__name__}.__init__` takes its place, so it has to call it through "
                "`super()`, before anything else."
            )
    return ""


def by_its_kind(error: BaseException, site: Site | None) -> Meaning | None:
    if site is None:
        return None
    match error:
        case SystemExit():
            return Meaning(
                "`exit()` ends the whole program. It is `return` that ends a function.", True
            )
        case SyntaxError():
            is_misplaced = re.search("indent|outside|not properly in loop", str(error))
            spaces = " Look at the spaces at the start of each." if is_misplaced else ""
            return Meaning(
                f"Python cannot read this line, or else the one before it.{spaces}", True
            )
        case NotImplementedError():
            stub = "On this case the line `raise NotImplementedError()` still runs."
            return Meaning(f"{stub} Write any code that is missing there, and delete it.", True)
        case ValueError() if site.raised_here:
            return Meaning("This input is valid, but your code reaches a `raise`.")
        case ValueError() if site.came_from_library:
            return Meaning(f"The library refuses what your code gives it. {error}")
        case UnboundLocalError():
            return Meaning(_unbound(re.findall(r"'(\w+)'", str(error))[0], site))
        case NameError(name="self"):
            return Meaning(
                "`self` is known only in a method that has it as its first parameter.", True
            )
        case TypeError() if name := _self_by_another_name(error, site.frame):
            first = (
                f"A method's first parameter is the object itself, even if it is called `{name}`"
            )
            return Meaning(f"{first}. Call it `self`, and use its attributes.")
        case NameError(name=str(name)):
            return Meaning(_unknown_name(name, site), True)
        case AttributeError() if (found := misspelt_in(error)) and (
            found[1] == "__init__" or f".{found[1]}(" in site.text
        ):
            return Meaning(why_no_method(*found), is_certain=True)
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


def _unbound(name: str, site: Site) -> str:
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
        )
    return f"On this case, `{name}` is read before any line has given it a value."


def _unknown_name(name: str, site: Site) -> str:
    frame = site.frame
    # Before Python 3.12 a comprehension has a frame of its own, with no `self` in it.
    method = site.frames[-2] if frame.f_code.co_name[0] == "<" and site.frames[1:] else frame
    owner = method.f_locals.get("self")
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
        is_there = (inspect.ismodule(holder) or is_enum) and name in vars(holder)
        if is_there and home[0] != "_" and not inspect.ismodule(vars(holder)[name]):
            return f"`{name}` belongs to `{home}`, so its full name is `{home}.{name}`."
    for module in (itertools, collections, functools, statistics, math, random):
        if name in getattr(module, "__all__", vars(module)) and f"{name}(" in site.text:
            return (
                f"Nothing called `{name}` has been defined here. If you mean the one from "
                f"`{module.__name__}`, write `from {module.__name__} import {name}` first."
            )
    known = [*frame.f_code.co_varnames, *frame.f_globals, *vars(builtins)]
    close = [each for each in known if each.lower() == name.lower()]
    close += get_close_matches(name, [each for each in known if each[0] != "_"], 1, 0.85)
    if close and name[0].isupper() and close[0] == name.lower() and hasattr(builtins, close[0]):
        return (
            f"Nothing is called `{name}`. If it is a class from an earlier lesson, copy it in. "
            f"Python's own `{close[0]}`, in small letters, is a different name."
        )
    if close:
        return f"Nothing is called `{name}`, though there is a `{close[0]}`. Check the spelling."
    given = [f"`{it}`" for it in inspect.getargs(method.f_code).args if it.isidentifier()]
    own = f" This function is given {' and '.join(given)}." if given else ""
    return (
        f"Nothing called `{name}` has been defined here.{own} Text needs quotes, and anything from "
        "an earlier lesson has to be copied in."
    )


def _no_attribute(name: str, owner: Any, site: Site) -> Meaning | None:
    itself = site.frame.f_locals.get("self")
    if site.frame.f_code.co_name == "__eq__" and owner is not itself:
        return Meaning(
            "`==` can be given anything at all, even None, but `__eq__` uses the other value "
            f"before it has made sure that it is a `{site.place.function.partition('.')[0]}`.",
            True,
        )
    if owner is None or inspect.isroutine(owner):
        return None
    if owner is itself and f"self.{name}(" in site.text:
        return Meaning(f"`self.{name}` is called, but this class has no method of that name.")
    if owner is itself and site.text == f"{name} = self.{name}":
        return Meaning(BACKWARDS.wording, True)
    if owner is itself:
        return Meaning(f"`self.{name}` is read, but nothing has set an attribute of that name.")
    if inspect.isclass(owner) or inspect.ismodule(owner):
        return Meaning(f"`{owner.__name__}` has nothing called `{name}`. Check the spelling.", True)
    kind, here = type(owner), site.frame.f_globals.get("__name__")
    is_here = any(each.__module__ == here for each in kind.__mro__)
    whose = "As it is written here, the class" if is_here else "A value of the type"
    return Meaning(f"{whose} `{kind.__name__}` has nothing called `{name}`.", True)


def about_tables_and_charts(error: BaseException, site: Site | None) -> Meaning | None:
    pyplot, words = sys.modules.get("matplotlib.pyplot"), ""
    spoilt = [it for it in ("title", "xlabel", "ylabel") if not callable(getattr(pyplot, it, len))]
    home = str(where_raised(error).f_globals.get("__name__"))
    if isinstance(error, KeyError) and home.startswith("pandas."):
        words = "The table has no column or row of that name. Spelling and capitals count."
    elif site and "'method'" in str(error) and re.search(r"\.count\b(?!\()", site.text):
        words = '`.count` is a method. To get the column of that name, write `["count"]`.'
    elif site and spoilt and f".{spoilt[0]}(" in site.text and isinstance(error, TypeError):
        words = (
            f"Code that ran earlier used `plt.{spoilt[0]} = ...`, so `plt.{spoilt[0]}` is no "
            "longer a function. Remove any such line, and then choose Kernel > Restart Kernel and "
            "run your cells again."
        )
    return Meaning(words, is_certain=True) if words else None


# The first rule that fits is the one used.
RULES: list[Rule] = [
    about_a_method,
    about_tables_and_charts,
    saying(
        r"All arrays must be of the same length",
        "The columns of a table must all be equally long.",
        is_certain=True,
    ),
    saying(
        r"does not match length of index",
        "A new column needs one value for each row of the table.",
        is_certain=True,
    ),
    saying(
        r"x and y must have same first dimension",
        "`plot` needs as many x values as y values.",
        is_certain=True,
    ),
    saying(
        r"cannot unpack non-iterable Axes",
        "`plt.subplots()`, with an s at the end, gives both a figure and axes.",
        is_certain=True,
    ),
    saying(
        r"'tuple' object has no attribute '(bar|plot|set)",
        "A tuple cannot be drawn on. `plt.subplots()` gives two things, so it takes two names: "
        "`figure, axes`.",
        is_certain=True,
    ),
    saying(
        r"'Figure' object has no attribute '(bar|plot|set_title|set_[xy]label)",
        "That is a method of the axes, and not of the figure. `plt.subplots()` gives the figure"
        " first.",
        is_certain=True,
    ),
    saying(
        r"'Text' object is not callable|'Axes' object has no attribute '[xy]label",
        "Axes are labelled with `set_title`, `set_xlabel` and `set_ylabel`.",
        is_certain=True,
    ),
    saying(
        r"pyplot' has no attribute 'set_(title|[xy]label)'",
        "That is a method of the axes. The functions of `plt` have no `set_`, as in `plt.title`.",
        is_certain=True,
    ),
    by_its_kind,
    saying(
        r"unbound method \w+\.(\w+)\(\) needs",
        "`{0}` is called on a class. It needs an object of that class before the dot.",
        is_on_its_line=True,
    ),
    saying(r"should return None, not 'ValueError'", RETURNED_ERROR),
    saying(
        r"(?:method|function)\w*'|not <(?:function|bound method)",
        "A function is used as if it were its result. To call it, put `(...)` after its name.",
    ),
    saying(
        r"'NoneType'",
        "A value is None where something else is needed. A function with no `return` gives None, "
        "and so does `.sort()`. A list can hold None too.",
    ),
    saying(
        r"can only concatenate str|unsupported operand.*'str'|expected str instance",
        "Text is combined with something that is not text. Python never converts one to the other "
        "by itself.",
        is_on_its_line=True,
    ),
    saying(
        r"can only concatenate (?:list|tuple)",
        "`+` joins a list only to another list, and a tuple only to another tuple.",
        is_on_its_line=True,
    ),
    saying(
        r"not supported between instances of '(\w+)' and '(\w+)'",
        "The code compares values of the types `{0}` and `{1}`, and those cannot be put in order.",
    ),
    saying(
        r"'(\w+)' object is not callable",
        "Brackets call a function, but what stands before them here is a value of the type `{0}`.",
    ),
    saying(
        r"'([A-Z]\w+)' object is not (?:subscriptable|iterable)",
        "A value of the type `{0}` is used as if it were a list. To get at what is in it, name one "
        "of its attributes, after a dot.",
    ),
    saying(
        r"'(\w+)' object is not (?:subscriptable|iterable)|object of type '(\w+)' has no len",
        "A value of the type `{0}` is used as if it were a list.",
    ),
    saying(
        r"indices must be integers.*not (\w+)",
        "A position in a list has to be a whole number, but this is of the type `{0}`.",
    ),
    saying(
        r"hash\(\) takes exactly one",
        "`hash` takes one value. Several values can be put together in one tuple.",
        is_on_its_line=True,
    ),
    saying(
        r"(\w+)\(\) (?:takes|missing|got)",
        "`{0}` is not given the arguments that it takes.",
        is_on_its_line=True,
    ),
    saying(
        r"unhashable type: '(list|set|dict)'",
        "A {0} can change, so it cannot be hashed, put in a set or used as a key. A tuple can.",
    ),
    saying(
        r"invalid literal for int\(\) with base 10: (.*)",
        "`int` is given {0}, which is not a whole number, and nothing deals with that first.",
    ),
    saying(r"index out of range", "The code asks for a position beyond the end of a list."),
    saying(r"KeyError: (.+)", "The dict has no entry for `{0}`, and nothing allows for that."),
    saying(r"RecursionError", "A function keeps calling itself, and nothing ever stops that."),
    saying(r"values to unpack", "The number of variables does not match the number of values."),
]
