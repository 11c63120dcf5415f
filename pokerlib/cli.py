"""The `pokerlib` command."""

import argparse
import sys

import classroom.cli
from pokerlib import console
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

    classroom.cli.add_commands(commands, "pokerlib.lessons.checks", "pokerlib")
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


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        return classroom.cli.run(make_parser(), arguments)
    except EOFError:
        print("\nThe input ended before the round did.", file=sys.stderr)
        return 1
