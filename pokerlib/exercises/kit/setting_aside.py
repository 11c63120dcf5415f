"""Taking the statements that fail out of a student's tests, to see what the rest can do."""

import ast
import traceback
from collections.abc import Callable

from pokerlib.exercises import source
from pokerlib.exercises.attempt import NotYet
from pokerlib.exercises.source import Change, Piece
from pokerlib.exercises.work import Reach, Work


def set_aside(work: Work, name: str, trial: Callable[[], None]) -> int:
    """Turn statements into `pass` until the trial raises nothing, and return how many it took.

    Call this within a check, so that the bench puts the student's code back afterwards.
    """
    functions = [piece for piece in source.pieces(Reach(work, [name])) if piece.function]
    gone: dict[Piece, list[ast.stmt]] = {piece: [] for piece in functions}
    while True:
        try:
            trial()
            return sum(map(len, gone.values()))
        except NotYet:
            raise
        except Exception as error:
            to_blame = [
                (piece, node)
                for frame, line in traceback.walk_tb(error.__traceback__)
                for piece in functions
                if piece.holds(frame.f_code.co_filename, line)
                for node in ast.walk(piece.node)
                if isinstance(node, ast.stmt) and node is not piece.node
                if node.lineno <= line <= (node.end_lineno or 0) and node not in gone[piece]
            ]
            if not to_blame:
                raise
        piece, node = to_blame[-1]  # the innermost
        gone[piece].append(node)
        piece.install(piece.compiled(_as_pass(piece, gone[piece]), counted=(ast.While,)))


def _as_pass(piece: Piece, statements: list[ast.stmt]) -> list[Change]:
    return [
        (block, place, ast.copy_location(ast.Pass(), node))
        for parent in ast.walk(piece.node)
        for _, block in ast.iter_fields(parent)
        if isinstance(block, list)
        for place, node in enumerate(block)
        if node in statements
    ]
