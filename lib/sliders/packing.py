"""A table's slots as differences, which compress far better. The player's table.js undoes this."""

import re
import zlib
from collections.abc import Sequence
from itertools import pairwise

COORDINATE = re.compile(r"(?<![\d.])((?:0|[1-9]\d{0,5})\.\d)(?!\d)", re.ASCII)


def _as_moves(contents: Sequence[str]) -> list[str]:
    """Write the nth coordinate of each piece as "~" and its tenths more than the last nth one."""
    last: list[int] = []
    moves = []
    for content in contents:
        parts = COORDINATE.split(content)
        tenths = [int(coordinate.replace(".", "")) for coordinate in parts[1::2]]
        last += [0] * (len(tenths) - len(last))
        parts[1::2] = [f"~{now - before}" for now, before in zip(tenths, last, strict=False)]
        last[: len(tenths)] = tenths
        moves.append("".join(parts))
    return moves


def _weight(contents: Sequence[str]) -> int:
    return len(zlib.compress("".join(contents).encode()))


def packed(contents: list[str], shown: Sequence[int]) -> tuple[list[str], list[int], bool]:
    """A slot's pieces, the steps from each state's piece to the next, and whether they are moves.

    Moves suit a shape that glides. Marks that come and go repeat exactly, and are left alone.
    """
    moves = _as_moves(contents)
    lighter = "~" not in "".join(contents) and _weight(moves) < _weight(contents)
    return moves if lighter else contents, [b - a for a, b in pairwise([0, *shown])], lighter
