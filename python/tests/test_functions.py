"""Games whose rules are a Python function."""

import itertools
import threading

import pytest

import grundy
from grundy import Ruleset, Sum


def kayles(row):
    for left in (row - 1, row - 2):
        for part in range(left // 2 + 1):
            yield Sum(part, left - part)


def wythoff(piles):
    x, y = piles
    yield from ((left, y) for left in range(x))
    yield from ((x, left) for left in range(y))
    yield from ((x - taken, y - taken) for taken in range(1, min(x, y) + 1))


def dominoes(cells):
    for x, y in cells:
        for other in [(x + 1, y), (x, y + 1)]:
            if other in cells:
                yield cells - {(x, y), other}


def board(width, height):
    return frozenset(itertools.product(range(width), range(height)))


def values(game, **space):
    return grundy.table(game, **space)["grundy"].tolist()


def test_values_are_those_of_the_built_in_game():
    assert values(kayles, max=150) == values("kayles", max=150)
    assert values(kayles, max=14, misere=True) == values("misere:kayles", max=14)
    assert grundy.compare("wythoff", grundy.table(wythoff, piles=2, max=12)).checked == 13 * 13
    assert grundy.compare(wythoff, grundy.table("wythoff", max=12))


def test_it_has_checks_guesses_counts_and_charts():
    assert grundy.check(wythoff, "lose == (min(p) == floor_phi(abs(p1 - p2)))", piles=2, max=20)
    assert not grundy.check(kayles, "g < 8", max=30)
    assert grundy.guess(lambda n: range(max(n - 3, 0), n), max=60).guesses[0]["claim"] == "g == n % 4"
    assert grundy.count(kayles, max=40, outcomes=True)["count"].tolist() == [40, 1]
    assert "kayles" in grundy.plot(grundy.table(kayles, max=50)).svg
    assert "my game" in grundy.plot(grundy.table(Ruleset(kayles, name="my game"), max=50)).svg


def test_nothing_is_called_proved():
    found = grundy.period(kayles, max=500)
    assert (found.status, found.period, bool(found)) == ("observed", 12, False)
    assert grundy.prove(kayles, "g <= 8").status == "unknown"
    assert grundy.prove(kayles, "g < 8").counterexample == {"n": 27, "grundy": 8}
    assert "proved" not in grundy.plot(grundy.table(kayles, max=500)).svg


def test_a_position_is_anything_hashable():
    solved = grundy.solve(dominoes, board(2, 3), moves=True)
    assert solved.position == board(2, 3) and solved.grundy == 1
    assert {option["to"] for option in solved.moves} == set(dominoes(board(2, 3)))
    assert grundy.solve(dominoes, solved.winning_move["to"]).outcome == "P"


def test_a_row_stands_for_a_position():
    strip = Ruleset(dominoes, position=lambda length: board(length, 1))
    assert values(strip, max=12) == values("0.07", max=12)
    assert grundy.solve(Ruleset(dominoes, position=board), 2, 3).grundy == 1


def test_sums_are_positions_too():
    solved = grundy.solve(kayles, Sum(7, Sum(4)))
    assert (solved.position, solved.grundy) == (Sum(7, 4), 2 ^ 1)
    assert grundy.solve(kayles, solved.winning_move["to"]).outcome == "P"

    two_rows = grundy.table(Ruleset(kayles, position=Sum), piles=2, max=9)
    assert grundy.check(two_rows, "g == G('kayles', p1) ^ G('kayles', p2)")


def test_the_function_runs_on_one_thread_and_once_for_a_file(tmp_path):
    calls = []

    def counted(row):
        calls.append(threading.get_ident())
        return kayles(row)

    grundy.table(counted, max=100, threads=2)
    alone = len(calls)
    assert len(set(calls)) == 1
    grundy.table(counted, max=100, out=tmp_path / "t.csv")
    assert len(calls) == 2 * alone
    assert grundy.compare("kayles", tmp_path / "t.csv").checked == 101


def test_its_own_exception_comes_back_with_its_traceback():
    def fussy(heap):
        return [heap // (13 - heap) * 0] if heap else []

    for call in [lambda: grundy.solve(fussy, 13), lambda: grundy.table(fussy, max=20)]:
        with pytest.raises(ZeroDivisionError) as raised:
            call()
        assert raised.traceback[-1].name == "fussy"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        (lambda n: [(n + 1) % 3], grundy.InputError, "0 -> 1 -> 2 -> 0"),
        (lambda n: [[n]], TypeError, "unhashable"),
        (lambda n: None, TypeError, "not iterable"),
        (lambda n: [n - 1], grundy.LimitError, "memory"),
        (lambda n: itertools.count(1), grundy.LimitError, "memory"),
    ],
)
def test_a_faulty_function_is_an_error(options, error, cause):
    with pytest.raises(error, match=cause):
        grundy.solve(options, 0, memory="8MiB")


def test_a_function_cannot_be_swept(tmp_path):
    with pytest.raises(grundy.InputError, match="name of a game"):
        grundy.sweep(kayles, out=tmp_path / "d")


def test_the_numbers_of_a_row_stand_for_its_position():
    game = grundy.Ruleset(lambda n: range(n), position=lambda a, b: a + b)
    table = grundy.table(game, piles=2, min=2, max=2)
    assert grundy.solve(game, table["p1"][0], table["p2"][0]).grundy == 4
