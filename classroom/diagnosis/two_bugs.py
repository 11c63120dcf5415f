"""When no one edit makes the code pass: an edit that mends one bug of several."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import CaseId, Check
from classroom.checking.failures import NotYet
from classroom.checking.runner import Run
from classroom.diagnosis import bugs
from classroom.diagnosis.bugs import Sign
from classroom.diagnosis.edit import RANDOM_DRAW, Edit
from classroom.diagnosis.observing import observe
from classroom.diagnosis.search import BUDGET, Search

FROM_EACH_CHECK = 30  # of its first cases, and as many from the rest
MOST_WEIGHED, MOST_FOLLOWED = 25, 4  # edits


def first_of_several(search: Search, has_a_cause: bool) -> Iterator[Edit]:
    """Best of all is one that a second edit completes. Next, one that mends a family of cases."""
    is_slow = search.left <= 0 and len(search.tried) < 100
    tried = {edit: run for edit, run in search.tried.items() if not _is_by_chance(edit)}
    # Each of the two stages is a search with a budget of its own.
    helpful, harmless = _weighed(replace(search, tried=tried, left=BUDGET // 4))
    yield from (edit for edit in harmless[:1] if edit.bug.sign <= Sign.TELLING)
    if not is_slow:
        yield from _completed(replace(search, tried=tried, left=BUDGET // 2), helpful)
    yield from (edit for edit in harmless[:3] if edit.bug.wording or not has_a_cause)


def _weighed(search: Search) -> tuple[list[Edit], list[Edit]]:
    """The edits that leave fewer cases failing, best first, and those of them that spoil none."""
    shown = search.hardest[0]
    mending = [
        edit
        for edit, run in search.tried.items()
        if run.attempt.case_id != shown and edit.bug is not bugs.DELETION
    ]
    sample = _sample(search)
    before = _failures(search, None, sample) if mending else {}
    after = {edit: _failures(search, edit, sample) for edit in mending[:MOST_WEIGHED]}

    def rank(edit: Edit) -> tuple[bool, int, Sign, bool]:
        bug = edit.bug  # A count can be put right where it starts, but its limit is likelier.
        return bug.sign != Sign.PLAIN, len(after[edit]), bug.sign, bug is not bugs.COMPARISON

    helpful = sorted((edit for edit in after if len(after[edit]) < len(before)), key=rank)
    family = {case for case in before if before[case] == before.get(shown)}
    harmless = [
        edit
        for edit in helpful
        if after[edit].keys()
        <= before.keys() - ({shown} if edit.bug.sign == Sign.PLAIN else family)
        if edit.bug.sign < Sign.LOOSE or len(family) > 2
    ]
    return helpful, harmless


def _completed(search: Search, helpful: Sequence[Edit]) -> Iterator[Edit]:
    """The edits after which a second one makes the code pass."""
    # One idea for each place, since many edits to one line do much the same.
    ideas: dict[frozenset[int], Edit] = {}
    for edit in [*helpful, *_closer(search)]:
        ideas.setdefault(edit.lines, edit)
    for edit in list(ideas.values())[:MOST_FOLLOWED]:
        if _can_be_completed(search, edit):
            yield edit


def _is_by_chance(edit: Edit) -> bool:
    steps = map(edit.observed.statement_of, edit.blames)
    simple = [ast.unparse(step) for step in steps if not hasattr(step, "body")]
    return edit.bug is not bugs.RANDOM_RANGE and any(map(RANDOM_DRAW.search, simple))


def _sample(search: Search) -> list[CaseId]:
    found = list(search.hardest)
    for check in search.failure.exercise.checks:
        cases = check.cases_for_edits
        first, rest = cases[:FROM_EACH_CHECK], cases[FROM_EACH_CHECK:]
        found += first + rest[:: len(rest) // FROM_EACH_CHECK + 1]
    return list({case[:2]: case for case in found}.values())


def _failures(search: Search, edit: Edit | None, sample: Sequence[CaseId]) -> dict[CaseId, object]:
    """Each case that fails, and how. Cases that fail alike are a family."""
    found: dict[CaseId, object] = dict.fromkeys(sample)

    def try_all(attempt: Attempt) -> None:
        for case in sample:
            attempt.turn_to(case)
            try:
                case.check.run(attempt, *case.values)
                del found[case]
            except Exception as error:
                how = (error.expected, error.actual) if isinstance(error, NotYet) else type(error)
                found[case] = case.check, how

    search.run(edit, [Check(try_all).case()])
    return found


def _closer(search: Search) -> Iterator[Edit]:
    """If both bugs spoil the same case, mending one can only bring the result nearer."""

    def nearness(run: Run) -> tuple[int, float]:
        why = run.result if isinstance(run.result, NotYet) else NotYet("")
        likeness = SequenceMatcher(None, why.expected, why.actual).ratio() if why.expected else 0
        return 0 if why.accident else run.attempt.limits.calls, likeness

    if control := search.run(None, search.hardest[:1]):
        same = [it for it, run in search.tried.items() if run.attempt.case_id == search.hardest[0]]
        same.sort(key=lambda edit: nearness(search.tried[edit]), reverse=True)
        for edit in sorted(same, key=lambda edit: edit.bug.sign > Sign.TELLING):
            if nearness(search.tried[edit]) > nearness(control) and edit.bug is not bugs.DELETION:
                yield edit


def _can_be_completed(search: Search, edit: Edit) -> bool:
    if search.left <= 0:
        return False
    failure = search.failure.edited(edit.observed.definition, edit.changes(), search.tried[edit])
    second = Search(failure, observe(failure), min(search.left, BUDGET // 4))
    second.hardest += [case for case in search.hardest if case not in second.hardest]
    allowed, found = second.left, second.repairs(most=1)
    search.left -= allowed - second.left
    # Two edits to one text may be one bug, such as a pair of quotes that is missing.
    is_text = isinstance(edit.observed.parent[edit.rewrites[0][0]], ast.JoinedStr)
    return any(not (is_text and each.lines & edit.lines) for each in found)
