"""The grader's own check, which runs in the student's kernel."""

from typing import Any

from IPython.display import display

from pokerlib.exercises.judging import judge_work
from pokerlib.exercises.verdict import Status
from pokerlib.exercises.work import Work

VERDICT = "application/x-pokerlib-verdict"
_earned: set[str] = set()


def report(exercise_id: str, namespace: dict[str, Any]) -> None:
    if exercise_id not in _earned:
        verdict = judge_work(exercise_id, Work(namespace))
        _earned.update([exercise_id] * (verdict.status == Status.PASSED))
        display({VERDICT: verdict.to_json()}, raw=True)
