"""Compares the atlas with the published periods, and prints its page. Fails on any disagreement."""

import csv
import json
import sys
from pathlib import Path

from benchmarks.measure import ROOT, table

Row = dict[str, str]

PUBLISHED = ROOT / "data" / "published"
# Proofs that need more heaps than this are listed.
LONG_PROOF = 100_000
PROVED_HEADER = "game | the same, shifted | preperiod | period | last heap needed | largest value"
OPEN_HEADER = "game | the same, shifted | taken to heap | largest value | rare heaps | the last | published"


def read(path: Path) -> dict[str, Row]:
    with path.open(encoding="utf-8") as file:
        return {row["game"]: row for row in csv.DictReader(file)}


def grouped(cell: str) -> str:
    return f"{int(cell):,}" if cell else ""


def code(row: Row) -> str:
    return row["game"].removeprefix("octal:")


def is_within_reach(ours: Row, theirs: Row) -> bool:
    """Whether the atlas has gone through the window that proves a published period."""
    window = 2 * (max(int(theirs["preperiod"]), 1) + int(theirs["period"])) + len(code(ours).split(".")[1]) - 1
    return ours["status"] == "proved" or window <= int(ours["computed"])


def compare(games: dict[str, Row], periods: dict[str, Row]) -> list[Row]:
    """Returns the published periods that the atlas has not reached."""
    beyond = []
    for game, theirs in periods.items():
        ours = games[game]
        if not is_within_reach(ours, theirs):
            beyond.append(theirs)
        elif ours["status"] != "proved" or any(ours[key] != theirs[key] for key in ("preperiod", "period")):
            sys.exit(f"{game} disagrees with the published period")
    return beyond


def published_about(row: Row, periods: dict[str, Row], depths: dict[str, Row]) -> str:
    if period := periods.get(row["game"]):
        return f"{code(row)} has period {grouped(period['period'])} from {grouped(period['preperiod'])}"
    if depth := depths.get(row["game"]):
        return f"{code(row)} to 2^{depth['log2_heaps']}"
    return ""


def main(folder: Path) -> None:
    games = read(folder / "summary.csv")
    work = json.loads((folder / "sweep.json").read_text(encoding="utf-8"))["study"]["jobs"][0]["budget"]["work"]
    periods = {game: row for game, row in read(PUBLISHED / "octal-periods.csv").items() if game in games}
    depths = read(PUBLISHED / "octal-depths.csv")
    beyond = compare(games, periods)

    def twins(leader: Row) -> list[Row]:
        return [row for row in games.values() if row["same_as"] == leader["game"]]

    def proved_row(row: Row) -> list[str]:
        numbers = [grouped(row[key]) for key in ("preperiod", "period", "computed", "max_value")]
        return [code(row), " ".join(map(code, twins(row))), *numbers]

    def open_row(row: Row) -> list[str]:
        numbers = [grouped(row[key]) for key in ("computed", "max_value", "rare_heaps", "last_rare")]
        known = [published_about(one, periods, depths) for one in [row, *twins(row)]]
        seen = f"period {grouped(row['period'])} observed" if row["period"] else ""
        return [code(row), " ".join(map(code, twins(row))), *numbers, "; ".join(filter(None, [seen, *known]))]

    leaders = [row for row in games.values() if not row["same_as"]]
    long_proofs = [row for row in leaders if row["status"] == "proved" and int(row["computed"]) > LONG_PROOF]
    unproved = [row for row in leaders if row["status"] != "proved"]
    proved = sum(row["status"] == "proved" for row in games.values())
    print(f"""# Atlas of the octal games 0.xyz and 4.xyz

Rebuilt by `scripts/atlas`, in about half an hour on two cores.
[summary.csv](summary.csv) has every game, and [atlas.html](atlas.html) has their charts.
[Misère play](misere.md) has a page of its own.

Each of the {len(games):,} codes was taken to a proved period, or as deep as {work:g} s of
[counted work](../../docs/sweeps.md#a-budget-of-work) allows. {proved} are **proved** periodic by the Guy-Smith theorem.
Of the {len(periods)} published periods of these codes (`data/published/octal-periods.csv`),
{len(periods) - len(beyond)} are proved here, and agree. Those of {" and ".join(map(code, beyond))} lie beyond
the budget; see [the longest periods](../../docs/methods/heap-values.md#the-longest-periods).

## Proved past heap {LONG_PROOF:,}

{table(PROVED_HEADER, map(proved_row, long_proofs))}

## Open within the budget

The other {len(games) - proved} codes are {len(unproved)} games, up to a shift of the heaps. The numbers are **checked**
up to the heap in the third column. A game with finitely many [rare heaps](../../docs/methods/heap-values.md) is
periodic, so those whose last lies far back are the likeliest to be solved. `data/published/octal-depths.csv` has the
sources of the published depths.

{table(OPEN_HEADER, map(open_row, unproved))}""")


main(Path(sys.argv[1]))
