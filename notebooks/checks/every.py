"""One module of checks for each lesson or project."""

from . import (  # noqa: F401
    lesson_1a,
    lesson_2a,
    lesson_2b,
    lesson_3,
    lesson_4,
    lesson_5a,
    lesson_5b,
    lesson_6,
    lesson_7,
    lesson_8,
    lesson_9,
    project_showdown,
    project_video_poker,
)
