"""Arguments as people give them. A number may also be spelled as on the command line, as in "10^6" or "4GiB"."""

import os
import re
import shutil
import sysconfig
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict, TypeVar

from . import _native
from ._errors import InputError
from ._graphs import Graphs, spelled_graphs

Path = str | os.PathLike[str]
Size = int | float | str
Seconds = float | str
# Both ends of a pair are included.
Span = Size | tuple[Size, Size] | range
Ranges = Mapping[str, Span] | str | Sequence[str]
Texts = str | Sequence[str]

_T = TypeVar("_T")


class Settings(TypedDict, total=False):
    """The keyword arguments that every function takes."""

    misere: bool
    """The last player to move loses."""
    outcomes: bool
    """Only who wins, not the Grundy value."""
    method: str
    """How to compute: "auto", "plain", or one of the game's own."""
    threads: int
    """The default is one for each core."""
    memory: Size
    """In bytes, or as in "4GiB", which is the default."""
    time_limit: Seconds
    """Work that would take longer is refused. The default is an hour."""
    force: bool
    """Lifts the limits on time and rows."""
    quiet: bool
    """Shows no progress."""


def is_given(value: object) -> bool:
    return value is not None and value is not False


def _spelled(value: object) -> str:
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise InputError(f"{value} must have step 1 and at least one number")
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, tuple):
        return "..".join(map(_spelled, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def read(parse: Callable[[str], _T], name: str, value: object) -> _T | None:
    """The argument `name`, if it is given."""
    if not is_given(value):
        return None
    try:
        return parse(_spelled(value))
    except InputError as error:
        raise InputError(f"{name}={value!r}: {error}") from None


def size(name: str, value: Size | None) -> int | None:
    return read(_native.size, name, value)


def seconds(name: str, value: Seconds | None) -> timedelta | None:
    return read(_native.seconds, name, value)


def _parse_offset(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,19}", text) or abs(int(text)) >= 2**63:
        raise InputError("expected a whole number of at most 64 bits")
    return int(text)


def offset(value: int | None) -> int | None:
    return read(_parse_offset, "offset", value)


def text(value: object) -> str | None:
    return _spelled(value) if is_given(value) else None


def texts(value: Texts | None) -> list[str]:
    if not is_given(value):
        return []
    return [_spelled(item) for item in value] if isinstance(value, list | tuple) else [_spelled(value)]


def joined(value: Texts | None) -> str | None:
    """Some formulas as one list of them."""
    return ",".join(texts(value)) or None


def column_ranges(ranges: Ranges | None) -> list[tuple[str, tuple[int, int]]]:
    if isinstance(ranges, Mapping):
        ranges = [f"{column}={_spelled(span)}" for column, span in ranges.items()]
    found = (read(_native.column_range, "range", one) for one in texts(ranges))
    return [one for one in found if one is not None]


def space(
    piles: Size | None,
    min: Size | None,
    max: Size | None,
    length: Span | None,
    ranges: Ranges | None,
    sum: Span | None,
    graphs: Graphs | None,
) -> _native.Space:
    return _native.Space(
        piles=size("piles", piles),
        min=size("min", min),
        max=size("max", max),
        length=read(_native.span, "length", length),
        ranges=column_ranges(ranges),
        sum=read(_native.span, "sum", sum),
        graphs=None if graphs is None else spelled_graphs(graphs),
    )


def z3(solver: Path | None) -> Path | None:
    """The program to run. A notebook's PATH often lacks its own environment."""
    return solver or shutil.which("z3", path=sysconfig.get_path("scripts"))


def former(settings: Any, name: str) -> Any:
    """Takes out an argument that is given by the name of its flag, as calls once could."""
    return settings.pop(name, None)
