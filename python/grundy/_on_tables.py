"""The functions that go through rows.

The rows are those of a game on a space, or else of a table: a `Table`, a pandas frame, a dict of columns or a file.
`table` describes the arguments that say which.
"""

from __future__ import annotations

import os
import pathlib
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Path, Ranges, Seconds, Settings, Size, Span, Texts, is_given
from ._call import Call, Rows
from ._errors import InputError
from ._games import Game, Rule
from ._graphs import Graphs
from ._results import Chart, Classification, Explanation, Families, Guesses, Verdict
from ._table import Data, Table, is_data, table_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_COUNTEREXAMPLES = 10
_TIMEOUT_OF_A_GUESS = 10
# The library takes a side as 32 bits, and says itself which sizes it can draw.
_TOO_MANY_PIXELS = 2**32


def table(
    game: Game | Data | None = None,
    *,
    out: Path | None = None,
    select: Texts | None = None,
    format: str | None = None,
    period: Size | None = None,
    table: Path | Data | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    exceptions: bool = False,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Table:
    """Every position of a space with its value, as in `table("matchnim", piles=3, max=20)`.

    A space has `piles` piles, each from `min` to `max`, or strings of some `length`, such as 8 or (0, 8). `range`
    narrows single columns, as in {"p1": 10}. `exceptions` keeps only MatchNim's positions whose value is not their sum.
    `sum` gives the totals of the piles, and so all partitions of them if their number is free. `graphs` is a family
    such as "grid:3x1..8", a file of graph6 lines, or any number of graphs of networkx.

    In place of a game and a space, give data in memory, or the file `table`. `columns` names its columns anew.
    `layout` says how a file's values are arranged: "columns", "sequence", "matrix", "antidiagonals" or "triangle".
    `offset` is where the positions start, if there are only values.

    `where` keeps the rows of which it is true, and `select` makes formulas the columns. `out` also writes a file, as
    `format`: "csv", "jsonl", "bfile", "latex" or "markdown", or a grid as "matrix", "latex-matrix" or
    "markdown-matrix". `offset` is then the first index of a game's b-file, and `period` the width of one heap's grid.
    """
    out = out or _arguments.former(settings, "output")
    is_computed = is_given(game) and not is_data(game)
    written_offset = offset if is_computed else None
    if not out and (format or is_given(written_offset) or is_given(period)):
        raise InputError("`format`, `period` and `offset` describe a file; name it with `out`")
    if _arguments.former(settings, "json"):
        format = format or "jsonl"
    writing: _native._Writing = {
        "select": _arguments.joined(select),
        "format": _arguments.text(format),
        "offset": _arguments.offset(written_offset),
        "period": _arguments.size("period", period),
    }
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        read_offset = None if is_computed else offset
        rows = call.source(game, table, space, exceptions, Rows(where, columns, layout, read_offset))
        return table_of(*rows.arrays(call.native, out or None, writing))


def count(
    game: Game | Data | None = None,
    *,
    by: Texts | None = None,
    out: Path | None = None,
    table: Path | Data | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    exceptions: bool = False,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Table:
    """The number of rows of each value, exactly, and `by` some formulas too. The rows are given as for `table`.

    `out` also writes the counts as CSV.
    """
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, table, space, exceptions, Rows(where, columns, layout, offset))
        return table_of(rows.count(call.native, _arguments.joined(by), out or None))


def check(
    game: Game | Data | None = None,
    claim: str | None = None,
    *,
    show: int = _COUNTEREXAMPLES,
    table: Path | Data | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    exceptions: bool = False,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Verdict:
    """Tests a claim on every row, and keeps the `show` smallest counterexamples. The rows are given as for `table`.

    The default claim is that of the game's rule file. The result is true only if the claim holds.
    """
    if claim is None and is_given(table) and isinstance(game, str):
        # With `table`, the one positional argument is the claim.
        claim = game
        game = None
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, table, space, exceptions, Rows(where, columns, layout, offset))
        if claim is None and isinstance(game, str | os.PathLike | Rule):
            claim = call.game(game).claim()
        if claim is None:
            raise InputError('give a claim, as in check("matchnim", "g == sum(p)", piles=3, max=20)')
        return Verdict(*rows.check(call.native, claim, _shown(show)))


def _shown(show: int) -> int:
    most = _arguments.size("show", show)
    return _COUNTEREXAMPLES if most is None else most


def compare(
    game: Game,
    table: Path | Data,
    *,
    show: int = _COUNTEREXAMPLES,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Verdict:
    """Tests that someone's table has the values of `game`. The result is true only if it has."""
    with Call(game, settings) as call:
        native = call.game(game)
        rows = call.read(table, Rows(where, columns, layout, offset))
        return Verdict(*rows.compare(call.native, native, _shown(show)))


def guess(
    game: Game | Data | None = None,
    *,
    table: Path | Data | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    exceptions: bool = False,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    value: Size | None = None,
    seconds: Seconds | None = None,
    prove: bool = False,
    timeout: Seconds | None = None,
    solver: Path | None = None,
    **settings: Unpack[Settings],
) -> Guesses:
    """Closed forms, the best first: `guess(...).guesses[0]["claim"]`. The rows are given as for `table`.

    Each is fitted on the smaller rows and checked on the larger. `value` asks for the positions of one value. The
    search has 20 `seconds` by default. With `prove`, each guess gets the `status` that a proof reaches; `timeout`, here
    10 seconds by default, and `solver` are as for the function `prove`.
    """
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, table, space, exceptions, Rows(where, columns, layout, offset))
        proving: _native._ProveArguments = {
            "piles": None,
            "min": None,
            "bits": None,
            "solver": _arguments.z3(solver),
            "timeout": _arguments.seconds("timeout", _TIMEOUT_OF_A_GUESS if timeout is None else timeout),
            "emit": None,
            "prover": None,
        }
        arguments: _native._GuessArguments = {
            "value": _arguments.size("value", value),
            "seconds": _arguments.seconds("seconds", seconds),
            "prove": proving if prove else None,
        }
        return Guesses(*rows.guess(call.native, arguments))


def classify(
    game: Game,
    *,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    where: str | None = None,
    **settings: Unpack[Settings],
) -> Classification:
    """Whether a space's positions are tame, miserable, pet, domestic, returnable and forced in misère play."""
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, None, space, False, Rows(where, None, None, None))
        return Classification(*rows.classify(call.native))


def explain(
    game: Game,
    *,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    where: str | None = None,
    **settings: Unpack[Settings],
) -> Explanation:
    """Which method computes a space and why, with an estimate. It takes about two seconds at most."""
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, None, space, False, Rows(where, None, None, None))
        return Explanation(*rows.explain(call.native))


def families(
    game: Game | Data | None = None,
    *,
    fit: Size,
    table: Path | Data | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    max: Size | None = None,
    length: Span | None = None,
    sum: Span | None = None,
    graphs: Graphs | None = None,
    range: Ranges | None = None,
    exceptions: bool = False,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Families:
    """A thin set of rows, such as `where="lose"` picks, as linear families. The rows are given as for `table`.

    The families are fitted on the piles up to `fit`. The result is true only if they give the larger rows too.
    """
    largest = _arguments.size("fit", fit)
    if largest is None:
        raise InputError("`fit` must be the largest pile to fit the families on")
    with Call(game, settings) as call:
        space = _arguments.space(piles, min, max, length, range, sum, graphs)
        rows = call.source(game, table, space, exceptions, Rows(where, columns, layout, offset))
        return Families(*rows.families(call.native, largest))


def plot(
    source: Path | Data,
    out: Path | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    kind: str = "auto",
    period: Size | None = None,
    title: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    colours: Texts | None = None,
    size: tuple[int, int] | None = None,
    where: str | None = None,
    columns: Texts | None = None,
    layout: str | None = None,
    offset: int | None = None,
    **settings: Unpack[Settings],
) -> Chart:
    """Charts a Table, a pandas frame, a dict of columns or a file. `out` also writes it, as .svg, .png or .pdf.

    `y` is a formula to chart in place of the value, and `x` one to chart it against. `kind` is "slices" or
    "projection" for several piles, and "fold" or "rare" for one heap. `period` is the one to fold by.

    `colours` is "grey", a scale such as "magma", or a list whose first is for the losing positions. `size` is a width
    and a height in pixels.
    """
    arguments: _native._PlotArguments = {
        "x": _arguments.text(x),
        "y": _arguments.text(y),
        "kind": _arguments.text(kind) or "auto",
        "period": _arguments.size("period", period),
        "title": _arguments.text(title),
        "x_label": _arguments.text(x_label),
        "y_label": _arguments.text(y_label),
        "colours": _arguments.joined(colours),
        "size": _pixels(size),
    }
    with Call(None, settings) as call:
        rows = call.read(source, Rows(where, columns, layout, offset))
        if out is None:
            return Chart(svg=rows.svg(call.native, arguments))
        rows.plot(call.native, out, arguments)
        is_pdf = pathlib.Path(out).suffix.lower() == ".pdf"
        # A notebook cannot show a PDF.
        return Chart(svg=rows.svg(call.native, arguments)) if is_pdf else Chart(pathlib.Path(out))


def _pixels(size: tuple[int, int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    sides = [_arguments.size("size", side) for side in size] if isinstance(size, tuple | list) else []
    match sides:
        case [int(width), int(height)] if max(width, height) < _TOO_MANY_PIXELS:
            return width, height
        case _:
            raise InputError(f"size={size!r}: expected a width and a height in pixels, as in (960, 640)")
