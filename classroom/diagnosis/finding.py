"""Choosing the one cause to give, and the lines to point to."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from classroom.checking.exercise import CaseId
from classroom.checking.failures import Accident, FallsShort, GaveNone, NotRefused
from classroom.checking.runner import Run
from classroom.checking.verdict import Place, Step
from classroom.code.definitions import Definition, line_of
from classroom.diagnosis import errors, sightings, trace
from classroom.diagnosis.bugs import Sign
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.error_rules import RULES
from classroom.diagnosis.explaining import cause_of
from classroom.diagnosis.facts import facts
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import observe
from classroom.diagnosis.search import BUDGET, Search
from classroom.diagnosis.two_bugs import first_of_several
from classroom.guard import memory_capped

REMEMBERS = (
    "This case goes wrong only after other cases have been tried, so something is remembered from "
    "one call to the next. Look for a value that is made outside the function and changed inside."
)
MORE_TO_FIND = "Fixing this may not be enough: there may be more to find, here or elsewhere."
Lines = Sequence[tuple[str, Place]]


@dataclass(frozen=True)
class Finding:
    cause: str
    lines: Lines = ()
    steps: tuple[Step, ...] = ()
    edits: Sequence[Edit] = ()  # that make it pass; never to be shown
    seen: str = ""  # a fact about the run, when the bug has not been found
    remark: str = ""


def diagnose(failure: Failure) -> Finding:
    why, site, again = failure.why, failure.site, failure.repeat()
    steps = trace.steps(failure) if again else ()
    observations = observe(failure) if again and why.accident != Accident.MEMORY else []
    meaning = errors.Meaning("")
    if failure.error:
        rules = [*failure.exercise.errors, *failure.course.errors, *RULES]
        meaning = errors.meaning(failure.error, site, rules, isinstance(why, NotRefused))
    if meaning.is_certain and meaning.is_on_its_line and site:
        return Finding(meaning.words, [(site.text, site.place)], steps)
    certain = why.cause or (meaning.words if meaning.is_certain else "")
    is_known = why.is_exact or meaning.is_on_its_line or meaning.is_certain
    # In a program, an edit that is found can save the marks of later items, so the search is whole.
    saves_marks = failure.runner.work.mends is not None
    share = 1 if saves_marks else 8 if is_known else 2 if certain else 1
    search = Search(failure, observations, BUDGET // share)
    with memory_capped(100 * 2**20):  # An edit can ask for every ten items out of fifty.
        edits, told, is_whole = _edits(search, is_known)
    lines, is_plain = _lines(edits, failure), bool(edits) and edits[0].bug.sign == Sign.PLAIN
    sighted = next(sightings.bugs_seen(failure, observations), None)
    on_its_line = [(site.text, site.place)] if site and site.text and meaning.is_on_its_line else []
    speaks_for_itself = not lines or isinstance(failure.error, NameError | TypeError)

    # Each cause comes with the lines that the same evidence points to. An edit that mends the case
    # has mended whatever the check saw in it.
    choices: list[tuple[str, Lines]] = [
        (told if is_plain else "", lines),
        (certain and f"{certain} {'' if why.is_exact else told}".strip(), lines or on_its_line),
        (meaning.words if on_its_line and speaks_for_itself else "", on_its_line),
        ("" if failure.error or why.accident else _unused_parameter(failure), lines),
    ]
    if sighted and not (told and is_whole):
        place = _line(sighted.observed.definition, vars(sighted.node)["lineno"], failure)
        choices.append((sighted.cause, [place]))
    choices += [
        (told, lines),
        (REMEMBERS if again and failure.cases is None else "", lines),
        (meaning.words, lines),
        (_fell_off_the_end(steps) if type(why) is GaveNone else "", lines),
        (why.fallback, lines),
    ]
    cause, shown = next((each for each in choices if each[0]), ("", lines))
    remark = MORE_TO_FIND if shown and shown is lines and not is_whole else ""
    if certain and not shown:
        places = islice(sightings.places_of_a_known_cause(Search(failure, observations)), 1)
        shown = [_line(definition, vars(node)["lineno"], failure) for definition, node in places]
    is_found = why.is_exact or (told and told in cause) or (cause and shown)
    seen = "" if is_found else next(facts(failure, observations), "")
    return Finding(cause, shown, steps, edits if is_whole else (), seen, remark)


def _edits(search: Search, is_known: bool) -> tuple[list[Edit], str, bool]:
    """Those that help, what they show, and whether they mend everything."""
    failure = search.failure
    if not search.observations or not _control_fails(search):
        return [], "", False
    # With a cause to give already, a loose guess at its line would add little but risk.
    loosest = Sign.TYPICAL if is_known else Sign.LOOSE
    if failure.exercise.is_open_ended or isinstance(failure.why, FallsShort):
        loosest = Sign.PLAIN
    if found := search.repairs(loosest) or ([] if is_known else search.crude[:3]):
        return found, cause_of(found, failure), True
    if is_known:
        search.tried = {it: run for it, run in search.tried.items() if it.bug.sign == Sign.PLAIN}
    for edit in first_of_several(search, bool(failure.why.cause)) if search.tried else ():
        fixes_the_case = search.tried[edit].attempt.case_id != search.hardest[0]
        told = cause_of([edit], failure, fixes_the_case)
        if told or failure.error or not fixes_the_case:
            return [edit], told, False
    return [], "", False


def _control_fails(search: Search) -> bool:
    """Edits are tried with right helpers. If those alone mend the case, any edit would seem to."""
    for helpers in (search.failure.helpers, search.failure.wrong_helpers):
        search.failure.helpers = helpers
        if (run := search.run(None, search.failure.cases)) and not run.passed:
            search.hardest = search.hardest if search.failure.cases else _up_to(run, search.failure)
            return True
    return False


def _up_to(run: Run, failure: Failure) -> list[CaseId]:
    """A case that fails only after others needs those too."""
    every = [case for check in failure.exercise.checks for case in check.cases_for_edits]
    return every[: every.index(run.attempt.case_id) + 1] if run.attempt.case_id in every else every


def _lines(edits: Sequence[Edit], failure: Failure) -> Lines:
    """Those that all of the edits change, or else the one or two that any does."""
    places = [{(edit.observed.definition, number) for number in edit.lines} for edit in edits]
    found = set.intersection(*places) or set.union(*places) if places else set()
    in_order = sorted(found, key=lambda place: (place[0].name, place[1]))
    return [_line(*place, failure) for place in in_order] if len(found) <= 2 else []


def _line(definition: Definition, number: int, failure: Failure) -> tuple[str, Place]:
    is_named = definition.function and definition.name != failure.exercise.name
    file = failure.runner.work.file_name(definition.file)
    place = Place(number, definition.name if is_named else "", file)
    return line_of(definition.file, number).strip(), place


def _unused_parameter(failure: Failure) -> str:
    for function in failure.answers():
        for name in [each.arg for each in function.args.args if not function.args.defaults]:
            uses = [n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name]
            reads = [use.lineno for use in uses if isinstance(use.ctx, ast.Load)]
            if not uses and name != "self":
                return f"`{function.name}` never uses `{name}`, and the answer depends on it."
            if name in _set_afresh_before(function, min(reads, default=0)):
                return f"`{name}` is given a new value before the one passed in has been used."
    return ""


def _set_afresh_before(function: ast.FunctionDef, line: int) -> list[str]:
    """The names that are assigned to, whatever happens, on an earlier line."""
    steps = [
        inner
        for step in function.body
        for inner in (step.body if isinstance(step, ast.For) else [step])
    ]
    sets = [
        step for step in steps if isinstance(step, ast.Assign) and (step.end_lineno or 0) < line
    ]
    return [ast.unparse(target) for step in sets for target in step.targets]


def _fell_off_the_end(steps: Sequence[Step]) -> str:
    if steps and "return" not in steps[-1].text and steps[-1].number:
        return "On this case the function ends without reaching a `return`, so it gives None."
    return ""
