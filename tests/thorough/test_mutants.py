"""The checks, tested as lesson 7 tests a student's. Run with -s to see the counts."""

from pathlib import Path

import pytest
from mutants import SOURCES, sweep

RIGHT = Path(__file__).with_name("right_mutants.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("source", SOURCES)
def test_every_mutant_that_passes_is_known_to_be_right(source):
    made, survivors = sweep(source)
    print(f"{source}: {made} mutants, of which {len(survivors)} pass")
    assert made > 20
    known = {line for line in RIGHT if line.startswith(f"{source} ")}
    assert {f"{source} {name}".rstrip() for name in survivors} == known
