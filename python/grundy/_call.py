"""What all the functions share: their settings, and the way from a game or a table to the library's own."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import _arguments, _native
from ._arguments import Path, Settings, Texts, is_given
from ._errors import InputError
from ._games import Game, Rule, Ruleset, completed
from ._progress import Display
from ._table import Data, Table, is_data, named_columns

_MOST_THREADS = 1024
# The name of a game whose rule file is only a text.
_UNNAMED_RULES = "rule.game"
# It has no effect here, but is a flag of every command.
_IGNORED = {"json"}


def is_function(game: object) -> bool:
    return isinstance(game, Ruleset) or callable(game)


def _as_rule(game: object) -> Rule | None:
    if isinstance(game, str) and re.search(
        r"^\s*((piles|string)\s|(partition|graph|board)\s*(#.*)?\n)", game, re.MULTILINE
    ):
        return Rule(game)
    return game if isinstance(game, Rule) else None


def name_of(game: object) -> str:
    """The name of a game that is no function."""
    if rule := _as_rule(game):
        return f"{_UNNAMED_RULES}:{rule.parameters}".rstrip(":")
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"expected the name of a game, a rule file or its text, not {type(game).__name__}")
    return str(os.fspath(game))


def _refuse_unknown(settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        if name not in Settings.__annotations__ and name not in _IGNORED and is_given(value):
            raise InputError(f"there is no argument `{name}` here; help() on the function lists them")


def _threads(game: object, settings: Settings) -> int | None:
    threads = _arguments.size("threads", settings.get("threads"))
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"threads={threads}: expected 1 to {_MOST_THREADS}")
    # The user's function need not be safe on several threads, and they would only wait for the GIL.
    return 1 if is_function(game) else threads


@dataclass(frozen=True)
class Rows:
    """The arguments that pick the rows of a table, and name the columns of one that is not computed."""

    where: str | None
    columns: Texts | None
    layout: str | None
    offset: int | None


class Call:
    """One call of a function. As a context, it clears its progress at the end."""

    def __init__(self, game: object, settings: Settings) -> None:
        """`game` is the game that the call is about, if there is one."""
        _refuse_unknown(settings)
        self.misere = bool(settings.get("misere"))
        self.outcomes = bool(settings.get("outcomes"))
        self.display = Display(quiet=bool(settings.get("quiet")))
        rule = _as_rule(game)
        self.native = _native.Call(
            self.display,
            rules=[(_UNNAMED_RULES, rule.text)] if rule else [],
            threads=_threads(game, settings),
            memory=_arguments.read(_native.memory, "memory", settings.get("memory")),
            time_limit=_arguments.seconds("time_limit", settings.get("time_limit")),
            force=bool(settings.get("force")),
            method=_arguments.text(settings.get("method")) or "auto",
        )

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, *_: object) -> None:
        self.display.close()

    def game(self, game: Game, piles: int | None = None) -> _native.Game:
        """`piles` is how many numbers make a position of a function's game, if that is fixed."""
        if isinstance(game, Ruleset) or callable(game):
            native = _native.Game.custom(self.native, completed(game), piles)
        else:
            native = _native.Game.named(self.native, name_of(game))
        return native.misere() if self.misere else native

    def source(
        self, game: Game | Data | None, table: Path | Data | None, space: _native.Space, exceptions: bool, rows: Rows
    ) -> _native.Table:
        """The rows of a game on a space, or else those of a table."""
        if is_given(game) == is_given(table):
            raise InputError("give either a game and a space, or a table; `compare` tests a table against a game")
        given: Any = game if is_given(game) else table
        if is_given(game) and not is_data(game):
            return self._computed(self.game(given, space.piles() or 1), space, exceptions, rows)
        if self.misere or exceptions or space.has_bounds():
            raise InputError(
                "misere, exceptions and the bounds of a space are about a game, but these rows are a table's; "
                "pick its rows with `where`"
            )
        return self.read(given, rows)

    def read(self, table: Path | Data, rows: Rows) -> _native.Table:
        """The rows of a file, or of data in memory."""
        columns = _arguments.joined(rows.columns)
        reading: _native._Reading = {
            "columns": columns.split(",") if columns else None,
            "layout": _arguments.text(rows.layout),
            "offset": _arguments.offset(rows.offset),
            "outcomes": self.outcomes,
        }
        if isinstance(table, str | os.PathLike):
            native = _native.Table.load(self.native, table, reading)
        else:
            label = table._label if isinstance(table, Table) else None
            native = _native.Table.of_columns(self.native, named_columns(table), label, reading)
        return self._filtered(native, rows)

    def _computed(self, game: _native.Game, space: _native.Space, exceptions: bool, rows: Rows) -> _native.Table:
        if is_given(rows.columns) or is_given(rows.layout) or is_given(rows.offset):
            raise InputError("`columns`, `layout` and `offset` describe a file, but these rows are computed")
        tabulate = _native.Table.of_outcomes if self.outcomes else _native.Table.of_values
        native = tabulate(self.native, game, space)
        if exceptions:
            native = native.exceptions(self.native)
        return self._filtered(native, rows)

    def _filtered(self, table: _native.Table, rows: Rows) -> _native.Table:
        claim = _arguments.text(rows.where)
        return table if claim is None else table.filter(self.native, claim)
