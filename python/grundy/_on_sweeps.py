"""The functions that go through many games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _arguments, _cluster, _native
from ._arguments import Path, Ranges, Seconds, Settings, Size, Span, Texts, is_given
from ._call import Call, Rows, name_of
from ._errors import InputError
from ._games import Rule
from ._graphs import Graphs
from ._results import Result, Totals
from ._table import Data

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sweep(
    source: Path | Rule,
    *,
    out: Path | None = None,
    client: Any = None,
    claims: Texts | None = None,
    seconds: Seconds | None = None,
    work: Seconds | None = None,
    shard: str | None = None,
    dry_run: bool = False,
    periods: bool = False,
    quotients: bool = False,
    max_order: Size | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """Sweeps a family, a list of games or a manifest into the folder `out`, and returns its `Totals`.

    With no more than `max`, it seeks each game's period. With any other bound of a space, it writes each game's table.
    `claims` are about each table, or else about the summary. `seconds` is the time for each game in each round, and
    `shard`, as in "2/4", the only part to do. The work is done here, or on the cluster of a Dask `client`.

    With `periods`, it seeks periods along the rows that `range` fixes, and writes no tables. With `quotients`, it
    seeks misère quotients, whose candidates may have up to `max_order` elements.

    With `work`, each game on one heap goes as deep as it would in that many seconds on a typical processor. The work is
    counted and not timed, so every machine reaches the same heap.

    With `dry_run` it does nothing, and the result's `work` has a line for each game.
    """
    out = out or _arguments.former(settings, "output")
    all_claims = _arguments.texts(claims) + _arguments.texts(_arguments.former(settings, "claim"))
    with Call(source, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        native = _native.Sweep(
            name_of(source),
            space,
            misere=call.misere,
            outcomes=call.outcomes,
            claims=all_claims,
            seconds=_arguments.seconds("seconds", seconds),
            shard=_arguments.read(_native.shard, "shard", shard),
        )
        if periods:
            native = native.along_rows(space)
        if quotients:
            native = native.quotients()
        if (elements := _arguments.size("max_order", max_order)) is not None:
            native = native.max_order(elements)
        if (budget := _arguments.seconds("work", work)) is not None:
            native = native.work_per_game(budget)
        if dry_run:
            lines = native.dry_run(call.native)
            return Result("\n".join(lines), {"work": lines})
        if not out:
            raise InputError("give the sweep's folder with `out`")
        if client is None:
            return Totals(*native.run(call.native, out))
        return Totals(*_cluster.sweep(call, native, out, client))


def merge(*shards: Path | Iterable[Path], out: Path, **settings: Unpack[Settings]) -> Totals:
    """Joins the folders of all the shards of a sweep into the folder `out`."""
    folders: list[Path] = []
    for shard in shards:
        folders += [shard] if isinstance(shard, str | os.PathLike) else shard
    with Call(None, settings) as call:
        return Totals(*_native.merge(call.native, folders, out))


def report(
    source: Path | Data,
    out: Path,
    *,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> None:
    """Writes the folder of a sweep, or a table, as the one HTML page `out`."""
    with Call(None, settings) as call:
        if not (isinstance(source, str | os.PathLike) and os.path.isdir(source)):
            call.read(source, Rows(where, columns, layout, offset)).report(call.native, out)
        elif any(map(is_given, [where, columns, layout, offset])):
            raise InputError("a sweep's report has all its games; `where` works on its summary.csv")
        else:
            _native.report(call.native, source, out)
