"""What came of running one submission."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from classroom.checking.verdict import Verdict, from_json
from classroom.quiz.question import Question

Event = list[Any]  # its kind, and then its details: see events.py


class OurFault(Exception):
    """The work could not be marked, and the student is not to blame."""


@dataclass
class Outcome:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    listings: dict[str, list[tuple[int, str]]] = field(default_factory=dict)  # the answers' code
    sources: dict[str, str] = field(default_factory=dict)  # a program's files
    notes: list[str] = field(default_factory=list)
    functions: dict[str, int] = field(default_factory=dict)  # see similarity.fingerprints
    questions: list[Question] = field(default_factory=list)  # for a quiz


def outcome_of(events: Sequence[Event]) -> Outcome:
    outcome = Outcome()
    for event in events:
        match event:
            case ["fault", words]:
                raise OurFault(words)
            case ["note", note]:
                outcome.notes.append(note)
            case ["sources", texts]:
                outcome.sources = texts
            case ["done", functions]:
                outcome.functions = functions
            case ["question", text]:
                outcome.questions.append(Question(**from_json(text)))
            case ["verdict", text, listing]:
                verdict = Verdict.from_json(text)
                outcome.verdicts[verdict.exercise] = verdict
                outcome.listings[verdict.exercise] = listing
    return outcome
