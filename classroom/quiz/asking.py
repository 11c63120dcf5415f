"""Making a question from a passing answer. Every answer in it comes from running the listing."""

import ast
import re
import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import EnumType
from itertools import count, groupby, islice
from random import Random
from types import FrameType
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Check, Example, Exercise, Quiz
from classroom.checking.runner import Runner, Trial, runner_for
from classroom.checking.values import as_words
from classroom.checking.verdict import Case
from classroom.code import running
from classroom.code.definitions import Definition
from classroom.code.student_code import StudentCode
from classroom.course import Course
from classroom.diagnosis.trace import Recorder
from classroom.quiz.changes import Changed, changes, is_plain_to_see
from classroom.quiz.listing import Listing, listing_of
from classroom.quiz.question import Question
from classroom.quiz.values import Value, can_be_written, parts_that_ran, two_items, values_of

EXAMPLES = 8  # that are tried for one question
BY_HAND, USUAL_EFFORT = 60, 12  # lines run
MOST_EVENTS = 6000
FILES = (f"<quiz {number}>" for number in count())


class TooLong(BaseException):
    """For a person to follow."""


@dataclass
class Outcome:
    words: str = ""  # the result, or the error; empty if neither can be written down
    lines: list[int] = field(default_factory=list)  # of the listing, as they ran
    has_raised: bool = False
    ran: set[tuple[str, int]] = field(default_factory=set)  # each function's file and first line
    unlisted: set[str] = field(default_factory=set)  # what their other answers gave it
    returns: list[FrameType] = field(default_factory=list)  # of the function that is asked about

    @property
    def effort(self) -> int:
        """A comprehension counts as one line."""
        return len(list(groupby(self.lines)))


def question_on(
    course: Course,
    work: StudentCode,
    exercise: Exercise,
    kind: str,
    chance: Random,
    is_given: bool = False,
) -> Question | None:
    """It is made under the same limits as a check, on a copy of the code."""
    if not exercise.quiz or (kind == "change" and not exercise.quiz.changes):
        return None
    examples = [exercise.quiz.example(chance) for _ in range(EXAMPLES)]
    called = {word for each in examples for word in re.findall(r"\w+", each.call)}
    found: list[Question] = []

    def ask(attempt: Attempt) -> None:
        asker = _Asker(course, runner, attempt, exercise, examples, chance, is_given)
        attempt.limits.begin_call()
        found.extend(islice(getattr(asker, kind)(), 1))

    needs = [*exercise.needs, *sorted(called & work.names.keys())]
    alone = replace(exercise, checks=[Check(ask)], needs=needs, off_limits=(), seconds=20)
    with runner_for(alone, work) as runner:
        run = runner.run(alone, trial=Trial(counts_steps=False))
    if run.is_broken:
        raise RuntimeError(f"No question could be made on {exercise.id}.") from run.result  # type: ignore[misc]
    return found[0] if found else None


@dataclass
class _Asker:
    course: Course
    runner: Runner
    attempt: Attempt
    exercise: Exercise
    examples: list[Example]
    chance: Random
    is_given: bool

    def trace(self) -> Iterator[Question]:
        runs, seen = [], defaultdict(set)
        for example, listing in islice(self._listings(), 5):
            outcome = self._run(listing.code, example)
            has_returned = len(outcome.returns) == 1 and not outcome.has_raised
            if has_returned and (outcome.effort <= BY_HAND or example.expressions):
                values = list(self._values(listing, example, outcome))
                runs.append((example, listing, outcome, values))
                for each in values:
                    seen[each.expression].add(repr(each.value))
        options = []
        for example, listing, outcome, values in runs:
            ease = abs(min(outcome.effort, BY_HAND) - USUAL_EFFORT) // 12
            suggested = [it for it in values if it.expression in example.expressions]
            # A value that is the same in every run could be given with no look at the case.
            own = [it for it in values if it not in suggested and len(seen[it.expression]) > 1]
            for each in [*suggested, *two_items(own, outcome.returns[0].f_locals, example.call)]:
                options.append((ease - each.merit + self.chance.random(), example, listing, each))
        for _, example, listing, each in sorted(options, key=lambda option: option[0]):
            question = self._question("trace", example, listing, repr(each.value))
            yield replace(question, expression=each.expression, in_words=as_words(each.value))

    def bug(self) -> Iterator[Question]:
        if not all(each.is_unique for each in self.examples):
            return  # The sheet could not say what the call should give.
        for example, listing in islice(self._listings(), 4):
            right = self._run(listing.code, example)
            if not right.words or (right.effort > BY_HAND and not example.expressions):
                continue
            alike = self._alike(listing)
            options = list(changes(listing.code, listing.lines, alike))
            for changed in self.chance.sample(options, min(len(options), 25)):
                wrong = self._run(changed.code, example).words
                is_fair = wrong not in ("", right.words) and not is_plain_to_see(changed, wrong)
                if is_fair and self._has_one_mend(changed, listing):
                    question = self._question(
                        "bug", example, replace(listing, code=changed.code), changed.line
                    )
                    yield replace(
                        question,
                        ask=f"should {right.words}. With the change, it will {wrong}.",
                        in_words=listing.code.split("\n")[changed.line - 1].strip(),
                    )

    def change(self) -> Iterator[Question]:
        for example, listing in self._listings():
            rule, note = self.chance.choice(self.quiz.changes)
            question = self._question("change", example, listing, note)
            yield replace(question, ask=rule, case=Case(question.case.text), steps=())

    @property
    def quiz(self) -> Quiz:
        assert self.exercise.quiz
        return self.exercise.quiz

    @property
    def _function(self) -> str:
        return self.quiz.function or self.exercise.parts[0]

    def _question(
        self, kind: str, example: Example, listing: Listing, answer: str | int
    ) -> Question:
        recorder = Recorder(self.attempt, lambda file, _: file.startswith("<quiz"))
        with suppress(Exception):
            self._call(self._loaded(listing.code), example, recorder)
        case = Case(self.quiz.about, example.drawn)
        return Question(
            self.exercise.id, kind, listing.code, example.call, "", answer, case, self._function,
            listing.beside, steps=recorder.steps(), call_in_words=example.in_words,
            is_given=self.is_given,
        )  # fmt: skip

    def _listings(self) -> Iterator[tuple[Example, Listing]]:
        """Those that fit the page, and do just what the student's own code does."""
        every = self.runner.definitions
        target = next((each for each in every if each.name == self._function), None)
        if not target:
            return
        answers = {
            part
            for each in self.course.exercises.values()
            for part in each.parts
            if "." not in part
        }
        for example in self.examples:
            live = self._run("", example)
            ran = [each for each in every if each.function and _start(each) in live.ran]
            if not self.is_given:  # The task says what another exercise's answer does.
                ran = [each for each in ran if each is target or each.name not in answers]
            known = self.course.exports if self.is_given else None
            listing = listing_of(target, ran, [it for it in every if not it.function], known)
            is_whole = not (
                self.is_given
                and {it.name.split(".")[0] for it in ran if "." in it.name} - {self.exercise.name}
            )
            if target in ran and listing.fits and is_whole:
                again = self._run(listing.code, example)
                if again.returns and (
                    again.words == live.words or (again.has_raised and live.has_raised)
                ):
                    yield example, listing

    def _loaded(self, code: str) -> dict[str, Any]:
        names = self.course.exports | self.attempt.copy.work.names
        running.remember(file := next(FILES), code)
        exec(compile(code, file, "exec"), names)
        return names

    def _call(self, names: dict[str, Any], example: Example, tracer: Any) -> Any:
        call = compile(example.call, "<string>", "eval")
        self.quiz.before_a_call()
        sys.settrace(tracer)
        try:
            return eval(call, names)
        finally:
            sys.settrace(None)

    def _run(self, code: str, example: Example) -> Outcome:
        outcome, clock, owns = Outcome(), count(), self.attempt.copy.work.owns

        def follow(frame: FrameType, event: str, value: object) -> Any:
            file, name = frame.f_code.co_filename, frame.f_code.co_qualname
            if not (file.startswith("<quiz") or owns(file)):
                return None
            outcome.ran.add((file, frame.f_code.co_firstlineno))
            if event == "line" and file.startswith("<quiz"):
                outcome.lines.append(frame.f_lineno)
            if next(clock) > MOST_EVENTS:
                raise TooLong
            if event == "return" and name == self._function:
                outcome.returns.append(frame)
            if event == "return" and owns(file):
                outcome.unlisted.add(as_words(value))
            return follow

        try:
            result = self._call(self._loaded(code), example, follow)
            outcome.words = f"give {as_words(result)}" if can_be_written(result) else ""
            outcome.words = "raise no error" if result is None else outcome.words
        except TooLong:
            outcome.returns = []
        except Exception as error:
            last, outcome.has_raised = traceback.extract_tb(error.__traceback__)[-1], True
            is_listed = last.filename.startswith("<quiz") or (not code and owns(last.filename))
            is_meant = is_listed and re.search(r"\b(raise|assert)\b", last.line or "")
            outcome.words = f"raise {type(error).__name__}" if is_meant else ""
        return outcome

    def _values(self, listing: Listing, example: Example, outcome: Outcome) -> Iterator[Value]:
        """What could be asked for. Nothing that the rules of the game alone would tell."""
        (frame,), node = outcome.returns, _function_in(listing)
        given = {each.arg for each in node.args.args}
        variables = [name for name in frame.f_locals if name not in given and name.isidentifier()]
        parts = [
            ast.get_source_segment(listing.code, each) or ""
            for each in parts_that_ran(node, outcome.lines)
            if not {getattr(it, "id", "") for it in ast.walk(each)} & self.course.exports.keys()
        ]
        plain = {as_words(frame.f_locals.get(name)) for name in given}
        plain |= {outcome.words.removeprefix("give "), *outcome.unlisted}
        plain |= {as_words(each) for row in example.drawn.values() for each in row}
        kinds: list[Any] = [it for it in self.course.exports.values() if isinstance(it, EnumType)]
        plain |= {repr(str(each)) for kind in kinds for each in kind if len(str(each)) > 2}
        for expression, value in values_of([*example.expressions, *variables, *parts], frame):
            if as_words(value) not in plain:
                is_written_out = as_words(value).replace(" ", "") in listing.code.replace(" ", "")
                merit = 3 * (expression in example.expressions) + (expression in variables)
                yield Value(merit + (not is_written_out), expression, value)

    def _alike(self, listing: Listing) -> dict[str, list[str]]:
        given = [each.arg for each in _function_in(listing).args.args]
        pair = given if len(given) == 2 and "self" not in given else []
        return {
            one: [other]
            for both in (pair, *self.course.alike)
            for one, other in zip(both, both[::-1])
        }

    def _has_one_mend(self, changed: Changed, listing: Listing) -> bool:
        """If a small change to another line would fix it too, the key could not be trusted."""
        right = [(example, self._run(listing.code, example).words) for example in self.examples]
        right.sort(key=lambda each: self._run(changed.code, each[0]).words == each[1])
        everywhere = range(1, listing.lines.stop)
        return not any(
            all(self._run(other.code, example).words == words for example, words in right)
            for other in changes(changed.code, everywhere, self._alike(listing))
            if other.line != changed.line
        )


def _start(definition: Definition) -> tuple[str, int]:
    return definition.file, definition.function.__code__.co_firstlineno


def _function_in(listing: Listing) -> ast.FunctionDef:
    nodes = ast.walk(ast.parse(listing.code))
    return next(
        it for it in nodes if isinstance(it, ast.FunctionDef) and it.lineno in listing.lines
    )
