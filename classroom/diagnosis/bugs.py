"""Kinds of bug. Each kind of edit mends one, and its wording never gives the edit away."""

from enum import IntEnum
from typing import NamedTuple


class Sign(IntEnum):
    """How much an edit has to show before it is believed. Likelier ones are tried first."""

    PLAIN = 0  # The bug can be seen in the text. Mending the case that is shown is enough.
    TELLING = 1  # From here on, every case has to pass, and no likelier edit may.
    TYPICAL = 2
    LOOSE = 3


class BugKind(NamedTuple):
    sign: Sign
    wording: str  # `{it}` is the student's own text. With no wording, only the line is given.


BARE_ALTERNATIVE = BugKind(
    Sign.PLAIN,
    "Each side of `and` or `or` is a test of its own. `{it}` stands alone there, and is not "
    "compared with anything.",
)
ENDS_ON_FIRST_TURN = BugKind(
    Sign.PLAIN,
    "The loop always ends on its first turn, so it never sees the rest. A verdict on all the "
    "items has to wait until the loop is over.",
)
COMPARES_FOR_ASSIGNS = BugKind(
    Sign.PLAIN,
    "`==` asks whether two things are equal, and stores nothing. Storing a value takes a "
    "single `=`.",
)
NOT_CALLED = BugKind(
    Sign.PLAIN,
    "`{it}` is named but not called. Without brackets it is the function itself, and not its "
    "result.",
)
CALLED_TOO_SOON = BugKind(
    Sign.PLAIN,
    "`{it}` calls the function there and then. A callback is handed over without brackets, to "
    "be called later.",
)
MISSING_F = BugKind(
    Sign.PLAIN,
    "A string with no `f` in front keeps its braces as they are, and nothing is filled in.",
)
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
    "Brackets round a test and its message make a tuple, which always counts as true. That "
    "`assert` can never fail.",
)
SETS_LOOP_VARIABLE = BugKind(
    Sign.PLAIN,
    "Assigning to the loop's variable `{it}` changes only that variable. The list stays as it was.",
)
LOCAL_FOR_ATTRIBUTE = BugKind(
    Sign.TELLING,
    "`{it}` is a plain variable, which is not the object's attribute of that name. An "
    "attribute is reached through `self`.",
)
NEVER_USED = BugKind(Sign.TELLING, "`{it}` is worked out and then never used.")
OUTSIDE_VARIABLE = BugKind(
    Sign.TELLING,
    "Your code reads `{it}`, a variable from outside the function. It should work from what "
    "the function is given.",
)
BACKWARDS = BugKind(
    Sign.TELLING,
    "An assignment copies from right to left, and this one is the wrong way round.",
)
PRINTS_FOR_RETURNS = BugKind(
    Sign.TELLING,
    "`print` only shows a value to a person. It is `return` that hands it to the code that called.",
)
REFUSES_QUIETLY = BugKind(
    Sign.TYPICAL,
    "Printing or returning does not refuse anything: the caller carries on. Refusing takes a "
    "`raise`.",
)
IDENTITY = BugKind(
    Sign.TELLING,
    "`is` asks whether both sides are the very same object. Two objects can be equal without that.",
)
COMPARISON = BugKind(
    Sign.TYPICAL,
    "A comparison is not quite the one that the rule needs. Try it on values just below, at, "
    "and just above its limit.",
)
JOINING = BugKind(
    Sign.TYPICAL,
    "Two tests are joined in the wrong way. `and` needs both to be true, and `or` needs only one.",
)
RANGE = BugKind(
    Sign.TYPICAL,
    "A `range` starts or stops in the wrong place. It stops just before its end.",
)
RANDOM_RANGE = BugKind(
    Sign.TYPICAL,
    "A random number comes from the wrong range. `randint` includes both of its ends.",
)
NOT_RESET = BugKind(
    Sign.TELLING,
    "`{it}` is set once, before the loop, so each turn starts with what the last one left.",
)
SPLIT_CASES = BugKind(
    Sign.TYPICAL,
    "An `elif` is skipped whenever the test before it is true, but here both can be true.",
)
LOOSE_COMMAS = BugKind(
    Sign.PLAIN,
    "Without brackets, the commas make a tuple with one comparison in its middle. A tuple "
    "always counts as true.",
)
POSITION = BugKind(
    Sign.TYPICAL,
    "A position is off. Python counts from 0, and a slice stops just before its end.",
)
UNSORTED = BugKind(
    Sign.TYPICAL,
    "The code depends on the order of some values, and they are not in that order at this point.",
)
KEYS_FOR_VALUES = BugKind(
    Sign.TELLING,
    "A dict or Counter has keys and values, and the wrong ones are used. By itself it gives "
    "its keys.",
)
NOT_A_LIST = BugKind(
    Sign.TELLING,
    "`{it}` is not a list, so it is never equal to one, and cannot be used as one.",
)
TEXT_OR_VALUE = BugKind(
    Sign.TYPICAL,
    "Text is mixed up with another kind of value. They may print alike, but `'2'` is not `2`.",
)
ARGUMENT_ORDER = BugKind(Sign.TYPICAL, "Two values are in each other's places.")
WORDING = BugKind(
    Sign.TYPICAL,
    "A piece of text is not exactly the one that is wanted. Spaces, capitals and punctuation "
    "all count.",
)
WRONG_VALUE = BugKind(Sign.TYPICAL, "A fixed value is not the right one for this case.")
ARITHMETIC = BugKind(
    Sign.TYPICAL,
    "The arithmetic does not follow the rule. Work this case out by hand, and compare each step.",
)
WRONG_TOOL = BugKind(Sign.TYPICAL, "`{it}` does not do quite the job that is needed here.")
FORGETS = BugKind(
    Sign.TELLING,
    "`{it}` is replaced when it should be built on, so what came before is forgotten.",
)
INSIDE_THE_LOOP = BugKind(
    Sign.TELLING,
    "A line is inside a loop, so it runs on every turn, but it should run only once.",
)
INDENTATION = BugKind(
    Sign.TYPICAL,
    "A line is in the wrong block. Its indentation decides when it runs.",
)
TEST_ORDER = BugKind(
    Sign.TYPICAL,
    "The tests are made in the wrong order. The first one that fits decides, and the later "
    "ones never get a turn.",
)
SHARED_LIST = BugKind(
    Sign.TELLING,
    "`{it}` is the same list under another name, and not a copy, so changing one changes both.",
)
WRONG_EXIT = BugKind(
    Sign.TYPICAL,
    "The loop is left in the wrong way. `continue` starts the next turn, `break` ends the "
    "loop, and `return` ends the function.",
)
CARRIES_ON = BugKind(
    Sign.TYPICAL,
    "Once this case has been dealt with, the code carries on into lines that are not meant for it.",
)
NO_RETURN = BugKind(
    Sign.TELLING,
    "On this case the function ends without returning a value, so it gives None.",
)
WRONG_EXCEPT = BugKind(
    Sign.TELLING, "The `except` names a different error from the one that happens."
)
GIVES_NONE = BugKind(Sign.LOOSE, "`{it}` gives None on this case, and that None is what gets used.")
CHANGED_IN_ITS_LOOP = BugKind(
    Sign.TELLING,
    "`{it}` is changed by the loop that is going through it, so the loop skips some items.",
)
NEVER_RESET = BugKind(
    Sign.TYPICAL, "`{it}` only ever goes up. Nothing starts it again for a new group."
)
BRACKETS = BugKind(
    Sign.TYPICAL,
    "Without brackets, `and` is worked out before `or`, so the tests are grouped wrongly.",
)
USED_UP = BugKind(
    Sign.TELLING,
    "`{it}` is not a list. It gives its items one at a time, and only once.",
)
STUCK = BugKind(
    Sign.LOOSE, "Nothing inside this loop changes what its test looks at, so it never ends."
)
STEP_ORDER = BugKind(Sign.LOOSE, "The right steps are there, but they happen in the wrong order.")
WRONG_VARIABLE = BugKind(Sign.LOOSE, "`{it}` is not the value that is needed at this point.")
INVERTED = BugKind(Sign.LOOSE, "A test is the wrong way round: it is true when it should be false.")
OTHER = BugKind(Sign.LOOSE, "")
