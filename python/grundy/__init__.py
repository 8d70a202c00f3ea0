"""Solve and tabulate impartial games; guess, check and prove their formulas.

Each function does what the command of its name does, and its keyword arguments are that command's
flags. A game is a name, the path or the text of a rule file, or a function that gives a position's
options.

>>> import grundy
>>> grundy.solve("wythoff", 3, 4).grundy
2
>>> def halving(n):
...     return range((n + 1) // 2, n)
>>> grundy.table(halving, max=7)["grundy"].tolist()
[0, 0, 1, 0, 2, 1, 3, 0]
"""

from . import _native
from ._arguments import Settings
from ._automaton import Automaton, Learning
from ._errors import FileError, GrundyError, InputError, LimitError, SweepError, VersionError
from ._games import Rule, Ruleset, Sum
from ._on_games import games, learn, period, prove, quotient, solve
from ._on_sweeps import merge, report, sweep
from ._on_tables import check, classify, compare, count, explain, families, guess, plot, table
from ._results import (
    Analysis,
    Chart,
    Classification,
    Explanation,
    Families,
    Guesses,
    Periodicity,
    Proof,
    Quotient,
    Result,
    Totals,
    Verdict,
)
from ._table import Table

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "Automaton",
    "Chart",
    "Classification",
    "Explanation",
    "Families",
    "FileError",
    "GrundyError",
    "Guesses",
    "InputError",
    "Learning",
    "LimitError",
    "Periodicity",
    "Proof",
    "Quotient",
    "Result",
    "Rule",
    "Ruleset",
    "Settings",
    "Sum",
    "SweepError",
    "Table",
    "Totals",
    "Verdict",
    "VersionError",
    "check",
    "classify",
    "compare",
    "count",
    "explain",
    "families",
    "games",
    "guess",
    "learn",
    "merge",
    "period",
    "plot",
    "prove",
    "quotient",
    "report",
    "solve",
    "sweep",
    "table",
]
