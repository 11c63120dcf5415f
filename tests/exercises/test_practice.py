"""Quiz questions in a notebook."""

from random import Random

import pytest

from classroom import notebook
from classroom.quiz.asking import question_on
from classroom.quiz.practising import Practice
from classroom.quiz.question import Question
from pokerlib.exercises import practice
from pokerlib.lessons.checks import COURSE
from support import lesson, namespace, run_cell, text_of

TAUGHT = [
    it for it in COURSE.lessons(COURSE.newest_format).values() if it.points and not it.program
]


@pytest.fixture
def ask(monkeypatch):
    def ask(exercise, names):
        shown = []
        monkeypatch.setattr(notebook, "display", lambda it, **_: shown.append(it))
        run_cell(f"practice({exercise!r})", names | {"practice": practice})
        return shown[0]

    return ask


@pytest.mark.parametrize("taught", TAUGHT, ids=lambda each: each.id)
def test_each_lesson_offers_it_once_with_a_new_question_each_time(taught, ask):
    cells = lesson(taught.file, solved=False).cells
    (exercise,) = [it.source.split('"')[1] for it in cells if 'practice("' in it.source]
    first, second = (ask(exercise, namespace(taught.id)).question for _ in range(2))
    assert (first.call, first.code) != (second.call, second.code)
    assert first.steps


def test_the_answer_and_the_steps_wait_until_the_student_has_committed(ask):
    widgets = [ask("is_flush", namespace("2b")) for _ in range(2)]
    assert {each.question.kind for each in widgets} == {"trace", "bug"}
    for widget in widgets:
        widget.button.click()
        assert "Type an answer first" in widget.result.value and not widget.box.disabled
    right, other = widgets
    right.box.value, other.box.value = f" {right.question.answer} ", "<i>99"
    for widget in widgets:
        widget.button.click()
        assert widget.box.disabled and "Step through the code" in widget.result.value
    assert "✓ Yes" in right.result.value
    assert "You wrote <i>99" in text_of(other.result.value) and "✓" not in other.result.value


@pytest.mark.parametrize(
    ("answer", "typed", "start"),
    [
        ("(True, 4)", "true,4", "✓ Yes"),
        ("(16, 4)", "16 4", "✓ Yes"),
        ("(10, 4)", "10,4.0", "✓ Yes"),
        ("(0, -2)", "n = 0 and len = -2", "✓ Yes"),
        ("[True, 'HC']", "true, HC", "✓ Yes"),
        ("(16, 4)", "164", "Not the same"),
        ("(16, 4)", "4, 16", "Not the same"),
        ("(10, 4)", "10, 4.05", "You wrote"),
        ("(16, 4)", "sixteen and four", "You wrote"),
        ("'5H'", "5 of hearts", "You wrote"),
    ],
)
def test_a_reply_is_called_right_or_wrong_only_if_that_is_certain(answer, typed, start):
    widget = Practice(Question("is_pair", "trace", "", "", "(i, j)", answer, in_words=answer))
    widget.box.value = typed
    widget.button.click()
    assert text_of(widget.result.value).startswith(start)


def test_it_says_why_there_is_no_question(ask):
    assert "once your `is_flush` passes" in ask("is_flush", namespace("2b", False))["text/plain"]
    assert "Try `is_pair` or" in ask("evaluate", namespace("2b"))["text/plain"]


@pytest.mark.parametrize("exercise", ["card_str", "by_value", "compare_by_suit", "is_pair"])
def test_a_trace_is_never_one_small_value_or_a_card_in_the_picture(exercise):
    task = COURSE.exercise(exercise)
    work = COURSE.notebook(namespace(task.lesson))
    made = [question_on(COURSE, work, task, "trace", Random(seed)) for seed in range(4)]
    assert any(made)
    for question in filter(None, made):
        drawn = [repr(card) for row in question.case.cards.values() for card in row]
        assert len(question.answer.strip("'")) > 2 and question.answer not in drawn
