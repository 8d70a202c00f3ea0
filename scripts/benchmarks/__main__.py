"""Runs benchmarks by name, and writes a page for each."""

import importlib
import sys
import tempfile
from pathlib import Path

from .measure import ROOT, machine

NAMES = [
    "tables",
    "records",
    "founding",
    "sweeps",
    "rules",
    "theorems",
    "automata",
    "heaps",
    "misere",
    "graphs",
    "python",
    "limits",
]


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"there is no benchmark {', '.join(sorted(unknown))}; the benchmarks are {', '.join(NAMES)}")
    pages = ROOT / "reports" / "benchmarks"
    pages.mkdir(parents=True, exist_ok=True)
    for name in names or NAMES:
        with tempfile.TemporaryDirectory(dir=ROOT / "target") as scratch:
            blocks: list[str] = importlib.import_module(f"benchmarks.{name}").run(Path(scratch))
        blocks.insert(1, f"Made by `scripts/bench {name}` on {machine()}.")
        page = "\n\n".join(blocks) + "\n"
        (pages / f"{name}.md").write_text(page, encoding="utf-8")
        print(page)


if __name__ == "__main__":
    main(sys.argv[1:])
