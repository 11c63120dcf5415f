"""Kinds of slip. Each kind of edit mends one, and its wording never gives the edit away."""

from enum import Enum, IntEnum


class Sign(IntEnum):
    """How much an edit has to show before it is believed. Likelier ones are tried first."""

    PLAIN = 0  # The slip can be seen in the text. Mending the case that is shown is enough.
    TELLING = 1  # From here on, every case has to pass, and no likelier edit may.
    TYPICAL = 2
    LOOSE = 3


class BugKind(Enum):
    """`{it}` is the student's own text. A slip with no wording only points to its line."""

    def __init__(self, sign: Sign, wording: str) -> None:
        self.sign, self.wording = sign, wording

    BARE_ALTERNATIVE = (
        Sign.PLAIN,
        "Each side of `and` or `or` is a test of its own. `{it}` stands alone there, and is not "
        "compared with anything.",
    )
    ENDS_ON_FIRST_TURN = (
        Sign.PLAIN,
        "The loop always ends on its first turn, so it never sees the rest. A verdict on all the "
        "items has to wait until the loop is over.",
    )
    COMPARES_FOR_ASSIGNS = (
        Sign.PLAIN,
        "`==` asks whether two things are equal, and stores nothing. Storing a value takes a "
        "single `=`.",
    )
    NOT_CALLED = (
        Sign.PLAIN,
        "`{it}` is named but not called. Without brackets it is the function itself, and not its "
        "result.",
    )
    CALLED_TOO_SOON = (
        Sign.PLAIN,
        "`{it}` calls the function there and then. A callback is handed over without brackets, to "
        "be called later.",
    )
    MISSING_F = (
        Sign.PLAIN,
        "A string with no `f` in front keeps its braces as they are, and nothing is filled in.",
    )
    STORES_NONE = (
        Sign.PLAIN,
        "`{it}` changes its list in place and returns None, and that None is what gets used.",
    )
    RESULT_DROPPED = (
        Sign.PLAIN,
        "`{it}` makes a new value and changes nothing. That value is never kept or returned.",
    )
    NOT_RAISED = Sign.PLAIN, "The error is made but never raised. Only `raise` refuses something."
    CATCHES_ITS_OWN = (
        Sign.PLAIN,
        "Your own `except` catches the error, so the code that called never gets it.",
    )
    ASSERTS_A_TUPLE = (
        Sign.PLAIN,
        "Brackets round a test and its message make a tuple, which always counts as true. That "
        "`assert` can never fail.",
    )
    SETS_LOOP_VARIABLE = (
        Sign.PLAIN,
        "Assigning to the loop's variable `{it}` changes only that variable. The list stays as it "
        "was.",
    )
    LOCAL_FOR_ATTRIBUTE = (
        Sign.TELLING,
        "`{it}` is a plain variable, which is not the object's attribute of that name. An "
        "attribute is reached through `self`.",
    )
    NEVER_USED = Sign.TELLING, "`{it}` is worked out and then never used."
    OUTSIDE_VARIABLE = (
        Sign.TELLING,
        "Your code reads `{it}`, a variable from outside the function. It should work from what "
        "the function is given.",
    )
    BACKWARDS = (
        Sign.TELLING,
        "An assignment copies from right to left, and this one is the wrong way round.",
    )
    PRINTS_FOR_RETURNS = (
        Sign.TELLING,
        "`print` only shows a value to a person. It is `return` that hands it to the code that "
        "called.",
    )
    REFUSES_QUIETLY = (
        Sign.TYPICAL,
        "Printing or returning does not refuse anything: the caller carries on. Refusing takes a "
        "`raise`.",
    )
    IDENTITY = (
        Sign.TELLING,
        "`is` asks whether both sides are the very same object. Two objects can be equal without "
        "that.",
    )
    COMPARISON = (
        Sign.TYPICAL,
        "A comparison is not quite the one that the rule needs. Try it on values just below, at, "
        "and just above its limit.",
    )
    JOINING = (
        Sign.TYPICAL,
        "Two tests are joined in the wrong way. `and` needs both to be true, and `or` needs only "
        "one.",
    )
    RANGE = (
        Sign.TYPICAL,
        "A `range` starts or stops in the wrong place. It stops just before its end.",
    )
    RANDOM_RANGE = (
        Sign.TYPICAL,
        "A random number comes from the wrong range. `randint` includes both of its ends.",
    )
    NOT_RESET = (
        Sign.TELLING,
        "`{it}` is set once, before the loop, so each turn starts with what the last one left.",
    )
    SPLIT_CASES = (
        Sign.TYPICAL,
        "An `elif` is skipped whenever the test before it is true, but here both can be true.",
    )
    LOOSE_COMMAS = (
        Sign.PLAIN,
        "Without brackets, the commas make a tuple with one comparison in its middle. A tuple "
        "always counts as true.",
    )
    POSITION = (
        Sign.TYPICAL,
        "A position is off. Python counts from 0, and a slice stops just before its end.",
    )
    UNSORTED = (
        Sign.TYPICAL,
        "The code depends on the order of some values, and they are not in that order at this "
        "point.",
    )
    KEYS_FOR_VALUES = (
        Sign.TELLING,
        "A dict or Counter has keys and values, and the wrong ones are used. By itself it gives "
        "its keys.",
    )
    NOT_A_LIST = (
        Sign.TELLING,
        "`{it}` is not a list, so it is never equal to one, and cannot be used as one.",
    )
    WHOLE_CARDS = (
        Sign.TYPICAL,
        "`{it}` gives whole cards, where only a rank or a suit is wanted.",
    )
    WRONG_PART = Sign.TYPICAL, "`{it}` is the wrong thing about the card to use here."
    TEXT_OR_VALUE = (
        Sign.TYPICAL,
        "Text is mixed up with another kind of value. They may print alike, but `'2'` is not `2`.",
    )
    CATEGORY_AS_TEXT = (
        Sign.TYPICAL,
        "`{it}` compares a category with text, and those are never equal. Name a category in this "
        "way: `Category.TWO_PAIR`.",
    )
    HAND_OR_CATEGORY = (
        Sign.TYPICAL,
        "`{it}` is not the kind of thing that is needed here. A list of cards, a hand and its "
        "category are three different things.",
    )
    ARGUMENT_ORDER = Sign.TYPICAL, "Two values are in each other's places."
    WORDING = (
        Sign.TYPICAL,
        "A piece of text is not exactly the one that is wanted. Spaces, capitals and punctuation "
        "all count.",
    )
    WRONG_VALUE = Sign.TYPICAL, "A fixed value is not the right one for this case."
    ARITHMETIC = (
        Sign.TYPICAL,
        "The arithmetic does not follow the rule. Work this case out by hand, and compare each "
        "step.",
    )
    WRONG_TOOL = Sign.TYPICAL, "`{it}` does not do quite the job that is needed here."
    FORGETS = (
        Sign.TELLING,
        "`{it}` is replaced when it should be built on, so what came before is forgotten.",
    )
    INSIDE_THE_LOOP = (
        Sign.TELLING,
        "A line is inside a loop, so it runs on every turn, but it should run only once.",
    )
    INDENTATION = (
        Sign.TYPICAL,
        "A line is in the wrong block. Its indentation decides when it runs.",
    )
    TEST_ORDER = (
        Sign.TYPICAL,
        "The tests are made in the wrong order. The first one that fits decides, and the later "
        "ones never get a turn.",
    )
    SHARED_LIST = (
        Sign.TELLING,
        "`{it}` is the same list under another name, and not a copy, so changing one changes both.",
    )
    WRONG_EXIT = (
        Sign.TYPICAL,
        "The loop is left in the wrong way. `continue` starts the next turn, `break` ends the "
        "loop, and `return` ends the function.",
    )
    CARRIES_ON = (
        Sign.TYPICAL,
        "Once this case has been dealt with, the code carries on into lines that are not meant "
        "for it.",
    )
    NO_RETURN = (
        Sign.TELLING,
        "On this case the function ends without returning a value, so it gives None.",
    )
    WRONG_EXCEPT = Sign.TELLING, "The `except` names a different error from the one that happens."
    GIVES_NONE = Sign.LOOSE, "`{it}` gives None on this case, and that None is what gets used."
    CHANGED_IN_ITS_LOOP = (
        Sign.TELLING,
        "`{it}` is changed by the loop that is going through it, so the loop skips some items.",
    )
    NEVER_RESET = Sign.TYPICAL, "`{it}` only ever goes up. Nothing starts it again for a new group."
    BRACKETS = (
        Sign.TYPICAL,
        "Without brackets, `and` is worked out before `or`, so the tests are grouped wrongly.",
    )
    USED_UP = (
        Sign.TELLING,
        "`{it}` is not a list. It gives its items one at a time, and only once.",
    )
    ACE_AS_WRITTEN = Sign.TYPICAL, "`{it}` is 1 for an ace, and here it is used as it stands."
    STUCK = Sign.LOOSE, "Nothing inside this loop changes what its test looks at, so it never ends."
    STEP_ORDER = Sign.LOOSE, "The right steps are there, but they happen in the wrong order."
    WRONG_VARIABLE = Sign.LOOSE, "`{it}` is not the value that is needed at this point."
    INVERTED = Sign.LOOSE, "A test is the wrong way round: it is true when it should be false."
    OTHER = Sign.LOOSE, ""
