"""A program written against the package of release 1950a8c. It must pass unchanged."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy
import pytest

import grundy

RULE = "param k = 2\npiles n\nmove choose t in 1..min(n, k); n -= t"


def holds(result, **fields):
    assert isinstance(result, grundy.Result) and isinstance(result, Mapping)
    assert {key: result[key] for key in fields} == fields
    assert {key: getattr(result, key) for key in fields} == fields
    assert set(fields) <= set(result) and len(result) >= len(fields)
    assert repr(result) and result._repr_html_()


def cells(table):
    assert isinstance(table, grundy.Table)
    return {name: table[name].tolist() for name in table}


def test_the_names():
    calls = {"check", "count", "guess", "period", "plot", "prove", "solve", "sweep", "table"}
    errors = {"FileError", "InputError", "LimitError", "SweepError", "VersionError"}
    assert calls | errors | {"Chart", "GrundyError", "Result", "Rule", "Table"} <= set(grundy.__all__)
    assert all(issubclass(getattr(grundy, name), grundy.GrundyError) for name in errors)
    assert issubclass(grundy.InputError, ValueError) and issubclass(grundy.FileError, OSError)
    printed = subprocess.run([sys.executable, "-m", "grundy", "--version"], capture_output=True, text=True).stdout
    assert printed.split() == ["grundy", grundy.__version__]


def test_solve(tmp_path):
    for position in [(1, 3, 3), ([1, 3, 3],), ("1,3,3",), (numpy.array([1, 3, 3]),), (1, (3, 3))]:
        holds(grundy.solve("matchnim", *position), game="matchnim", position=[1, 3, 3], outcome="N", grundy=7)
    holds(grundy.solve("flip", "--"), position="--", outcome="P", winning_move=None)
    holds(grundy.solve("nim", 1, 1, misere=True, method="plain", threads=1, memory="1GiB", quiet=True), grundy=1)
    holds(grundy.solve("matchnim", 2, 2, 2, outcomes=True, force=False), grundy=None)
    assert {"to", "description"} <= set(grundy.solve("kayles", 5, grundy=True).winning_move)
    assert [option["grundy"] for option in grundy.solve("flip", "++++", moves=True).moves] == [1, 0, 1]
    (tmp_path / "my.game").write_text(RULE)
    (tmp_path / "position").write_text("7")
    holds(grundy.solve(tmp_path / "my.game", file=tmp_path / "position"), grundy=1)
    holds(grundy.solve(RULE, 7), game="rule.game:2", grundy=1)
    holds(grundy.solve(grundy.Rule(RULE, "k=3"), 7), grundy=3)
    assert grundy.Rule(text=RULE, parameters="3").parameters == "3"


def test_table(tmp_path):
    table = grundy.table("nim", piles=2, min=1, max=2.0, out=tmp_path / "t.csv")
    assert cells(table) == {"p1": [1, 1, 2], "p2": [1, 2, 2], "grundy": [0, 3, 0]}
    assert len(table) == 3 and table.columns["grundy"].dtype == numpy.int64
    assert table.to_pandas().to_dict("list") == cells(table)
    assert repr(table).startswith("p1,p2,grundy\n") and "<table>" in table._repr_html_()
    assert cells(grundy.table(table=tmp_path / "t.csv")) == cells(grundy.table(table=table)) == cells(table)
    assert (tmp_path / "t.csv.json").exists()
    for length in [(0, 1), range(2), "0..1"]:
        assert cells(grundy.table("flip", length=length, outcomes=True)) == {
            "string": ["", "+", "-"],
            "outcome": ["P", "P", "P"],
        }
    chosen = grundy.table("wythoff", max=9, range={"p1": 3}, where="lose", select=["p2", "big=p2**40", "odd=p2%2==1"])
    assert cells(chosen) == {"p2": [5], "big": [5**40], "odd": [True]}
    assert [chosen[name].dtype for name in chosen] == [numpy.int64, object, bool]
    assert cells(grundy.table("matchnim", piles=3, max=2, exceptions=True))["grundy"] == [0, 1]
    grundy.table("0.07", max=5, where="lose", select="n", format="bfile", offset=0, out=tmp_path / "b.txt")
    assert (tmp_path / "b.txt").read_text() == "0 0\n1 1\n2 5\n"


def test_count():
    assert cells(grundy.count("flip", length=(1, 2), by="length", where="lose")) == {
        "length": [1, 2],
        "grundy": [0, 0],
        "count": [2, 3],
    }
    assert cells(grundy.count(grundy.table("kayles", max=3), outcomes=True)) == {"outcome": ["N", "P"], "count": [3, 1]}
    assert sum(grundy.count("flip", length=100)["count"]) == 2**100


def test_period(tmp_path):
    proved = grundy.period("kayles")
    holds(proved, game="octal:0.77", status="proved", preperiod=71, period=12, saltus=0, computed=167, window=[71, 155])
    holds(proved, max_value=8, max_value_at=27, last_losing=0, rare=None)
    assert proved and proved.theorem and proved.checksum.startswith("crc32:")
    unproved = grundy.period("0.6", max=99, exhaust=True, checkpoint=tmp_path / "c", checkpoint_every=5)
    holds(unproved, status="none", period=None)
    assert not unproved and (tmp_path / "c").exists()


def test_check(tmp_path):
    false = grundy.check("matchnim", "g == sum(p)", piles=3, max=2, show=1)
    first = {"p1": 1, "p2": 1, "p3": 1, "grundy": 0}
    holds(false, claim="g == sum(p)", holds=False, checked=10, failed=2, counterexamples=[first])
    assert not false and grundy.check("wythoff", max=9)
    assert grundy.check(grundy.table("kayles", max=9), "g < 9").checked == 10
    (tmp_path / "bare").write_text("1\n2\n")
    assert grundy.check(claim="g == n", table=tmp_path / "bare", offset=1, columns="grundy")
    undecided = grundy.check(game="kayles", claim="g == 0", max=3, where="n > 3")
    assert undecided.holds is None and not undecided


def test_guess():
    for found in [grundy.guess("nim", piles=3, max=15), grundy.guess(grundy.table("nim", piles=3, max=15))]:
        holds(found, fitted=286, tested=530)
        assert found and found.guesses[0]["claim"] == "g == xor(p)"
    assert not grundy.guess("officers", max=5)


def test_prove(tmp_path):
    proved = grundy.prove("nim", "lose == (p1 == p2)", piles=2, min=0, bits=8, timeout=100, emit=tmp_path / "p.smt2")
    holds(proved, status="proved", claim="lose == (p1 == p2)", counterexample=None)
    assert proved and proved.reason and "check-sat" in (tmp_path / "p.smt2").read_text()
    refuted = grundy.prove("kayles", "g < 3")
    holds(refuted, status="refuted", counterexample={"n": 3, "grundy": 3})
    assert not refuted


def test_plot(tmp_path):
    table = grundy.table("kayles", max=200, out=tmp_path / "t.csv")
    chart = grundy.plot(table, x="n", y="g + 1", where="n > 1", title="Kayles")
    assert isinstance(chart, grundy.Chart) and "Kayles" in chart.svg and chart.png is None
    assert chart._repr_svg_() == chart.svg
    chart = grundy.plot(tmp_path / "t.csv", tmp_path / "p.png", kind="fold", period=12)
    assert chart.png == chart._repr_png_() == (tmp_path / "p.png").read_bytes() and chart.svg is None


def test_sweep(tmp_path):
    out = tmp_path / "d"
    totals = grundy.sweep(grundy.Rule(RULE, "{1..2}"), max=50, seconds=100, claims=["period == a + 1"], out=out)
    holds(totals, folder=str(out), games=2, statuses=totals.statuses, claims={"checked": 1}, cut_short=0)
    assert sum(totals.statuses.values()) == 2 and Path(out, "summary.csv").exists()
    assert len(grundy.sweep("0.7?", shard="1/2", dry_run=True).work) == 4


def test_errors(tmp_path):
    (tmp_path / "games.txt").write_text("0.78\nkayles\n")
    cases = [
        (grundy.InputError, lambda: grundy.solve("nimm", 1)),
        (grundy.InputError, lambda: grundy.table("kayles", no_such_option=3)),
        (grundy.LimitError, lambda: grundy.table("matchnim", piles=9, max=1000)),
        (grundy.FileError, lambda: grundy.plot(tmp_path / "missing.csv")),
        (grundy.SweepError, lambda: grundy.sweep(tmp_path / "games.txt", max=500, out=tmp_path / "d")),
    ]
    for error, call in cases:
        with pytest.raises(error):
            call()
