"""Prints the atlas's page of misère quotients. Fails if one is not as published."""

import csv
import sys
from collections import defaultdict
from pathlib import Path

KEYS = ["order", "p_portion", "preperiod", "period"]


def read(path: str) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def print_table(header: str, rows: list[dict[str, str]], keys: list[str]) -> None:
    """Codes with the same numbers share a line, though their quotients may differ."""
    codes = defaultdict(list)
    for row in rows:
        codes[tuple(int(row[key]) for key in keys)].append(row["game"].removeprefix("misere:octal:"))
    print(f"| {header} | codes |\n" + "|---" * (len(keys) + 1) + "|")
    for numbers in sorted(codes):
        print("".join(f"| {number:,} " for number in numbers) + f"| {' '.join(codes[numbers])} |")


def main(summary_path: str, published_path: str) -> None:
    games = {row["game"].removeprefix("misere:"): row for row in read(summary_path)}
    published = [row for row in read(published_path) if row["game"] in games and not row["up_to_heap"]]
    for theirs in published:
        if any(games[theirs["game"]][key] != theirs[key] for key in KEYS):
            sys.exit(f"{theirs['game']} disagrees with the published quotient")
    solved = [row for row in games.values() if row["status"] == "proved"]
    partial = [row for row in games.values() if row["status"] != "proved"]
    print(f"""# Misère quotients of the octal games 0.xyz and 4.xyz

Rebuilt by `scripts/atlas-misere`, within the limits of [its manifest](../../data/sweeps/misere-atlas.toml).
[misere.csv](misere.csv) has every game, and `grundy quotient CODE` prints one in full.

Of the {len(games):,} codes, {len(solved)} have a **proved** quotient. All {len(published)} that are in
`data/published/misere-quotients.csv` agree. The quotients of the other {len(partial)} are proved up to some heap.

## Solved
""")
    print_table("order | losing elements | preperiod | period", solved, KEYS)
    print("\n## Solved up to a heap\n")
    print_table("heap | order", partial, ["computed", "order"])


main(*sys.argv[1:])
