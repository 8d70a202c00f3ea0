"""Games on boards, graphs and partitions, with Cram beside igsolve."""

import re
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from . import peer
from .measure import Run, grundy, once, race, ratio, seconds, table

BOARDS = [(4, 9), (5, 7), (5, 8), (3, 15)]
GRAPHS = ["grid:3x20", "queens:11", "petersen:21,2"]
OWN_RULES = {
    "tile": "board\nmove place 1, 2\n",
    "edge": "graph\nmove choose u in vertices; choose v in neighbours(u); remove u, v\n",
}
# Its default table takes 8 GiB for 3x15, and longer to clear than the search takes.
PEER_OPTIONS = ["--tt", "hash-map"]


def value_in(run: Run, words: str) -> str:
    found = re.search(words + r"\D*(\d+)", run.output)
    return found[1] if found else sys.exit(f"no value in: {run.output}")


def cram(folder: Path) -> list[str]:
    igsolve = peer.install("igsolve")
    for name, text in OWN_RULES.items():
        (folder / f"{name}.game").write_text(text)
    lines, gains, speedups, costs = [], [], [], []
    for rows, columns in BOARDS:
        board = f"grid:{rows}x{columns}"
        theirs, ours, on_two, *own = race(
            3,
            partial(once, [igsolve, *PEER_OPTIONS, "cram", "-r", str(rows), "-c", str(columns)], folder),
            partial(once, grundy(f"solve cram {board} --threads 1"), folder),
            partial(once, grundy(f"solve cram {board} --threads 2"), folder),
            *(partial(once, grundy(f"solve {name}.game {board} --threads 1"), folder) for name in OWN_RULES),
        )
        values = {value_in(run, "Grundy value") for run in [ours, on_two, *own]} | {value_in(theirs, "[Nn]imber.*:")}
        if len(values) > 1:
            sys.exit(f"the values of {board} differ: {values}")
        slower = max(own, key=lambda run: run.seconds)
        lines.append(
            [
                f"{rows}x{columns}",
                seconds(theirs),
                seconds(ours),
                ratio(theirs, ours),
                ratio(ours, on_two),
                ratio(slower, ours),
            ]
        )
        gains.append(theirs.seconds / ours.seconds)
        speedups.append(ours.seconds / on_two.seconds)
        costs.append(slower.seconds / ours.seconds)
    lines.append(["geometric mean", "", "", *(f"{geometric_mean(column):.2f}×" for column in [gains, speedups, costs])])
    return [
        "## Cram",
        "Each time is the best of three, taken in turns, on one thread. igsolve 0.1.2 is built for this processor, "
        "and has its default method with `--tt hash-map`. Our time includes finding a winning move. A user's rule is "
        "the slower of two: one places a tile, and one chooses a vertex and a neighbour.",
        table("board | igsolve | grundy | igsolve / grundy | one thread / two | user's rule / `cram`", lines),
    ]


def run(folder: Path) -> list[str]:
    kayles = [
        [f"`{graph}`", seconds(once(grundy(f"solve node-kayles {graph} --threads 1"), folder))] for graph in GRAPHS
    ]
    crim = [
        once(grundy(line + " --threads 2"), folder)
        for line in ["count crim --sum 0..65", "table crim --sum 0..65 -o crim.csv"]
    ]
    return [
        "# Graphs, boards and partitions",
        *cram(folder),
        "## Node Kayles",
        table("graph | one thread", kayles),
        "## CRIM",
        "On all 14,320,697 partitions of 0 to 65, with two threads:",
        table(
            "command | time | memory",
            (
                [f"`{name}`", seconds(done), f"{done.megabytes:.0f} MB"]
                for name, done in zip(["count", "table"], crim, strict=True)
            ),
        ),
    ]
