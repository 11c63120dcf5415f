"""Kinds of bug. Each kind of edit mends one, and what is said never gives the edit away."""

from dataclasses import dataclass
from enum import IntEnum


class Sign(IntEnum):
    """How likely it is that an edit which helps has found the bug. Likelier ones go first."""

    PLAIN = 0  # The bug can be seen in the text.
    TELLING = 1
    TYPICAL = 2
    LOOSE = 3


@dataclass(frozen=True, eq=False)
class BugKind:
    """Most are told by what the code did on the case: see explaining.py. Or else by a line."""

    sign: Sign
    # Said instead, so the edit alone must prove it. `{it}` is the student's text.
    wording: str = ""
    note: str = ""  # A fact about Python, to add to what the code did.


BARE_ALTERNATIVE = BugKind(
    Sign.PLAIN,
    "Each side of `and` or `or` is a test of its own. `{it}` stands alone there, and is not "
    "compared with anything.",
)
BITS_FOR_LOGIC = BugKind(
    Sign.PLAIN,
    "`{it}` works on the bits of two numbers, and it runs before any comparison does. Two tests "
    "are joined by `and` or `or`.",
)
ENDS_ON_FIRST_TURN = BugKind(
    Sign.PLAIN,
    "`{it}` is inside the loop, so the loop always ends on its first turn and never sees the rest.",
)
COMPARES_FOR_ASSIGNS = BugKind(
    Sign.PLAIN,
    "`==` asks whether two things are equal, and stores nothing. Storing a value takes a "
    "single `=`.",
)
TURNED_SIGN = BugKind(
    Sign.PLAIN, "`= {it}` only stores a number with a sign. Changing a variable takes `{it}=`."
)
NOT_CALLED = BugKind(
    Sign.PLAIN,
    "`{it}` is named but not called. Without brackets it is the function itself, and not its "
    "result.",
)
CALLED_TOO_SOON = BugKind(
    Sign.PLAIN,
    "`{it}` calls the function at once. A callback is given without brackets, to be called later.",
)
MISSING_F = BugKind(
    Sign.PLAIN,
    "A string with no `f` in front keeps its braces as they are, and nothing is filled in.",
)
NAME_IN_QUOTES = BugKind(
    Sign.PLAIN, "`{it}` is in quotes, so it is only that text, and not the variable of that name."
)
WRONG_SLASH = BugKind(Sign.PLAIN, "`/n` is just two characters. A new line is written `\\n`.")
STORES_NONE = BugKind(
    Sign.PLAIN,
    "`{it}` changes its list in place and returns None, and that None is what gets used.",
)
RESULT_DROPPED = BugKind(
    Sign.PLAIN,
    "`{it}` makes a new value and changes nothing. That value is never kept or returned.",
)
NOT_RAISED = BugKind(
    Sign.PLAIN, "The error is made but never raised. Only `raise` refuses something."
)
CATCHES_ITS_OWN = BugKind(
    Sign.PLAIN,
    "Your own `except` catches the error, so the code that called never gets it.",
)
ASSERTS_A_TUPLE = BugKind(
    Sign.PLAIN,
    "Brackets around a test and its message make a tuple, which always counts as true. That "
    "`assert` can never fail.",
)
SETS_LOOP_VARIABLE = BugKind(
    Sign.PLAIN,
    "Assigning to the loop's variable `{it}` changes only that variable. The list stays as it was.",
)
LOOSE_COMMAS = BugKind(
    Sign.PLAIN,
    "Without brackets, the commas make a tuple with one comparison in its middle. A tuple "
    "always counts as true.",
)

LOCAL_FOR_ATTRIBUTE = BugKind(
    Sign.TELLING, "`{it}` is a plain variable here. The object's own attribute is `self.{it}`."
)
NEW_ATTRIBUTE = BugKind(
    Sign.TELLING, "`{it}` is not the attribute that is needed. Check the spelling."
)
NEVER_USED = BugKind(Sign.TELLING, "`{it}` is given a value, and then it is never used.")
OUTSIDE_VARIABLE = BugKind(
    Sign.TELLING,
    "Your code reads `{it}`, a variable from outside the function. It should work from what "
    "the function is given.",
)
BACKWARDS = BugKind(
    Sign.TELLING,
    "An assignment copies from right to left, and this one is the wrong way around.",
)
PRINTS_FOR_RETURNS = BugKind(
    Sign.TELLING,
    "`print` only shows a value to a person. It is `return` that gives it to the code that called.",
)
IDENTITY = BugKind(
    Sign.TELLING,
    "`is` asks whether both sides are the very same object. Two objects can be equal without that.",
)
NOT_RESET = BugKind(
    Sign.TELLING,
    "`{it}` is set once, before the loop, so each turn starts with what the last one left.",
)
NOT_UPDATED = BugKind(
    Sign.TELLING, "`{it}` is set once, before the loop, and it keeps that value on every turn."
)
SHARED_LIST = BugKind(
    Sign.TELLING,
    "`{it}` is the same list under another name, and not a copy, so changing one changes both.",
)
NO_RETURN = BugKind(
    Sign.TELLING,
    "On this case the function ends without returning a value, so it gives None.",
)
WRONG_EXCEPT = BugKind(
    Sign.TELLING, "The `except` names a different error from the one that happens."
)
CHANGED_IN_ITS_LOOP = BugKind(
    Sign.TELLING,
    "`{it}` is changed by the loop that is going through it, so the loop skips some items.",
)
USED_UP = BugKind(
    Sign.TELLING,
    "`{it}` is not a list. It gives its items one at a time, and only once.",
)
LIST_OF_ONE = BugKind(
    Sign.TELLING, "`{it}` is a list with one item in it, and not the item itself."
)
OTHER_CLASS = BugKind(Sign.TELLING, "`{it}` is not the class that this method belongs to.")
FORGETS = BugKind(Sign.TELLING, note="Each new value replaces the one before.")
KEYS_FOR_VALUES = BugKind(
    Sign.TELLING, note="A dict has keys and values. By itself, it gives its keys."
)
NOT_A_LIST = BugKind(Sign.TELLING, note="Only a list can be equal to a list.")
INSIDE_THE_LOOP = BugKind(Sign.TELLING, note="Its indentation puts it inside the loop.")

REFUSES_QUIETLY = BugKind(
    Sign.TYPICAL,
    "Printing or returning does not refuse anything: the caller carries on. Refusing takes a "
    "`raise`.",
)
RANDOM_RANGE = BugKind(
    Sign.TYPICAL,
    "`{it}` picks from the wrong range. `randint` includes both of its ends, and `randrange` "
    "stops just before its end.",
)
SPLIT_CASES = BugKind(
    Sign.TYPICAL,
    "An `elif` is skipped whenever the test before it is true, but here both can be true.",
)
CARRIES_ON = BugKind(
    Sign.TYPICAL,
    "On this case `{it}` runs, and then the code goes on to later lines, which should not run.",
)
NOT_TOO_NARROW = BugKind(
    Sign.TYPICAL,
    "`not` reverses only `{it}`, and not the rest of the test. That takes brackets.",
)
COUNTS_FROM_0 = BugKind(
    Sign.TYPICAL, "`enumerate` counts from 0, unless it is told where to start."
)
NEVER_RESET = BugKind(
    Sign.TYPICAL, "`{it}` only ever goes up. Nothing starts it again for a new group."
)
BRACKETS = BugKind(
    Sign.TYPICAL,
    "Without brackets, `and` is worked out before `or`, so the tests are grouped wrongly.",
)
WRONG_EXIT = BugKind(
    Sign.TYPICAL,
    "`{it}` is the wrong way to leave this turn. `continue` starts the next turn, `break` ends "
    "the loop, and `return` ends the function.",
)
JOINING = BugKind(
    Sign.TYPICAL, note="With `and`, both sides must be true. With `or`, one is enough."
)
RANGE = BugKind(Sign.TYPICAL, note="A `range` stops just before its end.")
TEXT_OR_VALUE = BugKind(Sign.TYPICAL, note="Text and other values can look alike: '2' is not 2.")
QUOTES = BugKind(Sign.TYPICAL, note="Text keeps its quotes only through `repr`, or `!r`.")
INDENTATION = BugKind(Sign.TYPICAL, note="Its indentation decides when it runs.")
TEST_ORDER = BugKind(Sign.TYPICAL, "{it} The first test that fits decides.")
COMPARISON = BugKind(Sign.TYPICAL)
USUAL = BugKind(Sign.TYPICAL)

STEP_ORDER = BugKind(Sign.LOOSE, "{it}")
INVERTED = BugKind(Sign.LOOSE)
OTHER = BugKind(Sign.LOOSE)
DELETION = BugKind(Sign.LOOSE)
