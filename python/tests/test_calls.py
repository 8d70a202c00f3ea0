import importlib.metadata
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbclient
import nbformat
import numpy
import pytest

import grundy

ROOT = Path(__file__).parents[2]
B_FILE = ROOT / "data" / "flip" / "b-losing-ring.txt"
RULE = "piles x, y\nmove choose t in 1..x; x -= t\nmove choose t in 1..y; y -= t"


def command(*words):
    return subprocess.run([Path(sys.executable).with_name("grundy"), *map(str, words)], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: grundy.games(), "games"),
        (lambda: grundy.games("wythoff"), "games wythoff"),
        (lambda: grundy.solve("matchnim", [1, 3, 3], moves=True), "solve matchnim 1 3 3 --moves"),
        (lambda: grundy.period("0.6", max=9999), "period 0.6 --max 9999"),
        (lambda: grundy.check("flip", "g<2", length=5, show=2), "check flip g<2 --length 5 --show 2"),
        (lambda: grundy.compare("nim", B_FILE), f"compare nim {B_FILE}"),
        (lambda: grundy.guess("nim", piles=2, max=15), "guess nim --piles 2 --max 15"),
        (lambda: grundy.families("yama", max=40, where="lose", fit=20), "families yama --max 40 --where lose --fit 20"),
        (lambda: grundy.prove("kayles", "g<8"), "prove kayles g<8"),
        (lambda: grundy.prove("wythoff", prover="automata"), "prove wythoff --prover automata"),
        (lambda: grundy.learn("wythoff", outcomes=True), "learn wythoff --outcomes"),
        (lambda: grundy.learn("nim", piles=2, value=3, numeration="base:2"), "learn nim --piles 2 --value 3"),
        (lambda: grundy.solve("nim", 10**18, 3), "solve nim 1e18 3"),
        (lambda: grundy.sweep("0.7?", dry_run=True), "sweep 0.7? --dry-run"),
        (lambda: grundy.sweep("0.7?", work=2.5, dry_run=True), "sweep 0.7? --work 2.5 --dry-run"),
    ],
)
def test_results_are_the_commands_json(call, line):
    assert dict(call()) == json.loads(command(*line.split(), "--json").stdout)


def test_families_are_proved_from_their_text(tmp_path):
    path = tmp_path / "five.csv"
    path.write_text(str(grundy.families("matchnim", piles=5, max=60, exceptions=True, fit=40)))
    proof = grundy.prove("matchnim", families=path, piles=5)
    assert proof and proof.method == "listing"
    with pytest.raises(grundy.InputError, match="not both"):
        grundy.prove("matchnim", "g > 0", families=path)


def test_a_learned_automaton_answers_and_is_saved(tmp_path):
    learning = grundy.learn("delete-nim", out=tmp_path / "a.json", emit=tmp_path / "a.mona")
    assert learning and "ws1s" in (tmp_path / "a.mona").read_text()
    learning.automaton.save(tmp_path / "b.json")
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()
    loaded = grundy.Automaton.load(tmp_path / "b.json")
    assert (loaded.tracks, loaded.states, loaded.value) == (["p1", "p2", "grundy"], 3, None)
    assert loaded.accepts(2**40 - 1, 0, 40) and not loaded.accepts(2**40 - 1, 0, 39)
    for numbers in [(1, 2), (1, 2, -1), (1, 2, 0.5)]:
        with pytest.raises(grundy.InputError):
            loaded.accepts(*numbers)

    unknown = grundy.learn("wythoff", seconds=0.5)
    assert not unknown and unknown.automaton is None and "outcomes=True" in unknown.reason
    with pytest.raises(grundy.InputError, match="no rule file"):
        grundy.learn(lambda n: range(n))


def test_shards_are_merged_and_reported(tmp_path):
    for index in [1, 2]:
        grundy.sweep("subtraction:{1..5 choose 2}", max=500, shard=f"{index}/2", out=tmp_path / f"part{index}")
    assert grundy.merge(tmp_path.glob("part*"), out=tmp_path / "all").statuses == {"proved": 10}
    grundy.report(tmp_path / "all", tmp_path / "sweep.html")
    assert "subtraction:2,5" in (tmp_path / "sweep.html").read_text()
    grundy.report(grundy.table("kayles", max=99), tmp_path / "table.html", where="n > 3")
    assert "octal:0.77" in (tmp_path / "table.html").read_text()


def test_a_rule_is_told_its_method():
    assert grundy.explain("wythoff", max=500).method == "running-sets"


def test_messages_name_keywords_and_not_flags():
    with pytest.raises(grundy.LimitError, match="force=True") as raised:
        grundy.check("flip", "g < 9", length=40)
    assert "--" not in str(raised.value)
    assert "max=9" in repr(grundy.check("kayles", "g < 9", max=9))


def test_a_result_is_true_only_if_it_holds():
    assert grundy.solve("flip", "--").outcome == "P"
    assert (grundy.period("kayles").period, bool(grundy.period("0.6", max=99))) == (12, False)
    assert not grundy.check("matchnim", "g == sum(p)", piles=3, max=5)
    assert grundy.check(RULE, "g == x ^ y", max=9).checked == 100


def test_tables_equal_the_csv(tmp_path):
    cases = [
        ("matchnim", {"piles": 3, "max": 30, "range": {"p1": range(1, 4)}}),
        ("flip", {"length": (0, 12), "outcomes": True}),
        ("kayles", {"max": 5000, "select": ["n", "big=n**9", "odd=g%2==1"], "where": "n > 3"}),
    ]
    for game, options in cases:
        table = grundy.table(game, out=tmp_path / "t.csv", **options)
        lines = (tmp_path / "t.csv").read_text().replace("[", "").replace("]", "").splitlines()
        assert lines == [
            ",".join(table),
            *(",".join(map(str, row)) for row in zip(*table.columns.values(), strict=True)),
        ]
    frame = grundy.table("nim", piles=2, max=3).to_pandas()
    assert (frame.grundy == frame.p1 ^ frame.p2).all() and frame.grundy.dtype == numpy.int64


def test_counts_are_exact(tmp_path):
    grundy.count("flip", length=(99, 100), by="length", out=tmp_path / "c.csv")
    assert (tmp_path / "c.csv").read_text() == command("count", "flip", "--length", "99..100", "--by", "length").stdout
    assert sum(grundy.count("flip", length=15000)["count"]) == 2**15000
    assert len(grundy.count("flip", length=3, where="g > 9")) == 0


def test_things_display_as_text():
    table = grundy.table("kayles", max=200, select='n,tag="<b>"')
    assert "&lt;b&gt;" in table._repr_html_()
    assert "(proved)" in grundy.plot(grundy.table("kayles", max=200))._repr_svg_()


def test_errors_are_typed_and_have_the_commands_message():
    with pytest.raises(grundy.InputError) as raised:
        grundy.period("octal:0.78")
    assert f"error: {raised.value}\n" == command("period", "octal:0.78").stderr
    for options in [
        {"piles": 9, "max": 1000},
        {"piles": 6, "max": 120},
        {"piles": 4, "max": 90, "where": "win", "memory": "1MB"},
    ]:
        with pytest.raises(grundy.LimitError):
            grundy.table("matchnim", **options)
    with pytest.raises(grundy.InputError, match="`mx`"):
        grundy.table("kayles", mx=3)
    with pytest.raises(grundy.FileError):
        grundy.plot("missing.csv")


@pytest.fixture
def ctrl_c():
    """Sends Ctrl-C after a moment. A background job ignores that signal, unless it is given a handler."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_stops_a_call_that_has_released_the_gil(ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        grundy.period("0.007", max=10**8, force=True)
    assert grundy.solve("kayles", 5).grundy == 4


def test_ctrl_c_stops_a_call_that_waits_for_input(ctrl_c, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(KeyboardInterrupt):
        grundy.count(table=tmp_path / "pipe")


def test_the_command_ends_on_ctrl_c_without_a_traceback(tmp_path):
    def ctrl_c_is_default():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [
        Path(sys.executable).with_name("grundy"),
        "table",
        "flip",
        "--length",
        "33",
        "--where",
        "g > 99",
        "-o",
        "t",
    ]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=ctrl_c_is_default) as process:
        while not (tmp_path / ".t.partial").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
        assert process.wait() == 130


def test_the_package_carries_the_fonts_licence():
    assert any(file.name == "LICENSE-DejaVu" for file in importlib.metadata.files("grundy"))


def test_the_notebook_ends_in_a_proof(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "from-rule-to-proof.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output["data"] for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert any("image/svg+xml" in output for output in outputs)
    assert outputs[-1]["text/plain"].startswith("Proved")


def test_guesses_for_one_value_are_proved():
    found = grundy.guess("nim", piles=2, max=20, value=1, prove=True)
    assert (found.guesses[0]["claim"], found.guesses[0]["status"]) == ("(g == 1) == (xor(p) == 1)", "proved")


def test_periods_along_rows(tmp_path):
    one = grundy.period("wythoff", range={"p1": 3}, max=200)
    assert (one.period, one.saltus, one.row) == (6, 6, {"p1": 3})
    several = grundy.period("wythoff", range={"p1": (2, 3)}, max=200, out=tmp_path / "rows.csv")
    assert several.rows[1] == dict(one)
    assert (tmp_path / "rows.csv").read_text() == f"{several!r}\n"
    swept = grundy.sweep("wythoff", range={"p1": (2, 3)}, max=200, periods=True, out=tmp_path / "sweep")
    assert swept.statuses == {"observed": 2}


def test_a_quotient_is_true_only_for_the_whole_game():
    whole = grundy.quotient("kayles")
    assert (bool(whole), whole.order, whole.period, whole.images[:3]) == (True, 40, 12, ["1", "a", "b"])
    assert whole.to_latex() + "\n" == command("quotient", "kayles", "--format", "latex").stdout
    partial = grundy.quotient("kayles", max=10)
    assert (bool(partial), partial.status, partial.order) == (False, "partial", 18)
    assert "max_order" in str(grundy.quotient("0.26", max_order=20))


def test_classes_and_sweeps_of_quotients(tmp_path):
    classes = grundy.classify("nim", piles=2, max=4).classes
    assert [one["class"] for one in classes if not one["holds"]] == ["pet"]
    assert grundy.check(grundy.table("kayles", min=5, max=5), "genus == '4^146'")
    totals = grundy.sweep("0.7?", quotients=True, max=20, max_order=50, out=tmp_path / "q")
    assert set(totals.statuses) == {"partial", "proved"}
