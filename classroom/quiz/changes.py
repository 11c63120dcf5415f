"""Small changes to a listing. Each replaces one word or sign, so the layout stays the student's."""

import ast
import io
import keyword
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from classroom.diagnosis.expression_edits import ALIKE

INSTEAD = {
    "<": ["<=", ">"],
    "<=": ["<"],
    ">": [">=", "<"],
    ">=": [">", "=="],
    "==": ["!=", ">="],
    "!=": ["=="],
    "+": ["-"],
    "-": ["+"],
    "+=": ["=", "-="],
    "-=": ["+="],
    "and": ["or"],
    "or": ["and"],
    "True": ["False"],
    "False": ["True"],
    "sorted": ["list"],
    "break": ["continue"],
    "continue": ["break"],
    "values": ["keys"],
} | {word: [each for each in row if each != word] for row in ALIKE[:3] for word in row}


class Changed(NamedTuple):
    line: int
    code: str
    word: str  # the new one


def changes(code: str, lines: range, more: Mapping[str, Sequence[str]]) -> Iterator[Changed]:
    """`more` has other words that could be mistaken for each, such as a function's parameters."""
    rows = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        (line, start), (_, end), word = token.start, token.end, token.string
        if line not in lines or token.line.lstrip().startswith(("def ", "class ", "raise ")):
            continue
        if word.isdecimal():
            others = [str(number) for number in (int(word) - 1, int(word) + 1) if number >= 0]
        else:
            others = [
                *INSTEAD.get(word, ()),
                *(() if keyword.iskeyword(word) else more.get(word, ())),
            ]
        for other in others:
            row = rows[line - 1][:start] + other + rows[line - 1][end:]
            yield Changed(line, "\n".join([*rows[: line - 1], row, *rows[line:]]), other)


def is_plain_to_see(changed: Changed, result: str) -> bool:
    """With no reading: the wrong result is the new number itself, or a line now says `a - a`."""
    sides = [
        (node.left, node.right if isinstance(node, ast.BinOp) else node.comparators[0])
        for node in ast.walk(ast.parse(changed.code))
        if isinstance(node, ast.BinOp | ast.Compare) and node.lineno == changed.line
    ]
    has_twins = any(ast.dump(left) == ast.dump(right) for left, right in sides)
    return has_twins or (changed.word.isdecimal() and result == f"give {changed.word}")
