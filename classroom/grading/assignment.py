"""What was set: as the instructor has declared it, or else as the class's work suggests."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from classroom.course import Course
from classroom.course_config import require_known
from classroom.grading.marking import Result
from classroom.text import short_name


@dataclass(frozen=True)
class Assignment:
    items: Sequence[str]  # lessons, projects, exercises and marks by hand, as they were named
    exercises: frozenset[str]  # all that those hold, in any format
    by_hand: dict[str, float]  # the most for each
    name: str = ""
    column: str | None = None  # in the gradebook

    def has(self, item: str) -> bool:
        return item in self.exercises or item in self.by_hand

    def in_projects(self, name: str) -> list[str]:
        """The items that a project's rubric shows by this name."""
        return sorted(id for id in self.exercises if short_name(id) == name != id)


def of_items(course: Course, items: Sequence[str], **more: str) -> Assignment:
    exercises = frozenset(
        id
        for lesson in course.versions
        for id in lesson.points
        if not {id, lesson.id, lesson.family}.isdisjoint(items)
    )
    by_hand = course.settings.get("by_hand", {})
    return Assignment(items, exercises, {it: by_hand[it] for it in items if it in by_hand}, **more)


def declared(course: Course, name: str | None) -> Assignment | None:
    """By its name in the course file, by a list such as "2b,3", or by that file's `total`."""
    named, total = course.settings.get("assignments", {}), course.settings.get("total")
    if name is None:
        return of_items(course, total) if total else None
    known = [*named, *course.lessons(), *course.settings.get("by_hand", {})]
    known += [id for lesson in course.versions for id in lesson.points]
    usual = {each.file: each.id for each in course.lessons().values()}
    usual |= {f"0{id}": id for id in course.lessons()} | {it.casefold(): it for it in known}
    items = [
        it if it in known else usual.get(it.casefold(), it) for it in name.replace(",", " ").split()
    ]
    if name in named or (len(items) == 1 and items[0] in named):
        name = name if name in named else items[0]
        return of_items(course, name=name, **named[name])
    hint = "" if course.config else ", which is given no --course,"
    require_known(
        items or [name],
        [it for it in known if it not in named or not items[1:]],
        f"--assignment{hint}",
    )
    return of_items(course, list(dict.fromkeys(items)))


def assumed(course: Course, results: Sequence[Result], given: Collection[str]) -> Assignment:
    """The lessons that at least half as many attempted as the commonest, and some marks by hand.

    Those are the ones that are `given`, or all if the course file has no assignments to share them.
    """
    attempted = [each for each in results if each.is_attempted] or results
    lessons = _usual_lessons(attempted, course)
    unasked = {
        id for it in course.lessons().values() if it.id not in lessons for id in it.questions
    }
    unasked -= {id for each in lessons for id in course.lessons()[each].questions}
    by_hand = [
        name
        for name in course.settings.get("by_hand", {})
        if name in given or not (course.settings["assignments"] or name in unasked)
    ]
    return of_items(course, [*lessons, *by_hand])


def _usual_lessons(results: Sequence[Result], course: Course) -> list[str]:
    """Where anyone has handed in a part of a split lesson, the whole counts as all its parts."""
    handed_in = [(each.who, each.lesson) for each in results if each.lesson]
    split = {lesson.split_from for _, lesson in handed_in} - {""}
    students = defaultdict(set)
    for student, lesson in handed_in:
        parts = [
            each.id for each in course.lessons().values() if each.split_from in split & {lesson.id}
        ]
        for id in parts or ([lesson.id] if lesson.points else []):
            students[id].add(student)
    most = max(map(len, students.values()), default=0)
    return sorted(id for id, who in students.items() if 2 * len(who) >= most)
