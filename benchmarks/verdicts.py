"""Time the checks, and count what they tell: python benchmarks/verdicts.py [OLDER_CHECKOUT]

The wrong answers are those in answers.json, which a model wrote and labelled from the students'
lessons alone. Given another checkout, it also times the model answers there and here.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

os.environ["TQDM_DISABLE"] = "1"

from IPython.core.compilerop import CachingCompiler
from targets import missed, report
from unit import Work, in_units, seconds, unit_loop

from pokerlib.exercises import Status, judge
from pokerlib.lessons.checks import COURSE

ROOT = Path(__file__).parent.parent
MODEL_ANSWERS = """
import json, sys, time
sys.path[:0] = [".", "tests"]
from support import IN_LESSONS, namespace
from pokerlib.exercises import judge
lessons = {each.id: each.lesson for each in IN_LESSONS}
taken = {}
for exercise in json.loads(sys.argv[1]):
    names, start = namespace(lessons[exercise]), time.perf_counter()
    assert judge(exercise, names).status == "passed"
    taken[exercise] = time.perf_counter() - start
print(json.dumps(taken))
"""


def loaded(*cells: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__", "print": lambda *_, **__: None}
    for cell in cells:
        exec(compile(cell, CachingCompiler().cache(cell), "exec"), names)
    del names["print"]
    return names


def blind_answers(loop: Work) -> None:
    answers = json.loads((ROOT / "benchmarks/answers.json").read_bytes())
    units, misjudged, caused, right_line, wrong_line = [], 0, 0, 0, 0
    for number, answer in enumerate(answers):
        if number % 10 == 0:  # The machine's speed drifts, so the unit is measured as it goes.
            unit = seconds(loop)
        names, start = loaded(answer["setup"], answer["code"]), time.perf_counter()
        verdict = judge(answer["exercise"], names)
        taken = time.perf_counter() - start
        misjudged += (verdict.status == Status.PASSED) != (answer["kind"] == "right")
        if answer["kind"] == "wrong":
            again = partial(judge, answer["exercise"], names)  # A slow one is timed more carefully.
            units.append(in_units(loop, again, 3) if taken > 2 * unit else taken / unit)
            on_target = any(place.number in answer["bug_lines"] for place in verdict.places)
            caused += bool(verdict.causes)
            right_line += on_target
            wrong_line += bool(verdict.lines) and not on_target
    print(f"Of {len(units)} wrong answers, {caused} get a cause and {right_line} the right line.")
    print(f"{wrong_line} get only a line that the answer's author did not list.")
    report("right answers that fail, and wrong ones that pass", misjudged, at_most=0)
    report("a wrong answer's verdict, units at the median", statistics.median(units), at_most=0.3)
    report("a wrong answer's verdict, units at worst", max(units), at_most=4)


def projects(loop: Work) -> None:
    """The whole command, from its start: on each model, and with A 2 3 4 5 left out."""
    for name in ("video_poker.py", "showdown.py"):
        text = (ROOT / "notebooks/solutions/projects" / name).read_text("utf-8")
        for label, program in [
            ("", text),
            (", one bug", text.replace("[2, 3, 4, 5, 14]", "[]", 1)),
        ]:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, name).write_text(program, "utf-8")
                command = [sys.executable, "-m", "pokerlib", "check", str(Path(folder, name))]
                units = in_units(
                    loop, partial(subprocess.run, command, capture_output=True), 3 if label else 9
                )
            report(f"pokerlib check {name}{label}, units", units, at_most=10 if label else 3)


def model_answers(older: Path) -> None:
    released = [
        name for each in COURSE.lessons(1).values() if not each.program for name in each.points
    ]
    every = json.dumps(released)
    command = [sys.executable, "-c", MODEL_ANSWERS, every]
    runs = [
        [json.loads(subprocess.check_output(command, cwd=root)) for root in (older, ROOT)]
        for _ in range(5)
    ]
    before, now = (
        {name: min(run[name] for run in side) for name in side[0]} for side in zip(*runs)
    )
    report(
        "all the model answers, as a share of before",
        sum(now.values()) / sum(before.values()),
        at_most=1,
    )
    slowest = max(now, key=lambda name: now[name] - before[name])
    print(f"The most that one has lost is {now[slowest] - before[slowest]:.3f} s ({slowest}).")


if __name__ == "__main__":
    faster = unit_loop()
    blind_answers(faster)
    projects(faster)
    for folder in sys.argv[1:]:
        model_answers(Path(folder))
    sys.exit(bool(missed))
