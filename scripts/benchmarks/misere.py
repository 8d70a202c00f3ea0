"""Misère quotients, against the orders that MisereSolver gives."""

import csv
import json
from pathlib import Path

from .measure import ROOT, grundy, once, seconds, table

WHOLE_KEYS = ["order", "p_portion", "preperiod", "period"]
SLOWEST_SHOWN = 3
PARTIAL = 3


def published() -> list[dict[str, str]]:
    with (ROOT / "data" / "published" / "misere-quotients.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def whole(folder: Path) -> list[str]:
    runs = {}
    for row in published():
        if not row["up_to_heap"]:
            run = once(grundy(f"quotient {row['game']} --threads 1 --json"), folder)
            found = json.loads(run.output)
            if any(found[key] != int(row[key]) for key in WHOLE_KEYS):
                raise ValueError(f"the quotient of {row['game']} is not the published one")
            runs[row["game"]] = run
    slowest = sorted(runs, key=lambda game: -runs[game].seconds)[:SLOWEST_SHOWN]
    return [
        f"All {len(runs)} whole quotients of `data/published/misere-quotients.csv` agree. The slowest:",
        table(
            "game | time | memory", ([game, seconds(runs[game]), f"{runs[game].megabytes:.0f} MB"] for game in slowest)
        ),
    ]


def partial(folder: Path) -> list[str]:
    last_rows = {row["game"]: row for row in published() if row["up_to_heap"]}
    lines = []
    for game, row in last_rows.items():
        run = once(grundy(f"quotient {game} --max {row['up_to_heap']} --threads 1 --json"), folder, [PARTIAL])
        found = json.loads(run.output)
        if (found["computed"], found["order"]) != (int(row["up_to_heap"]), int(row["order"])):
            raise ValueError(f"the partial quotient of {game} is not the published one")
        lines.append([game, found["computed"], found["order"], seconds(run), f"{run.megabytes:.0f} MB"])
    return [
        "So do the partial ones, each up to its last heap there. MisereSolver is not run here. On another machine "
        "it took 8 s for 0.644, and 18 s for 0.07.",
        table("game | heaps | order | time | memory", lines),
    ]


def run(folder: Path) -> list[str]:
    return [
        "# Misère quotients",
        "Each is one run on one thread, with its verification.",
        *whole(folder),
        *partial(folder),
    ]
