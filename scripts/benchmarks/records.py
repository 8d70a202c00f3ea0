"""Proves the longest published periods again."""

import csv
import json
from pathlib import Path

from .measure import ROOT, grundy, once, seconds, table

CODES = ["0.376", "0.354", "0.454", "0.054", "0.104"]
FLAGS = "--max 1e10"
DEEP = "period 0.106 --max 1e10"


def run(folder: Path) -> list[str]:
    with (ROOT / "data" / "published" / "octal-periods.csv").open() as file:
        published = {row["game"]: (int(row["preperiod"]), int(row["period"])) for row in csv.DictReader(file)}
    rows = []
    for code in CODES:
        proof = once(grundy(f"period {code} {FLAGS} --json"), folder)
        found = json.loads(proof.output)
        assert (found["preperiod"], found["period"]) == published[found["game"]], f"{code} differs: {found}"
        numbers = [f"{found[key]:,}" for key in ("preperiod", "period", "computed")]
        rows.append([code, *numbers, seconds(proof), f"{proof.megabytes:.0f} MB"])
    deep = once(grundy(DEEP), folder, [3])
    return [
        "# The longest periods, proved again",
        f"`grundy period CODE {FLAGS}`, one run each. Each result is proved by the Guy-Smith theorem, "
        "and equals the published one in `data/published/octal-periods.csv`. Memory is the peak resident size."
        " It cannot read below that of the Python process that starts the command, so equal figures are upper bounds.",
        table("code | preperiod | period | last heap needed | time | memory", rows),
        "[Two published periods](../../docs/methods/heap-values.md#the-longest-periods) take far longer. "
        f"On the way to one of them, `grundy {DEEP}` takes {seconds(deep)} and {deep.megabytes:.0f} MB.",
    ]
