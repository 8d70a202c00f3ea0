"""Writes reports/graphs.md: how far each family gets in ten minutes, beside the published values.

Usage: reach.py GRUNDY [SECONDS]
"""

import csv
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SECONDS = 600
# No family gets this far.
LAST_SIZE = 100
# Each takes one thread and up to 4 GiB.
FAMILIES_AT_ONCE = 2


@dataclass(frozen=True)
class Family:
    game: str
    graph: str
    """With {n} for its size."""
    first: int
    published_game: str
    published_graph: str

    def published(self) -> dict[int, str]:
        with (ROOT / "data" / "published" / "board-values.csv").open(encoding="utf-8") as file:
            values = {
                row["instance"]: row["value"] for row in csv.DictReader(file) if row["game"] == self.published_game
            }
        found = {n: values.get(self.published_graph.format(n=n), "") for n in range(self.first, LAST_SIZE)}
        return {n: value for n, value in found.items() if value.isdigit()}


FAMILIES = [
    *(Family("cram", f"grid:{rows}x{{n}}", rows, "cram", f"{rows}x{{n}}") for rows in [3, 4, 5, 7]),
    Family("node-kayles", "grid:3x{n}", 1, "node-kayles-grid", "3x{n}"),
    Family("node-kayles", "petersen:{n},2", 5, "node-kayles-petersen", "GP({n},2)"),
    Family("node-kayles", "queens:{n}", 1, "queens", "{n}x{n}"),
]


def reach(program: str, family: Family, seconds: int) -> dict[int, str]:
    """The values that one solver finds, size after size, until it has had so much of a processor."""
    command = [program, "solve", family.game, "--batch", "-", "--threads", "1", "--force"]
    values = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as child:
        assert child.stdin and child.stdout
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (seconds, seconds))
        for n in range(family.first, LAST_SIZE):
            print(family.graph.format(n=n), file=child.stdin)
            if n == family.first:
                child.stdout.readline()
            if not (answer := child.stdout.readline()):
                break
            values[n] = answer.strip().split(",")[-1]
    return values


def row(family: Family, ours: dict[int, str]) -> str:
    published = family.published()
    if wrong := [n for n in ours if published.get(n, ours[n]) != ours[n]]:
        sys.exit(f"{family.game} on {family.graph} differs from the published values at {wrong}: {ours}")
    values = " ".join(value if n in published else f"**{value}**" for n, value in ours.items())
    name = f"`{family.game}` on `{family.graph.format(n='N')}`"
    listed = f"from {family.first}: {values}" if ours else ""
    return f"| {name} | {max(ours, default='none')} | {max(published)} | {listed} |"


def main(program: str, seconds: int) -> None:
    with ThreadPoolExecutor(FAMILIES_AT_ONCE) as pool:
        reached = list(pool.map(lambda family: reach(program, family, seconds), FAMILIES))
    rows = "\n".join(map(row, FAMILIES, reached))
    page = f"""# How far the games on graphs get

Made by `scripts/findings`. Each family has {seconds} s of one core and 4 GiB, and goes from size to size with one
memo. The values are computed exactly, and prove nothing about larger sizes.

| family | our largest N | published largest N | Grundy values |
|---|---|---|---|
{rows}

Every value that [the published table](../data/published/board-values.csv) has agrees with it, and that file gives each
source. Those in bold are not in it. Our copies of the sources may be out of date, so we do not claim that they are new.
A board of Cram with two even sides takes no search, since the second player can mirror each move.
"""
    (ROOT / "reports" / "graphs.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else SECONDS)
