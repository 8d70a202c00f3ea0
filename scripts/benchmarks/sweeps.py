"""Sweeps against ogsolve in a loop, on two threads, and with a million games."""

import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

from . import peer
from .measure import Run, grundy, once, race, ratio, seconds, table

OCTAL = "'octal:0.???' --max 20000"
MILLION = "'subtraction:{1..72 choose 4}' --max 10000"


def run(folder: Path) -> list[str]:
    program = peer.install("ogsolve")

    def sweep(arguments: str) -> Run:
        shutil.rmtree(folder / "sweep", ignore_errors=True)
        return once(grundy(f"sweep {arguments} -o sweep"), folder)

    def loop(method: str, step: int) -> Run:
        started = time.perf_counter()
        for code in range(0, 512, step):
            subprocess.run([program, f"0.{code:03o}", "-n", "20000", "-m", method], capture_output=True, check=True)
        return Run(time.perf_counter() - started, 0, "")

    million = sweep(MILLION)
    files = len(list((folder / "sweep").iterdir()))
    method = min(peer.METHODS, key=lambda method: loop(method, 29).seconds)
    one, two = race(3, partial(sweep, f"{OCTAL} --threads 1"), partial(sweep, f"{OCTAL} --threads 2"))
    theirs = loop(method, 1)
    return [
        "# Sweeps",
        f"## `sweep {OCTAL}`",
        "grundy's times are the best of three. ogsolve 0.0.7, built for the native processor, is run once for each "
        "code, with the method that is fastest on every 29th code. grundy stops at a proved period and solves shifted "
        "codes once; ogsolve is asked for all 20,000 heaps of each code.",
        table(
            f"ogsolve ({method}) | one thread | ratio | two threads | one / two",
            [[seconds(theirs), seconds(one), ratio(theirs, one), seconds(two), ratio(one, two)]],
        ),
        f"## `sweep {MILLION}`",
        f"1,028,790 games take {seconds(million)} and {million.megabytes:.0f} MB, and leave {files} files.",
    ]
