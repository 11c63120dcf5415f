import pytest

from pokerlib import ANY_PAIR
from pokerlib.notebook import lookup
from support import text_of


class Parent:
    def __init__(self):
        self.size = 1

    def speak(self): ...

    def walk(self): ...


class Child(Parent):
    def speak(self): ...


@pytest.fixture
def drawn(monkeypatch):
    def drawn(thing, name):
        shown = []
        monkeypatch.setattr(lookup, "display", lambda data, raw: shown.append(data))
        lookup.show_lookup(thing, name)
        return shown[0]

    return drawn


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("size", "It finds size in the object, and stops."),
        ("speak", "It finds speak in class Child, and stops."),
        ("walk", "It finds walk in class Parent, and stops."),
        ("__str__", "then class object. It finds __str__ in class object, and stops."),
        ("fly", "None has fly."),
    ],
)
def test_it_stops_where_python_does(drawn, name, ending):
    assert drawn(Child(), name)["text/plain"].endswith(ending)


def test_it_marks_the_method_that_runs_and_the_one_that_is_overridden(drawn):
    text = text_of(drawn(Child(), "speak")["text/html"].replace("<br>", " "))
    assert "class Child speak ← found → class Parent __init__ speak ← overridden walk" in text


def test_it_takes_any_object_and_keeps_text_as_text(drawn):
    assert "in class Rules" in drawn(ANY_PAIR, "payout")["text/plain"]
    assert "in class list" in drawn([], "append")["text/plain"]
    assert "<img" not in drawn(Child(), "<img>")["text/html"]


@pytest.mark.parametrize(
    ("thing", "name", "words"), [(Child, "speak", "not the class"), (Child(), len, "in quotes")]
)
def test_bad_arguments_are_explained(thing, name, words):
    with pytest.raises(TypeError, match=words):
        lookup.show_lookup(thing, name)
