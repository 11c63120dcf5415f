"""One question, as plain data."""

from dataclasses import dataclass, field

from classroom.checking.verdict import Case, Step

KINDS = ("trace", "bug", "change")


@dataclass(frozen=True)
class Question:
    exercise: str
    kind: str
    code: str
    call: str
    expression: str
    answer: str | int
    case: Case = field(default_factory=Case)  # what the reader has to be told, and any drawn values
    function: str = ""
    beside: str = ""
    ask: str = ""  # for a bug, what goes wrong; for a change, the new rule
    in_words: str = ""  # the answer, as a student might write it
    steps: tuple[Step, ...] = ()
    call_in_words: str = ""
    is_given: bool = False  # The listing is the course's, and not the student's.
