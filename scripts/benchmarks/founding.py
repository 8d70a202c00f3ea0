"""MatchNim and Flip past what can be listed."""

import subprocess
from pathlib import Path

from .measure import grundy, once, seconds, table

COMMANDS = [
    "table matchnim --piles 9 --max 1000 --exceptions -o exceptions.csv",
    "count matchnim --piles 9 --max 1000",
    "solve matchnim 1000 1000 1000 1000 1000 1000 1000 1000 1000",
    "solve matchnim 1000 1000 1000 1000 1000 1000 1000 1000 1000 --outcomes",
    "solve matchnim 1e18 1e18 1e18 1e18 1e18 1e18 1e18 1e18 1e18",
    "solve matchnim 7 7 6 6 5 5 4 3 2",
    "count matchnim --piles 16 --min 1 --max 16 --outcomes",
    "count matchnim --piles 18 --min 1 --max 18 --outcomes",
    "count flip --length 10000",
    "count flip:3 --length 1000",
]


PROVED_PILES = [5, 6, 7, 8, 9]


def run(folder: Path) -> list[str]:
    runs = {command: once(grundy(command), folder) for command in COMMANDS}
    for piles in PROVED_PILES:
        fit = grundy(f"families matchnim --piles {piles} --max 1000 --exceptions --fit 500")
        (folder / f"families-{piles}.csv").write_bytes(subprocess.check_output(fit))
        command = f"prove matchnim --families families-{piles}.csv --piles {piles}"
        runs[command] = once(grundy(command), folder)
    return [
        "# MatchNim and Flip at scale",
        "One run of each, from a cold start, on all cores. Memory is the peak resident size."
        " It cannot read below that of the Python process that starts the command, so equal figures are upper bounds.",
        table(
            "command | time | memory",
            ([f"`{command}`", seconds(run), f"{run.megabytes:.0f} MB"] for command, run in runs.items()),
        ),
    ]
