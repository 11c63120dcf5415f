"""Methods whose names are almost the ones that are wanted."""

import inspect
from difflib import get_close_matches


def method_like(kind: type, name: str) -> str:
    """If the class has no such method, one that is spelled almost the same."""
    own = [n for each in kind.__mro__ for n, it in vars(each).items() if inspect.isfunction(it)]
    likely = [each for each in own if not hasattr(object, each)]  # `__le__` is meant as it is.
    return "" if name in own else "".join(get_close_matches(name, likely, 1, 0.83))


def misspelt_in(error: BaseException | None) -> tuple[type, str] | None:
    """The class and the method that it lacks, if a method with a like name may explain this."""
    if not (isinstance(error, AttributeError) and error.name):
        return None
    kind = type(error.obj)
    return next(((kind, it) for it in (error.name, "__init__") if method_like(kind, it)), None)


def why_no_method(kind: type, name: str) -> str:
    like = method_like(kind, name)
    if like and like.strip("_") != name.strip("_"):
        return f"`{kind.__name__}` has a method `{like}`, but no `{name}`. Check the spelling."
    exactly = "with two underscores on each side" if name.startswith("__") else "exactly"
    return f"Python finds `{name}` only if it is spelled {exactly}, and indented inside the class."
