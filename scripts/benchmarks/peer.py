"""The peers, ogsolve and igsolve. They are copyleft, so they are only ever run as programs."""

import os
import re
import subprocess
import time
from pathlib import Path

from .measure import ROOT

VERSIONS = {"ogsolve": "0.0.7", "igsolve": "0.1.2"}
METHODS = ["rc2", "rc", "rc2s", "rcs", "naive"]


def install(name: str) -> str:
    """Builds one for this processor, once, and returns its path."""
    root = ROOT / "target" / "peer"
    program = root / "bin" / name
    if not program.exists():
        environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
        subprocess.run(
            ["cargo", "install", name, "--version", VERSIONS[name], "--root", str(root)], env=environment, check=True
        )
    return str(program)


def best_method(program: str, code: str, last: int) -> str:
    best, best_seconds = METHODS[0], 30.0
    for method in METHODS:
        started = time.perf_counter()
        try:
            subprocess.run(
                [program, code, "-n", str(last), "-m", method], capture_output=True, timeout=best_seconds, check=True
            )
        except subprocess.TimeoutExpired:
            continue
        best, best_seconds = method, time.perf_counter() - started
    return best


def values(program: str, code: str, last: int, method: str, folder: Path) -> list[int]:
    command = [program, code, "-n", str(last), "-m", method, "--print-nimbers"]
    printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return [int(word) for word in max(re.findall(r"[\d ]+", printed), key=len).split()]
