"""Tables in memory are read, and never computed again."""

import pickle

import numpy
import pandas
import pytest

import grundy

NIM = {"piles": 2, "max": 15}


def forms():
    table = grundy.table("nim", **NIM)
    frame = table.to_pandas()
    return [
        table,
        pickle.loads(pickle.dumps(table)),
        frame,
        frame.set_index(["p1", "p2"]),
        frame.sample(frac=1, random_state=1),
        frame.astype("uint8"),
        frame.astype("uint64"),
        frame.astype("Int64"),
        frame.astype(float),
        frame.astype(str),
        frame.rename(columns={"grundy": "G"}),
        dict(table.columns),
        frame.to_dict("list"),
    ]


@pytest.mark.parametrize("data", forms())
def test_every_form_gives_the_answers_of_the_game(data):
    assert grundy.check(data, "g == p1 ^ p2").checked == 136
    assert grundy.check(data, "g < 15").failed == grundy.check("nim", "g < 15", **NIM).failed == 8
    assert grundy.compare("nim", data)
    assert grundy.guess(data).guesses == grundy.guess("nim", **NIM).guesses
    assert grundy.count(data)["count"].tolist() == grundy.count("nim", **NIM)["count"].tolist()
    assert grundy.families(data, where="lose", fit=7)
    assert grundy.plot(data).svg.startswith("<svg")


def test_a_change_to_an_array_is_seen():
    table = grundy.table("kayles", max=200)
    assert "(proved)" in grundy.plot(table).svg
    table["grundy"][150] = 99
    assert grundy.check(table, "g < 9").counterexamples == [{"n": 150, "grundy": 99}]
    assert grundy.compare("kayles", table).failed == 1
    assert grundy.count(table, where="g > 8")["grundy"].tolist() == [99]
    assert "(proved)" not in grundy.plot(table).svg


def test_a_changed_table_is_not_saved_as_the_games(tmp_path):
    table = grundy.table("kayles", max=200)
    table["grundy"][150] = 99
    grundy.table(table, out=tmp_path / "t.csv")
    assert "(proved)" not in grundy.plot(tmp_path / "t.csv").svg


def test_strings_outcomes_and_other_columns():
    strings = grundy.table("flip", length=(0, 6), outcomes=True)
    assert grundy.compare("flip", strings.to_pandas()).checked == 127
    data = {"n": range(3), "grundy": [0, 1, 2], "big": [0, 2**100, 2**101], "odd": numpy.arange(3) % 2 == 1}
    assert grundy.check(data, "big == n * 2**100 and odd == (n == 1)")


def test_a_missing_cell_is_never_read_as_a_number():
    frame = pandas.DataFrame({"n": [0, 1, 2], "grundy": [0, 1, 2], "extra": [0, None, 2]})
    assert grundy.check(frame, "g == n")
    assert grundy.table(frame)["extra"].tolist() == [0, None, 2]
    with pytest.warns(UserWarning, match="rows without a value"):
        verdict = grundy.check(frame.assign(grundy=frame.extra), "g == n")
    assert verdict.counterexamples == [{"n": 1, "grundy": None, "extra": None}]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"n": [0, 1], "grundy": [0]}, "rows"),
        ({"n": [0, 1], "grundy": [0, 1.5]}, "1.5"),
        ({"n": [0], "grundy": [2.0**60]}, "lost digits"),
        ({"n": [0], "grundy": numpy.zeros((1, 2))}, "one dimension"),
        ({0: 0, 1: 1}, "one dimension"),
        ({}, "no columns"),
    ],
)
def test_bad_data_is_refused_with_its_cause(data, cause):
    with pytest.raises(grundy.InputError, match=cause):
        grundy.check(data, "g == n")


def test_a_space_does_not_go_with_data():
    with pytest.raises(grundy.InputError, match="`where`"):
        grundy.check({"n": [0], "grundy": [0]}, "g == n", max=5)


def test_the_index_beside_bare_values_gives_their_heaps():
    frame = pandas.DataFrame({"grundy": [1, 2, 3, 1]}, index=[1, 2, 3, 4])
    assert grundy.compare("kayles", frame).checked == 4
    assert grundy.compare("kayles", frame)


def test_an_index_that_is_also_a_column_is_read_once():
    frame = grundy.table("nim", **NIM).to_pandas().set_index("p1", drop=False)
    assert grundy.check(frame, "g == p1 ^ p2")


def test_a_set_has_no_order_and_is_no_column():
    with pytest.raises(grundy.InputError, match="must be a list"):
        grundy.check({"n": [0, 1], "grundy": {0, 1}}, "g == n")


def test_a_table_knows_the_names_of_its_rule():
    table = grundy.table("param k = 2\npiles a, b\nmove choose t in 1..min(a, k); a -= t", max=9)
    assert grundy.check(table, "g == a % (k + 1)")


def test_layouts_matrices_and_figures(tmp_path):
    (tmp_path / "bare.txt").write_text("0 1 2 3\n1 2 0 4\n2 0 1 5\n3 4 5 6\n")
    with pytest.raises(grundy.InputError, match="layout"):
        grundy.compare("wythoff", tmp_path / "bare.txt")
    assert grundy.compare("wythoff", tmp_path / "bare.txt", layout="matrix", offset=0).checked == 16
    assert "shifted up" in grundy.compare("kayles", {"x": [0, 1, 2, 3], "SG value": [1, 2, 3, 1]}).hint
    assert grundy.compare("kayles", {"n": [0, 1], "win": [False, True]}).hint is None

    table = grundy.table("kayles", max=5, out=tmp_path / "m.csv", format="matrix", period=4)
    assert (tmp_path / "m.csv").read_text() == "n,0,1,2,3\n0,0,1,2,3\n4,1,4,,\n"
    chart = grundy.plot(table, tmp_path / "p.pdf", size=(400, 300), x_label="pins", colours=["red", "blue"])
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")
    assert chart.svg.startswith('<svg width="400" height="300"') and ">pins<" in chart.svg and "#0000FF" in chart.svg
    with pytest.raises(grundy.InputError, match="width and a height"):
        grundy.plot(table, size="big")
