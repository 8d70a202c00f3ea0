"""Tables in memory: those that calls return, and those that users bring."""

import html
import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Protocol

import numpy
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    import pandas

_SHOWN_ROWS = 10
# Floating point cannot tell the whole numbers from here on apart.
_FIRST_INEXACT = 2**53


class Table:
    """NumPy columns by name. `len` is the number of rows. Functions that take it see changes to its columns."""

    def __init__(self, columns: Mapping[str, NDArray[Any]], write: object = None) -> None:
        """`write` is not used. It stays for the programs that pass it."""
        self.columns = dict(columns)
        self._label: _native.Label | None = None

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __getstate__(self) -> dict[str, Any]:
        return {"columns": self.columns, "_label": None}

    def to_pandas(self) -> "pandas.DataFrame":
        """The columns as a DataFrame. Needs the `pandas` extra."""
        import pandas

        return pandas.DataFrame(self.columns, copy=False)

    def _head(self) -> list[list[str]]:
        rows = zip(*(column[:_SHOWN_ROWS] for column in self.columns.values()), strict=True)
        return [list(self.columns), *([_text(cell) for cell in row] for row in rows)]

    def __repr__(self) -> str:
        return "\n".join([*(",".join(row) for row in self._head()), f"({len(self):,} rows)"])

    def _repr_html_(self) -> str:
        rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in self._head())
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table><p>{len(self):,} rows</p>"


def _text(cell: object) -> str:
    # `str` refuses a number of more than 4,300 digits, which a count can have.
    return str(Decimal(cell) if type(cell) is int else cell)


def table_of(columns: "_native._Columns", label: _native.Label | None = None) -> Table:
    """A table of the library's columns."""
    table = Table({name: _array(cells) if isinstance(cells, list) else cells for name, cells in columns})
    table._label = label
    return table


def _array(cells: list[Any]) -> NDArray[Any]:
    """Whole numbers past 64 bits, lists and empty cells stay Python objects."""
    kinds = {type(cell) for cell in cells}
    if kinds == {bool}:
        return numpy.array(cells, dtype=bool)
    if kinds <= {int} and all(abs(cell) < 2**63 for cell in cells):
        return numpy.array(cells, dtype=numpy.int64)
    return numpy.fromiter(cells, dtype=object, count=len(cells))


class Frame(Protocol):
    """A pandas DataFrame, which this package does not import."""

    index: Any

    def items(self) -> Iterable[tuple[Any, Any]]: ...


Data = Table | Frame | Mapping[str, Iterable[Any]]


def is_data(source: object) -> bool:
    return isinstance(source, Table) or hasattr(source, "items")


def named_columns(data: Data) -> "_native._Columns":
    """The columns of a user's data, in the few forms that the library takes."""
    if not is_data(data):
        raise InputError(f"expected a Table, a DataFrame, a dict of columns or a path, not {type(data).__name__}")
    if isinstance(data, Table):
        data = data.columns
    index = [] if isinstance(data, Mapping) else _index_columns(data)
    return [(str(name), _column(str(name), cells)) for name, cells in [*index, *data.items()]]


def _index_columns(frame: Frame) -> list[tuple[Any, Any]]:
    """The parts of a frame's index that are columns, as they would be in a saved frame."""
    index = frame.index
    own_names = [name for name, _ in frame.items()]
    if any(index.names):
        named = [name for name in index.names if name and name not in own_names]
        return [(name, index.get_level_values(name).to_series()) for name in named]
    # Beside nothing but values, an index gives their heaps, unless it only numbers the rows.
    if len(own_names) == 1 and index.dtype.kind in "iu" and not numpy.array_equal(index, numpy.arange(len(index))):
        return [("", index.to_series())]
    return []


def _column(name: str, cells: Any) -> NDArray[Any] | list[Any]:
    if hasattr(cells, "notna"):
        cells = _from_pandas(cells)
    if isinstance(cells, str | Mapping | Set) or not isinstance(cells, Iterable) or getattr(cells, "ndim", 1) != 1:
        raise InputError(f"the column `{name}` must be a list or an array of one dimension")
    if type(cells) is numpy.ndarray and cells.dtype == bool:
        return cells
    if type(cells) is numpy.ndarray and numpy.can_cast(cells.dtype, numpy.int64):
        return cells.astype(numpy.int64, copy=False)
    return [_cell(name, cell) for cell in (cells.tolist() if isinstance(cells, numpy.ndarray) else cells)]


def _from_pandas(series: Any) -> Any:
    if isinstance(series.dtype, numpy.dtype) and series.notna().all():
        return series.to_numpy()
    return series.astype(object).where(series.notna(), None).tolist()


def _cell(name: str, cell: Any) -> Any:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, bool | numpy.bool_):
        return bool(cell)
    if isinstance(cell, numbers.Integral):
        # As in a file, a number that is too long for formulas is kept as its digits.
        return int(cell) if abs(int(cell)) < 2**127 else _text(int(cell))
    if isinstance(cell, float | numpy.floating):
        return _float_cell(name, float(cell))
    if isinstance(cell, list | tuple | numpy.ndarray):
        return [_cell(name, item) for item in cell]
    return str(cell)


def _float_cell(name: str, cell: float) -> int | str | None:
    """pandas turns a column of whole numbers into floats once one is missing."""
    if math.isnan(cell):
        return None
    if not cell.is_integer():
        return str(cell)
    if abs(cell) >= _FIRST_INEXACT:
        raise InputError(f"the column `{name}` has the float {cell}, which may have lost digits; give it as an int")
    return int(cell)
