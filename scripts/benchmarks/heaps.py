"""One-heap games against ogsolve, and two threads against one."""

import json
import struct
import zlib
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from . import peer
from .measure import Run, grundy, once, race, ratio, seconds, table

SPARSE = {
    "0.6": 300_000,
    "0.37": 200_000,
    "0.16": 2_000_000,
    "0.56": 2_000_000,
    "0.127": 600_000,
    "0.376": 100_000,
    "0.354": 1_000_000,
    "0.106": 3_000_000,
    "0.104": 3_000_000,
    "0.161": 400_000,
    "0.644": 2_000_000,
    "0.14": 200_000,
}
DENSE = {"0.007": 70_000, "0.04": 70_000, "0.06": 70_000, "0.004": 70_000, "0.76": 50_000, "0.164": 50_000}


def run(folder: Path) -> list[str]:
    program = peer.install("ogsolve")

    def ours(code: str, last: int, flags: str = "--threads 1") -> Run:
        return once(grundy(f"period {code} --max {last} --exhaust --json {flags}"), folder, [0, 3])

    blocks = [
        "# One-heap games against ogsolve 0.0.7",
        "`grundy period CODE --max N --exhaust --threads 1`, as `cargo install` builds it, against ogsolve's fastest "
        "method for each game, built for the native processor. Times are of whole commands, the best of three taken "
        "in turns. All values of the two agree. `portable` is the path without AVX2 or AVX-512.",
    ]
    for kind, games in [("Sparse", SPARSE), ("Dense", DENSE)]:
        rows, ratios = [], []
        for code, last in games.items():
            method = peer.best_method(program, code, last)
            rival = partial(once, [program, code, "-n", str(last), "-m", method], folder)
            fast, theirs, portable = race(
                3, partial(ours, code, last), rival, partial(ours, code, last, "--threads 1 --method portable")
            )
            values = peer.values(program, code, last, method, folder)
            checksum = f"crc32:{zlib.crc32(struct.pack(f'<{len(values)}I', *values)):08x}"
            assert {json.loads(own.output)["checksum"] for own in (fast, portable)} == {checksum}, (
                f"{code}: the values differ"
            )
            ratios.append(theirs.seconds / fast.seconds)
            rows.append(
                [
                    code,
                    f"{last:,}",
                    f"{seconds(theirs)} ({method})",
                    seconds(fast),
                    ratio(theirs, fast),
                    ratio(theirs, portable),
                ]
            )
        blocks += [
            f"## {kind} games: geometric mean {geometric_mean(ratios):.1f}×",
            table("code | N | ogsolve | grundy | ratio | portable", rows),
        ]

    rows = []
    for code, last in [("0.6", SPARSE["0.6"]), ("0.007", DENSE["0.007"])]:
        pairs = [(ours(code, last), ours(code, last, "--threads 2")) for _ in range(11)]
        assert len({own.output for pair in pairs for own in pair}) == 1, f"{code}: the threads disagree"
        pairs.sort(key=lambda pair: pair[0].seconds / pair[1].seconds)
        one, two = pairs[len(pairs) // 2]
        rows.append(
            [
                code,
                f"{last:,}",
                seconds(one),
                seconds(two),
                ratio(one, two),
                f"{ratio(*pairs[0])} to {ratio(*pairs[-1])}",
            ]
        )
    return [
        *blocks,
        "## Two threads against one",
        "The median of eleven pairs of runs. On a shared machine one core is often quiet while two seldom are, so best "
        "times would not be comparable.",
        table("code | N | one | two | ratio | range", rows),
    ]
