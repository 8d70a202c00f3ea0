"""The commands as functions."""

import json
import os
import shutil
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray

from . import _cluster, _native
from ._errors import InputError, SweepError
from ._request import Game, Request
from ._results import Chart, Result, Table

PathLike = str | os.PathLike[str]


def _loads(text: str) -> Any:
    # int() refuses a text of more than 4,300 digits, which counts can have.
    return json.loads(text, parse_int=lambda digits: int(digits if len(digits) < 4000 else Decimal(digits)))


def _result(answer: tuple[str, str, str | None]) -> Result:
    text, fields, failure = answer
    if failure is not None:
        raise SweepError(failure)
    return Result(text, _loads(fields) if fields else {})


@contextmanager
def _as_file(source: Table | PathLike | None) -> Iterator[PathLike | None]:
    if not isinstance(source, Table):
        yield source
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        source._write(path)
        yield path


def _call(command: str, game: Game | Table | None, arguments: Iterable[str], options: Mapping[str, Any]) -> Result:
    source = options.get("table")
    if isinstance(game, Table):
        game, source = None, game
    with _as_file(source) as path, Request(command, game, arguments, {**options, "table": path}) as request:
        return _result(_native.call(request))


def _array(cells: list[Any]) -> NDArray[Any]:
    """Whole numbers past 64 bits, lists and empty cells stay Python objects."""
    kinds = {type(cell) for cell in cells}
    if kinds == {bool} or (kinds <= {int} and all(abs(cell) < 2**63 for cell in cells)):
        return numpy.array(cells, dtype=bool if kinds == {bool} else numpy.int64)
    return numpy.fromiter(cells, dtype=object, count=len(cells))


def solve(game: Game, *position: int | str | Iterable[int], **options: Any) -> Result:
    """The outcome, Grundy value and a winning move: `solve("matchnim", 1, 3, 3)`, `solve("flip", "++-+")`."""
    if "batch" in options:
        raise InputError("for many positions, call solve in a loop or use table")
    words = (
        " ".join(map(str, part)) if isinstance(part, Iterable) and not isinstance(part, str) else str(part)
        for part in position
    )
    return _call("solve", game, words, options)


def table(game: Game | None = None, *, out: PathLike | None = None, **options: Any) -> Table:
    """Every position of a space, as in `table("matchnim", piles=3, max=20)`. `out` also writes the file."""

    def write(path: PathLike, **more: Any) -> None:
        _call("table", game, [], {**options, **more, "out": Path(path).absolute()})

    form = {
        name: options.pop(name)
        for name in (["format", "offset"] if game is not None else ["format"])
        if name in options
    }
    if form and out is None:
        raise InputError(f"{' and '.join(form)} describe a file; name it with out=")
    with _as_file(options.get("table")) as path, Request("table", game, [], {**options, "table": path}) as request:
        columns = {
            name: _array(_loads(cells)) if isinstance(cells, str) else cells for name, cells in _native.table(request)
        }
    if out is not None:
        write(out, **form)
    return Table(columns, write)


def count(game: Game | Table | None = None, **options: Any) -> Table:
    """The number of positions of each value, exactly."""
    result = _call("count", game, [], options)
    columns = {name: _array([row[name] for row in result["counts"]]) for name in result["columns"]}
    return Table(columns, lambda path: path.write_text(f"{result!r}\n", encoding="utf-8"))


def period(game: Game, **options: Any) -> Result:
    """The period of a one-heap game. The result is true only if it is proved."""
    return _call("period", game, [], options)


def check(game: Game | Table | None = None, claim: str | None = None, **options: Any) -> Result:
    """Tests a claim on a space, a Table, or the file `table=`. The result is true only if the claim holds."""
    return _call("check", game, [] if claim is None else [claim], options)


def guess(game: Game | Table | None = None, **options: Any) -> Result:
    """Closed forms, best first: `guess(...).guesses[0]["claim"]`."""
    return _call("guess", game, [], options)


def prove(game: Game, claim: str, **options: Any) -> Result:
    """Proves a claim for all sizes. The result is true only if its status is "proved". Needs the `z3` extra."""
    # A notebook's PATH often lacks its own environment.
    solver = shutil.which("z3", path=sysconfig.get_path("scripts"))
    return _call("prove", game, [claim], {"solver": solver, **options})


def plot(source: Table | PathLike, out: PathLike | None = None, **options: Any) -> Chart:
    """Charts a Table or a file. `out` also writes the picture, as .svg or .png."""
    with _as_file(source) as path, tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "chart.svg") if out is None else Path(out)
        _call("plot", path, [], {**options, "out": picture})
        return Chart(picture)


def sweep(source: Game, *, out: PathLike | None = None, client: Any = None, **options: Any) -> Result:
    """Sweeps a family, a list or a manifest into the folder `out`: here, or on the cluster of a Dask `client`."""
    if client is None or options.get("dry_run"):
        return _call("sweep", source, [], {**options, "out": out})
    with Request("sweep", source, [], {**options, "out": out}) as request:
        return _result(_cluster.sweep(request, client))
