"""The commands that every course has: lab, check, grade, quiz and gradescope."""

import argparse
import atexit
import codecs
import gc
import io
import sys
import unicodedata
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

from classroom import course_config, lab
from classroom.course import Course
from classroom.grading.running.launcher import Launcher


def add_commands(commands: Any, package: str, library: str) -> None:
    """To argparse's subparsers. The package of checks is loaded only if one of these is run."""
    command = commands.add_parser(
        "lab",
        help="lay out the lessons and open JupyterLab",
        epilog="Other options, such as --no-browser or --port=9000, are passed to JupyterLab.",
    )
    command.add_argument("folder", nargs="?", default=".", type=Path, metavar="DIR")
    command.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    command.add_argument("--solutions", action="store_true", help="add the solutions as well")
    command.add_argument("--binder", action="store_true", help="with the steps that are for Binder")
    command.set_defaults(run=run_lab)

    command = commands.add_parser("check", help="mark one project or notebook as grade would")
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=run_check)

    command = commands.add_parser("grade", help="grade a folder or a zip of handed-in work")
    command.add_argument("folder", type=Path, metavar="DIR_OR_ZIP")
    command.add_argument("--out", required=True, type=Path, metavar="FILE.csv")
    command.add_argument(
        "--marks", type=Path, action="append", metavar="FILE.csv", help="marks and comments by hand"
    )
    command.add_argument("--gradebook", type=Path, metavar="EXPORT.csv", help="fill a copy of this")
    command.add_argument("--column", metavar="NAME", help="the gradebook's column to fill")
    command.add_argument("--jobs", type=int, metavar="N", help="submissions to run at once")
    command.add_argument(
        "--timeout", type=int, default=30, metavar="SECONDS", help="for one statement"
    )
    command.set_defaults(run=run_grade)

    command = commands.add_parser("quiz", help="make a paper quiz from each student's own code")
    command.add_argument("folder", type=Path, metavar="DIR_OR_ZIP")
    command.add_argument("--out", required=True, type=Path, metavar="FILE.html")
    command.add_argument("--seed", type=int, default=1, metavar="N", help="another gives a resit")
    command.set_defaults(run=run_quiz)

    command = commands.add_parser("gradescope", help="build a Gradescope autograder")
    command.add_argument("lesson", metavar="LESSON_OR_PROJECT", help="its id, or its file's name")
    command.add_argument("--out", required=True, type=Path, metavar="FILE.zip")
    command.set_defaults(run=run_gradescope)

    for name in ("lab", "grade", "quiz"):
        was_set = "what is set: a name in --course, or such as 2b,3"
        commands.choices[name].add_argument("--assignment", metavar="NAME", help=was_set)
    for name in ("lab", "check", "grade", "quiz", "gradescope"):
        own = "your own choice of exercises and points"
        commands.choices[name].add_argument("--course", type=Path, metavar="FILE.toml", help=own)
        commands.choices[name].set_defaults(package=package, library=library)


def course_for(options: argparse.Namespace) -> Course:
    return course_config.read(import_module(options.package).COURSE, options.course)


def run_lab(options: argparse.Namespace) -> None:
    from classroom.grading.assignment import declared
    from classroom.handing_out import lay_out

    course, route = course_for(options), "binder" if options.binder else ""
    was_set = declared(course, options.assignment) if options.assignment else None
    added, stale = lay_out(course, options.folder, route, was_set.exercises if was_set else None)
    if options.solutions:
        source, copies = course.folder / "solutions", options.folder / "solutions"
        added += lab.copy_missing(source, copies, Path.read_bytes)  # To be read, outputs and all.
    print(f"The lessons are in {options.folder.resolve()} ({len(added)} added).", flush=True)
    for path in stale:
        print(f"Out of date, and left alone: {path}. For a new one, move it and run this again.")
    if course.config and course.config.is_relative_to(options.folder.resolve()):
        print(f"Your own file {course.config} is in that folder. Move it before you hand that out.")
    if not options.copy_only:
        first, *_ = course.lessons().values()
        lab.open_lab(options.folder, first.notebook, options.others)


def run_check(options: argparse.Namespace) -> int:
    gc.set_threshold(50_000)  # Most of this process's work is loading modules.
    if sys.stderr.isatty():
        print(f"Marking {options.file}. A slow answer can take a few minutes.", file=sys.stderr)
    with closing(Launcher(options.package, options.library)) as launcher:
        launcher.prepare()  # The worker loads the course while this process does.
        from classroom.grading.one_file import check_file

        marks = check_file(course_for(options), options.file, launcher)
    print(marks)
    atexit.register(gc.freeze)  # Or else Python goes over all of those modules again as it ends.
    return 0 if marks.are_full else 1


def run_grade(options: argparse.Namespace) -> None:
    from classroom.grading.whole_class import grade_class

    names = ("jobs", "timeout", "gradebook", "column", "assignment", "marks")
    named = {name: vars(options)[name] for name in names}
    print(grade_class(course_for(options), options.folder, options.out, **named))


def run_quiz(options: argparse.Namespace) -> None:
    from classroom.grading.quizzing import quiz_class

    course = course_for(options)
    print(quiz_class(course, options.folder, options.out, options.seed, options.assignment))


def run_gradescope(options: argparse.Namespace) -> None:
    from classroom.grading.gradescope import build

    print(build(course_for(options), options.lesson, options.out))


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Not every terminal or file knows every character, and ✓ and ✗ must not both become ?."""
    assert isinstance(error, UnicodeEncodeError)
    signs = {"✓": "[ok]", "✗": "[X]", "○": "[ ]", "→": "->"}
    sign = error.object[error.start]
    return signs.get(sign) or f"[{unicodedata.name(sign, '?').lower()}]", error.start + 1


def run(parser: argparse.ArgumentParser, arguments: list[str] | None) -> int:
    """Run the command, and return its exit status."""
    codecs.register_error("plainly", _plainly)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "plainly")
    options, others = parser.parse_known_args(arguments)
    options.others = others
    if others and (options.command != "lab" or options.copy_only):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        return options.run(options) or 0
    except (ValueError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
