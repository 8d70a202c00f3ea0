"""Compares the atlas with the published periods, and prints its page. Fails on any disagreement."""

import csv
import sys
from collections import Counter
from pathlib import Path


def read(path: str) -> dict[str, dict[str, str]]:
    with Path(path).open(encoding="utf-8") as file:
        return {row["game"]: row for row in csv.DictReader(file)}


def main(summary_path: str, published_path: str) -> None:
    games = read(summary_path)
    published = {game: row for game, row in read(published_path).items() if game in games}
    bound = max(int(row["computed"]) for row in games.values())
    agreed = 0
    for game, theirs in published.items():
        ours = games[game]
        window = 2 * (max(int(theirs["preperiod"]), 1) + int(theirs["period"])) + len(game.split(".")[1]) - 1
        if ours["status"] == "proved" or window <= bound:
            if [ours[key] for key in ("status", "preperiod", "period")] != [
                "proved",
                theirs["preperiod"],
                theirs["period"],
            ]:
                sys.exit(f"{game} disagrees with the published period")
            agreed += 1

    unproved = [row for row in games.values() if row["status"] != "proved"]
    leaders = [row for row in unproved if not row["same_as"]]
    counts = Counter(row["status"] for row in games.values())
    print(f"""# Atlas of the octal games 0.xyz and 4.xyz

Rebuilt by `scripts/atlas`. [summary.csv](summary.csv) has every game, and [atlas.html](atlas.html) has their charts.
[Misère play](misere.md) has a page of its own.

Each of the {len(games):,} codes was taken to a proved period or to heap {bound:,}. {counts["proved"]} are **proved**
periodic by the Guy-Smith theorem. All {agreed} published periods of these codes that can be proved within the bound
agree (`data/published/octal-periods.csv`); {len(published) - agreed} more lie beyond it.

## Open within the bound

The other {len(unproved)} codes are {len(leaders)} games, up to a shift of the heaps.

| game | the same, shifted | taken to heap | largest value | period seen | published preperiod, period |
|---|---|---|---|---|---|""")
    for row in leaders:
        twins = [twin["game"] for twin in unproved if twin["same_as"] == row["game"]]
        known = [published[game] for game in [row["game"], *twins] if game in published]
        cells = [
            row["game"],
            " ".join(twins),
            f"{int(row['computed']):,}",
            row["max_value"],
            f"{row['period']} (observed)" if row["period"] else "",
            "; ".join(f"{int(one['preperiod']):,}, {int(one['period']):,} ({one['game']})" for one in known),
        ]
        print("| " + " | ".join(cells).replace("octal:", "") + " |")


main(*sys.argv[1:])
