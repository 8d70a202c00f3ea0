"""The ways to give a game."""

import numbers
import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Rule:
    """The text of a rule file. `parameters` is what follows the colon in a game's name, such as "2" or "{1..5}"."""

    text: str
    parameters: str = ""


@dataclass(frozen=True, init=False, repr=False)
class Sum:
    """A position of a function's game that is made of independent parts. A move changes just one of them.

    Each part is solved on its own, which is far quicker than solving the whole.
    """

    parts: tuple[Hashable, ...]

    def __init__(self, *parts: Hashable) -> None:
        # A sum within a sum is no position of the user's own.
        flat = (inner for part in parts for inner in (part.parts if isinstance(part, Sum) else [part]))
        object.__setattr__(self, "parts", tuple(flat))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


Options = Callable[[Any], Iterable[Hashable]]


@dataclass(frozen=True)
class Ruleset:
    """A game whose rules are a function.

    `options` takes a position, which is anything hashable, and gives each position or `Sum` that one move leads to.
    The function alone will do as a game if its positions are numbers, or tuples of them.

    A table's rows are numbers. `position` takes those of one row, and gives the position that they stand for.
    `name` is what results and charts call the game.
    """

    options: Options
    position: Callable[..., Hashable] | None = None
    name: str | None = None


Game = str | os.PathLike[str] | Rule | Ruleset | Options


def _as_it_stands(*row: Hashable) -> Hashable:
    return row[0] if len(row) == 1 else row


def completed(game: Ruleset | Options) -> Ruleset:
    """A ruleset with no default left out."""
    rules = game if isinstance(game, Ruleset) else Ruleset(game)
    own_name = getattr(rules.options, "__name__", "")
    name = rules.name or (own_name if own_name.isidentifier() else "custom")
    return Ruleset(rules.options, rules.position or _as_it_stands, name)


def position_of(game: Ruleset | Options, given: tuple[Any, ...]) -> Hashable:
    """The position that the arguments of `solve` stand for. Numbers mean what they do in a row."""
    if len(given) == 1 and isinstance(given[0], list):
        given = tuple(given[0])
    is_row = all(isinstance(number, numbers.Integral) for number in given)
    if isinstance(game, Ruleset) and game.position is not None and is_row:
        return game.position(*map(int, given))
    return _as_it_stands(*given)
