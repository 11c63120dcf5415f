"""The `pokerlib` command."""

import argparse
import io
import sys
from pathlib import Path

from pokerlib import console, lab
from pokerlib.deck import Deck
from pokerlib.video_poker import VideoPoker
from pokerlib.winners import showdown


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pokerlib", description="A poker course in notebooks.")
    commands = parser.add_subparsers(dest="command", required=True)
    seed_help = "the same seed deals the same cards"

    command = commands.add_parser("showdown", help="compare hands and name the winner")
    command.add_argument("hands", nargs="*", metavar="HAND", help='in quotes: "AS KD 10H 2C 3C"')
    command.add_argument("--tie-break", action="store_true", help="let ranks settle a tie")
    command.add_argument("--seed", type=int, metavar="N", help=seed_help)
    command.set_defaults(run=run_showdown)

    command = commands.add_parser("video-poker", help="play one round of the text game")
    command.add_argument("--seed", type=int, metavar="N", help=seed_help)
    command.add_argument("--deck", default="", metavar="CARDS", help='the top cards: "4S 8D"')
    command.set_defaults(run=run_video_poker)

    command = commands.add_parser(
        "lab",
        help="lay out the lessons and open JupyterLab",
        epilog="Other options, such as --no-browser or --port=9000, are passed to JupyterLab.",
    )
    command.add_argument("folder", nargs="?", default=".", type=Path, metavar="DIR")
    command.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    command.add_argument("--solutions", action="store_true", help="add the solutions as well")
    command.set_defaults(run=run_lab)

    command = commands.add_parser("check", help="mark one project or notebook as grade would")
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=run_check)

    command = commands.add_parser("grade", help="grade a folder or a zip of handed-in work")
    command.add_argument("folder", type=Path, metavar="DIR_OR_ZIP")
    command.add_argument("--out", required=True, type=Path, metavar="FILE.csv")
    command.add_argument("--gradebook", type=Path, metavar="EXPORT.csv", help="fill a copy of this")
    command.add_argument("--column", metavar="NAME", help="the gradebook's column to fill")
    command.add_argument("--jobs", type=int, metavar="N", help="submissions to run at once")
    command.add_argument(
        "--timeout", type=int, default=30, metavar="SECONDS", help="for one statement"
    )
    command.set_defaults(run=run_grade)

    command = commands.add_parser("gradescope", help="build a Gradescope autograder")
    command.add_argument("lesson", metavar="LESSON_OR_PROJECT", help="such as 2b or video_poker")
    command.add_argument("--out", required=True, type=Path, metavar="FILE.zip")
    command.set_defaults(run=run_gradescope)

    for name in ("lab", "check", "grade", "gradescope"):
        own = "your own choice of exercises and points"
        commands.choices[name].add_argument("--course", type=Path, metavar="FILE.toml", help=own)
    return parser


def run_showdown(options: argparse.Namespace) -> None:
    deck = Deck(options.seed)
    hands = options.hands or [deck.deal(5), deck.deal(5)]
    if all(len(hand) <= 3 for hand in hands):
        raise ValueError('Put each hand of five cards in quotes: "AS KD 10H 2C 3C".')
    print(showdown(*hands, tie_break=options.tie_break))


def run_video_poker(options: argparse.Namespace) -> None:
    console.play(VideoPoker(deck=Deck.stacked(options.deck, options.seed)), ask)


def ask(prompt: str) -> str:
    """input(), with lines that come from a file shown as if they had been typed."""
    if sys.stdin is None:
        raise EOFError
    line = input(prompt)
    if not sys.stdin.isatty():
        print(line)
    return line


def run_lab(options: argparse.Namespace) -> None:
    if options.course:
        from classroom.handing_out import lay_out

        added = lay_out(options.folder, options.course)
    else:
        added = lab.copy_missing(lab.LESSONS, options.folder)
    if options.solutions:
        source, copies = lab.LESSONS / "solutions", options.folder / "solutions"
        added += lab.copy_missing(source, copies, Path.read_bytes)  # To be read, outputs and all.
    print(f"The lessons are in {options.folder.resolve()} ({len(added)} added).", flush=True)
    if not options.copy_only:
        lab.open_lab(options.folder, options.others)


def run_check(options: argparse.Namespace) -> int:
    from pokerlib.grading import check_file

    if sys.stderr.isatty():
        print(f"Marking {options.file}. A slow answer can take a few minutes.", file=sys.stderr)
    marks = check_file(options.file, course=options.course)
    print(marks)
    return 0 if marks.are_full else 1


def run_grade(options: argparse.Namespace) -> None:
    from pokerlib.grading import grade_folder

    named = {
        name: vars(options)[name] for name in ("jobs", "timeout", "gradebook", "column", "course")
    }
    print(grade_folder(options.folder, options.out, **named))


def run_gradescope(options: argparse.Namespace) -> None:
    from classroom.grading.gradescope import build

    print(build(options.lesson, options.out, options.course))


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal knows every character.
    parser = make_parser()
    options, others = parser.parse_known_args(arguments)
    options.others = others
    if others and (options.command != "lab" or options.copy_only):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        return options.run(options) or 0
    except (ValueError, OSError) as error:
        print(f"pokerlib: {error}", file=sys.stderr)
        return 2
    except EOFError:
        print("\nThe input ended before the round did.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
