"""Compares what the crate `grundy` documents with the list of what it promises.

Much of that is defined in the inner crates, where a new `pub` would otherwise become a promise unnoticed.
Run it after `cargo doc`. With `--write`, it rewrites the list.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "target" / "doc" / "grundy"
LIST = ROOT / "crates" / "grundy" / "public-api.txt"

# From here on, a page has what other traits bring.
FOREIGN = re.compile(r'id="(trait-implementations|implementors)"')
MEMBER = re.compile(r'id="(?:method|tymethod|variant|structfield|associatedtype|associatedconstant)\.(\w+)"')


def documented() -> Iterator[str]:
    for page in PAGES.glob("*.*.html"):
        kind, name, _ = page.name.split(".")
        yield f"{name} ({kind})"
        own_part = FOREIGN.split(page.read_text(encoding="utf-8"))[0]
        yield from (f"{name}::{member}" for member in MEMBER.findall(own_part))


def main(arguments: list[str]) -> None:
    items = set(documented())
    if arguments == ["--write"]:
        LIST.write_text("".join(f"{item}\n" for item in sorted(items)), encoding="utf-8")
    promised = set(LIST.read_text(encoding="utf-8").splitlines())
    faults = [f"promised, but gone: {item}" for item in sorted(promised - items)]
    faults += [f"public, but not in {LIST.name}: {item}" for item in sorted(items - promised)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(sys.argv[1:])
