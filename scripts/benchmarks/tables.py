"""Tables against dd, checks against tables, and the methods against each other."""

import csv
import filecmp
import random
from functools import partial
from pathlib import Path

from .measure import Run, grundy, once, race, ratio, seconds, table

LARGE = "matchnim --piles 6 --max 42"
READ = "matchnim --piles 4 --max 100"
SPACES = [LARGE, "flip --length 24", "matchnim --piles 9 --max 20", "matchnim --piles 12 --max 10"]


def run(folder: Path) -> list[str]:
    def write(space: str, name: str = "table.csv") -> Run:
        (folder / name).unlink(missing_ok=True)
        return once(grundy(f"table {space} -o {name}"), folder)

    def copy() -> Run:
        (folder / "copy.csv").unlink(missing_ok=True)
        return once(["dd", "if=table.csv", "of=copy.csv", "bs=1M", "conv=fsync", "status=none"], folder)

    speeds = []
    for space in SPACES:
        ours, dd = race(7, partial(write, space), copy)
        size = (folder / "table.csv").stat().st_size / 1e6
        speeds.append(
            [f"`{space}`", f"{size:.0f} MB", seconds(ours), seconds(dd), ratio(ours, dd), f"{ours.megabytes:.0f} MB"]
        )

    methods = []
    for space, method in [
        ("matchnim --piles 6 --max 16", "plain"),
        ("flip --length 20", "plain"),
        ("matchnim --piles 9 --max 14", "bitset"),
        ("matchnim --piles 12 --max 10", "exceptions"),
    ]:
        ours, other = race(2, partial(write, space), partial(write, f"{space} --method {method}", "other.csv"))
        assert filecmp.cmp(folder / "table.csv", folder / "other.csv", shallow=False), f"{space}: {method} differs"
        methods.append([f"`{space}`", seconds(ours), method, seconds(other), ratio(other, ours)])

    written, checked = race(
        5, partial(write, LARGE), partial(once, grundy(f"check {LARGE} 'g == sum(p)'"), folder, [1])
    )
    generator = random.Random(1)
    with (folder / "string").open("wb") as file:
        for _ in range(100):
            file.write(generator.randbytes(10**6).translate(b"+-" * 128))
    [string] = race(3, partial(once, grundy("solve flip --file string"), folder))
    return [
        "# Tables and checks",
        "Each time is the best of several runs, taken in turns. Memory is the peak resident size, "
        "which cannot read below that of the Python process that starts the command.",
        "## Writing a table, against `dd bs=1M conv=fsync` copying it",
        table("space | file | table | dd | table / dd | memory", speeds),
        "## The chosen method against another, with equal files",
        table("space | auto | other method | its time | other / auto", methods),
        "## Checking and solving",
        f"`check {LARGE} 'g == sum(p)'` takes {seconds(checked)}, {ratio(checked, written)} the time of `table`.",
        f"`solve flip --file` on 10^8 random characters takes {seconds(string)} and {string.megabytes:.0f} MB.",
        "## Reading",
        reading(folder),
    ]


def reading(folder: Path) -> str:
    """The same rows, as they are written and with every cell in quotes."""
    once(grundy(f"table {READ} -o written.csv"), folder)
    # Without its side file, so that neither has a checksum to test.
    plain = (folder / "written.csv").rename(folder / "plain.csv")
    with plain.open(newline="") as source, (folder / "quoted.csv").open("w", newline="") as quoted:
        csv.writer(quoted, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(csv.reader(source))

    def count(name: str) -> Run:
        return once(grundy(f"count --table {name}"), folder)

    bare, in_quotes = race(5, partial(count, "plain.csv"), partial(count, "quoted.csv"))
    return (
        f"`count --table` on the CSV of `{READ}` ({plain.stat().st_size / 1e6:.0f} MB) takes {seconds(bare)}. "
        f"With every cell in quotes it takes {seconds(in_quotes)}, which is {ratio(in_quotes, bare)} as long."
    )
