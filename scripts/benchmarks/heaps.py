"""One-heap games against ogsolve and the first release, and two threads against one."""

import json
import struct
import subprocess
import zlib
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from . import peer
from .measure import GRUNDY, ROOT, Run, once, race, ratio, seconds, table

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
# A random draw of ten from the other games that are open at heap 100,000.
DRAWN_SPARSE = {"0.143": 800_000, "0.362": 1_600_000, "0.74": 200_000, "0.741": 200_000, "4.406": 6_400_000}
DRAWN_DENSE = {"0.024": 50_000, "0.206": 50_000, "0.371": 50_000, "0.606": 50_000, "4.006": 50_000}
THREADED = [("0.6", SPARSE["0.6"]), ("0.104", SPARSE["0.104"]), ("0.104", 100_000_000), ("0.007", DENSE["0.007"])]

RELEASE = "1950a8c"
ROUNDS = 5
PAIRS = 21


def build_release() -> str:
    """Builds it from this repository's history, once, and returns its path."""
    source = ROOT / "target" / "released" / "source"
    program = source.parent / "build" / "release" / "grundy"
    if not program.exists():
        source.mkdir(parents=True, exist_ok=True)
        files = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x"], cwd=source, input=files, check=True)
        build = ["cargo", "build", "--locked", "--release", "-p", "grundy", "--target-dir", "../build"]
        subprocess.run(build, cwd=source, check=True)
    return str(program)


def period(folder: Path, code: str, last: int, flags: str = "--threads 1", program: str = GRUNDY) -> Run:
    return once([program, "period", code, "--max", str(last), "--exhaust", "--json", *flags.split()], folder, [0, 3])


def checksum(run: Run) -> str:
    return str(json.loads(run.output)["checksum"])


def against_the_peer(folder: Path, kind: str, games: dict[str, int]) -> list[str]:
    program = peer.install("ogsolve")
    rows, ratios = [], []
    for code, last in games.items():
        method = peer.best_method(program, code, last)
        ours = partial(period, folder, code, last)
        rival = partial(once, [program, code, "-n", str(last), "-m", method], folder)
        fast, theirs, portable = race(ROUNDS, ours, rival, partial(ours, "--threads 1 --method portable"))
        values = peer.values(program, code, last, method, folder)
        expected = f"crc32:{zlib.crc32(struct.pack(f'<{len(values)}I', *values)):08x}"
        assert checksum(fast) == checksum(portable) == expected, f"{code}: the values differ"
        ratios.append(theirs.seconds / fast.seconds)
        times = [f"{seconds(theirs)} ({method})", seconds(fast)]
        rows.append([code, f"{last:,}", *times, ratio(theirs, fast), ratio(theirs, portable)])
    return [
        f"## {kind} games: geometric mean {geometric_mean(ratios):.1f}×",
        table("code | N | ogsolve | grundy | ratio | portable", rows),
    ]


def against_the_release(folder: Path, kind: str, games: dict[str, int]) -> list[str]:
    program = build_release()
    rows, ratios = [], []
    for code, last in games.items():
        ours = partial(period, folder, code, last)
        now, then = race(ROUNDS, ours, partial(ours, program=program))
        assert checksum(now) == checksum(then), f"{code}: the values differ"
        ratios.append(then.seconds / now.seconds)
        rows.append([code, f"{last:,}", seconds(then), seconds(now), ratio(then, now)])
    return [
        f"### {kind}: geometric mean {geometric_mean(ratios):.2f}×",
        table(f"code | N | {RELEASE} | grundy | ratio", rows),
    ]


def two_threads_against_one(folder: Path, code: str, last: int) -> list[str]:
    pairs = [(period(folder, code, last), period(folder, code, last, "--threads 2")) for _ in range(PAIRS)]
    assert len({own.output for pair in pairs for own in pair}) == 1, f"{code}: the threads disagree"
    pairs.sort(key=lambda pair: pair[0].seconds / pair[1].seconds)
    one, two = pairs[PAIRS // 2]
    spread = f"{ratio(*pairs[0])} to {ratio(*pairs[-1])}"
    return [code, f"{last:,}", seconds(one), seconds(two), ratio(one, two), spread]


def run(folder: Path) -> list[str]:
    threaded = [two_threads_against_one(folder, code, last) for code, last in THREADED]
    return [
        "# One-heap games against ogsolve 0.0.7",
        "`grundy period CODE --max N --exhaust --threads 1`, as `cargo install` builds it, against ogsolve's fastest "
        f"method for each game, built for the native processor. Times are of whole commands, the best of {ROUNDS} "
        "taken in turns. All values of the two agree. `portable` is the path without AVX2 or AVX-512.",
        *against_the_peer(folder, "Sparse", SPARSE),
        *against_the_peer(folder, "Dense", DENSE),
        f"## Other games against release {RELEASE}",
        "Ten codes drawn at random from those that are open at heap 100,000, timed in the same way. They show whether "
        "a gain is only on the games above. All values agree.",
        *against_the_release(folder, "Sparse", DRAWN_SPARSE),
        *against_the_release(folder, "Dense", DRAWN_DENSE),
        "## Two threads against one",
        f"The median of {PAIRS} pairs of runs. On a shared machine one core is often quiet while two seldom are, so "
        "best times would not be comparable.",
        table("code | N | one | two | ratio | range", threaded),
    ]
