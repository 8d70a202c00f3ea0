"""Checks the b-files of reports/open-questions against the published terms, and by methods of its own.

Usage: second_methods.py
"""

import csv
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, permutations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[1]
Terms = dict[int, int]

SIZES = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]
# A position of the Zeckendorf game is one number, with this many bits for the count of each size.
COUNT_BITS = 9
# The b-file says that no start up to this one loses, but for its terms.
LAST_START = 140
VERTICES = 5
# A placement of pebbles is one number too, with this many bits for each vertex.
VERTEX_BITS = 8


def zeckendorf_losing(last_start: int) -> list[int]:
    """A depth-first search for outcomes, which stops at the first winning move."""
    one = [1 << (COUNT_BITS * place) for place in range(len(SIZES))]
    any_of = [unit * ((1 << COUNT_BITS) - 1) for unit in one]
    # Each move needs two sizes, which may be the same, and adds a number to the position.
    moves = [(any_of[1], any_of[1], 2 * one[0] - one[1]), (any_of[0], any_of[2], 2 * one[1] - one[0] - one[2])]
    moves += [(any_of[i], any_of[i], one[i - 1] + one[i - 2] - one[i]) for i in range(2, len(SIZES))]
    moves += [(any_of[i], any_of[i - 3], 2 * one[i - 1] - one[i] - one[i - 3]) for i in range(3, len(SIZES))]

    @cache
    def loses(position: int) -> bool:
        return not any(position & a and position & b and loses(position + change) for a, b, change in moves)

    def start(n: int) -> int:
        place = max(place for place, size in enumerate(SIZES) if size <= n)
        return one[place] + (start(n - SIZES[place]) if n > SIZES[place] else 0)

    losing = []
    for n in range(2, last_start + 1):
        loses.cache_clear()
        if loses(start(n)):
            losing.append(n)
    return losing


def sym(last: int) -> list[int]:
    """The options with one first coin are an affine space under xor, which is made from its generators."""
    values: list[int] = []
    for n in range(last + 1):
        options = {0}
        for first in range(n):
            space = {values[first]}
            for coin in range(first + 1, (first + n) // 2 + 1):
                mirror = first + n - coin
                generator = values[coin] if coin == mirror else values[coin] ^ values[mirror]
                space |= {value ^ generator for value in space}
            options |= space
        values.append(next(value for value in count() if value not in options))
    return values


def lctr_losing(last: int) -> list[int]:
    """Builds diagrams from the bottom row up, and keeps of each only which cells of its top row lose."""
    by_total: list[Counter[tuple[bool, ...]]] = [Counter() for _ in range(last + 1)]
    by_total[0][()] = 1
    for total, diagrams in enumerate(by_total):
        for below, ways in diagrams.items():
            for length in range(max(len(below), 1), last - total + 1):
                # Past the end of a row the diagram is empty, and that loses.
                row = [True]
                for column in reversed(range(length)):
                    row.append(not row[-1] and column < len(below) and not below[column])
                by_total[total + length][tuple(reversed(row[1:]))] += ways
    return [sum(ways for top, ways in diagrams.items() if top[0]) for diagrams in by_total[1:]]


def packed(placements: NDArray[np.int64]) -> NDArray[np.int64]:
    codes: NDArray[np.int64] = np.sort(placements, axis=1) @ (1 << (VERTEX_BITS * np.arange(VERTICES)))
    return codes


def placements_by_total() -> Iterator[NDArray[np.int64]]:
    """Every placement of 0, 1, 2, … pebbles, with its piles ascending."""
    placements = np.zeros((1, VERTICES), dtype=np.int64)
    while True:
        yield placements
        codes = np.unique(np.concatenate([packed(placements + pebble) for pebble in np.eye(VERTICES, dtype=np.int64)]))
        placements = (codes[:, None] >> (VERTEX_BITS * np.arange(VERTICES))) & ((1 << VERTEX_BITS) - 1)


def pebbling(steps: range) -> list[int]:
    """Goes backward: a placement wins if it comes from a losing one with a pebble less, by undoing a move."""
    losing = {k: np.zeros((0, VERTICES), dtype=np.int64) for k in steps}
    first_totals = {}
    for total, placements in enumerate(placements_by_total()):
        codes = packed(placements)
        for k, before in list(losing.items()):
            winning = []
            for source, target in permutations(range(VERTICES), 2):
                undone = before[before[:, target] >= k]
                undone[:, source] += k + 1
                undone[:, target] -= k
                winning.append(packed(undone))
            losing[k] = placements[~np.isin(codes, np.concatenate(winning))]
            if len(losing[k]) == 0:
                first_totals[k] = total
                del losing[k]
        if not losing:
            break
    return [first_totals[k] for k in steps]


METHODS: dict[str, Callable[[Terms], list[int]]] = {
    "A389618": lambda _terms: zeckendorf_losing(LAST_START),
    "A006016": lambda terms: sym(max(terms)),
    "A373457": lambda terms: lctr_losing(max(terms)),
    "A346197": lambda terms: pebbling(range(1, max(terms) + 1)),
}


def b_file(sequence: str) -> Terms:
    lines = (ROOT / "reports" / "open-questions" / f"b{sequence[1:]}.txt").read_text().splitlines()
    return {int(index): int(term) for index, term in map(str.split, lines)}


def published(sequence: str) -> Terms:
    with (ROOT / "data" / "published" / "open-sequences.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["oeis"] == sequence]
    return {n: int(term) for row in rows for n, term in enumerate(row["terms"].split(), int(row["first_index"]))}


def main() -> None:
    sys.setrecursionlimit(10_000)
    for sequence, method in METHODS.items():
        terms = b_file(sequence)
        known = published(sequence)
        if not known or not known.items() <= terms.items():
            sys.exit(f"{sequence} differs from the published terms")
        if method(terms) != list(terms.values()):
            sys.exit(f"{sequence} differs from the second method")
        print(f"{sequence}: all agree, and {max(terms) - max(known)} terms are past the published ones")


if __name__ == "__main__":
    main()
