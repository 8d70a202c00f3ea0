"""The functions that take a game and need no table."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Path, Ranges, Seconds, Settings, Size
from ._automaton import Automaton, Learning
from ._call import Call
from ._errors import InputError
from ._games import Game, Ruleset, position_of
from ._graphs import NetworkGraph, spelled_graph
from ._results import Analysis, Periodicity, Proof, Quotient, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def games(name: str | None = None, **settings: Unpack[Settings]) -> Result:
    """The catalogue: `games().games` has the name and rule of each game, and `games(name).text` its rule file."""
    with Call(None, settings) as call:
        if name is not None:
            text = _native.catalogue_rules(call.native, name)
            return Result(text.rstrip(), {"name": name, "text": text})
    listings = _native.catalogue()
    width = max(len(listing["name"]) for listing in listings)
    lines = (f"{listing['name']:{width}}  {listing['rule']}" for listing in listings)
    return Result("\n".join(lines), {"games": listings})


def solve(
    game: Game,
    *position: Hashable | Iterable[int] | NetworkGraph,
    moves: bool = False,
    grundy: bool = False,
    file: Path | None = None,
    **settings: Unpack[Settings],
) -> Analysis:
    """Who wins a position, by which move, and its Grundy value: `solve("nim", 1, 3, 3)`, `solve("flip", "++-+")`.

    A graph is a name such as "grid:3x4", the path of a file, or a graph of networkx.

    `moves` lists each option with its value. `grundy` computes the value even if that takes long. `file` holds the
    position, if it is not given.
    """
    if bool(position) == _arguments.is_given(file):
        raise InputError("give either a position or `file`; an empty position is written '' or []")
    with Call(game, settings) as call:
        native = call.game(game)
        wanted: _native._Wanted = {"moves": bool(moves), "grundy": bool(grundy), "outcomes": call.outcomes}
        if isinstance(game, Ruleset) or callable(game):
            if file:
                raise InputError("a position of a function's game cannot be read from a file")
            return Analysis(*native.solve(call.native, position_of(game, position), wanted))
        if file:
            return Analysis(*native.solve_file(call.native, file, wanted))
        return Analysis(*native.solve(call.native, " ".join(map(_spelled, position)), wanted))


def _spelled(part: object) -> str:
    if isinstance(part, NetworkGraph):
        return spelled_graph(part)
    if isinstance(part, Iterable) and not isinstance(part, str):
        return " ".join(map(str, part))
    return str(part)


def period(
    game: Game,
    *,
    max: Size | None = None,
    piles: Size | None = None,
    range: Ranges | None = None,
    out: Path | Iterable[Path] | None = None,
    graphs: str | None = None,
    exhaust: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: Seconds | None = None,
    **settings: Unpack[Settings],
) -> Periodicity:
    """The period of a game on one heap, or along a row. The result is true only if it is proved.

    `range` fixes all columns but one, as in `range={"p1": 3}`. With a range of rows, the result has just the keys
    `game`, `status` and `rows`. `out` is a file for their table or their chart, or several.

    `max` is the last heap to compute, and `exhaust` goes on to it even after a proof. `checkpoint` is a file to resume
    from. It is saved every 30 seconds or `checkpoint_every`, and on Ctrl-C. For a game on graphs, `graphs` is a
    family with one range, such as "grid:2x1..30".
    """
    with Call(game, settings) as call:
        arguments: _native._PeriodArguments = {
            "max": _arguments.size("max", max),
            "piles": _arguments.size("piles", piles),
            "ranges": _arguments.column_ranges(range),
            "out": [out] if isinstance(out, str | os.PathLike) else list(out or []),
            "graphs": _arguments.text(graphs),
            "exhaust": bool(exhaust),
            "outcomes": call.outcomes,
            "checkpoint": checkpoint or None,
            "checkpoint_every": _arguments.seconds("checkpoint_every", checkpoint_every),
        }
        return Periodicity(*call.game(game, arguments["piles"] or 1).period(call.native, arguments))


def quotient(
    game: Game,
    *,
    max: Size | None = None,
    max_order: Size | None = None,
    seconds: Seconds | None = None,
    **settings: Unpack[Settings],
) -> Quotient:
    """The misère quotient of a game on heaps. The result is true only if it is that of the whole game.

    The search stops with a partial quotient at the heap `max`, at a candidate with more than `max_order` elements, or
    after `seconds`.
    """
    with Call(game, settings) as call:
        arguments: _native._QuotientArguments = {
            "max": _arguments.size("max", max),
            "max_order": _arguments.size("max_order", max_order),
            "seconds": _arguments.seconds("seconds", seconds),
        }
        answer, latex = call.game(game, 1).quotient(call.native, arguments)
    return Quotient(*answer, latex)


def prove(
    game: Game,
    claim: str | None = None,
    *,
    families: Path | None = None,
    piles: Size | None = None,
    min: Size | None = None,
    bits: int | None = None,
    solver: Path | None = None,
    timeout: Seconds | None = None,
    emit: Path | None = None,
    prover: str | None = None,
    **settings: Unpack[Settings],
) -> Proof:
    """Proves a claim for positions of every size. The result is true only if its status is "proved".

    The claim is by default the rule file's own. It is about `piles` piles, each of at least `min`. `prover` picks one
    method: "period", "induction" or "automata". An induction with bit operations reaches only to 2**`bits`, which is
    2**16 by default. `solver` is the z3 program, which the `z3` extra installs, and `timeout` its time for each
    obligation; automata have a third of that. `emit` is a file for the obligations, which are for MONA if it ends in
    ".mona".

    For "matchnim", `families` is a file in place of a claim, with the text of what `grundy.families` returns. The claim
    is then that those are exactly the exceptions.
    """
    with Call(game, settings) as call:
        arguments: _native._ProveArguments = {
            "piles": _arguments.size("piles", piles),
            "min": _arguments.size("min", min),
            "bits": _arguments.size("bits", bits),
            "solver": _arguments.z3(solver),
            "timeout": _arguments.seconds("timeout", timeout),
            "emit": emit or None,
            "prover": _arguments.text(prover),
        }
        native = call.game(game, arguments["piles"] or 1)
        if families is not None:
            if claim is not None:
                raise InputError("give a claim or `families`, not both")
            return Proof(*native.prove_families(call.native, families, arguments))
        if claim is None:
            claim = native.claim()
        if claim is None:
            raise InputError('this game has no claim of its own; give one, as in prove("kayles", "g <= 8")')
        return Proof(*native.prove(call.native, claim, arguments))


def learn(
    game: Game,
    *,
    piles: Size | None = None,
    value: Size | None = None,
    numeration: str | None = None,
    seconds: Seconds | None = None,
    out: Path | None = None,
    emit: Path | None = None,
    **settings: Unpack[Settings],
) -> Learning:
    """Finds an automaton for the Grundy values, and proves it. The result is true only if its status is "proved".

    `outcomes=True` learns only the losing positions, and `value` only those of one value. `numeration` is the only
    one to try, such as "base:3" or "fibonacci". The search has 40 `seconds` by default. `out` is a file for the
    automaton, and `emit` a ".mona" file for the proof.
    """
    with Call(game, settings) as call:
        if call.outcomes and value is not None:
            raise InputError("give outcomes=True or `value`, not both")
        arguments: _native._LearnArguments = {
            "piles": _arguments.size("piles", piles),
            "value": 0 if call.outcomes else _arguments.size("value", value),
            "numeration": _arguments.text(numeration),
            "seconds": _arguments.seconds("seconds", seconds),
            "out": out or None,
            "emit": emit or None,
        }
        answer, automaton = call.game(game, arguments["piles"] or 1).learn(call.native, arguments)
        return Learning(*answer, automaton and Automaton(automaton))
