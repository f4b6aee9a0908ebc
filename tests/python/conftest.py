"""These tests run against the installed package: see scripts/test-python."""

import itertools
import random
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def cases():
    return ROOT / "tests" / "cases"


@pytest.fixture
def shared():
    if not (ROOT.parent / "shared" / "levels").exists():
        pytest.skip("../shared is not beside the repository")
    return ROOT.parent / "shared"


@pytest.fixture
def room():
    return "#####\n#@  #\n# $ #\n#  .#\n#####"


@pytest.fixture
def endless():
    """32 boxes in an open hall: no search will ever prove its fewest moves."""
    inside = "\n\n".join(pair * 8 for pair in [" $"] * 4 + [" ."] * 4)
    rows = f"@\n{inside}\n".split("\n")
    return "\n".join(["#" * 19, *(f"#{row:17}#" for row in rows), "#" * 19])


@pytest.fixture
def crowded():
    """Makes a square hall with boxes and goals at random, and no two boxes side by side.

    One more box must leave its goal to let the player out, so that it takes a long search.
    """

    def hall(size, boxes):
        rows = [
            ["#", *("#" if row in (0, size - 1) else " ") * (size - 2), "#"] for row in range(size)
        ]
        chance = random.Random(1)
        for symbol, first in ("$", 2), (".", 3):
            places = list(itertools.product(range(first, size - 2, 2), repeat=2))
            for row, column in chance.sample(places, boxes):
                rows[row][column] = symbol
        rows[1][1], rows[1][2], rows[2][1] = "@*#"
        return "\n".join(map("".join, rows))

    return hall
