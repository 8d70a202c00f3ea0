"""The scoreboard: which published results are guessed, and which proved, from the rule alone."""

import itertools
import json
import random
import shlex
from dataclasses import dataclass
from pathlib import Path

from .measure import SAMPLES, grundy, once, seconds, table

# A longer claim is shown by its length.
LONGEST_SHOWN = 130
SEEDS = 20


@dataclass(frozen=True)
class Space:
    """A guess is made on `seen`, and counts only if it holds on `larger` too."""

    game: str
    seen: str
    larger: str
    value: int | None = None


FORMULAS = [
    Space("nim --piles 3", "--max 15", "--max 40"),
    Space("misere:nim --piles 3 --outcomes", "--max 15", "--max 40"),
    Space("laskers-nim", "--max 100", "--max 2000"),
    Space("maximum-nim", "--max 200", "--max 3000"),
    Space("delete-nim", "--max 40", "--max 150"),
    Space("yama", "--max 30", "--max 100"),
    Space("matchnim --piles 3", "--max 20", "--max 100"),
    Space("matchnim --piles 4", "--max 24", "--max 70"),
    Space("matchnim --piles 5", "--max 45", "--max 60"),
    Space("wythoff --outcomes", "--max 60", "--max 300"),
    Space("moore:2 --piles 4 --outcomes", "--max 12", "--max 24"),
    Space("greedy-nim --piles 4 --outcomes", "--max 10", "--max 24"),
    Space("moore:2 --piles 3", "--max 30", "--max 60"),
    Space("wythoff-pass --outcomes", "--max 60", "--max 200"),
    Space("euclid --min 1", "--max 60", "--max 300"),
    Space("circular-nim --outcomes", "--max 6", "--max 11"),
    Space("fibonacci-nim --outcomes", "--max 60", "--max 300"),
    # Nine coins have no larger space.
    Space("mock-turtles --piles 9", "--max 1", "--max 1"),
    Space("welter --piles 2 --where 'p1 < p2'", "--max 40", "--max 200"),
    Space("welter --piles 3 --where 'p1 < p2 < p3'", "--max 20", "--max 50"),
    Space("flip", "--length 0..14", "--length 0..18"),
    Space("flip-ring", "--length 0..12", "--length 0..16"),
]
PARTITIONS_AND_GRAPHS = [
    Space("chomp --where 'len(p) == 2' --outcomes", "--piles 2 --max 30", "--piles 2 --max 60"),
    Space("downright --where 'len(set(p)) == 1'", "--sum 1..30", "--sum 1..40"),
    Space("pnim --where 'len(set(p)) == 1'", "--sum 1..30", "--sum 1..36"),
    Space("lctr --where 'len(set(p)) == 1 and min(len(p), p[0]) >= 3'", "--sum 1..48", "--sum 1..56"),
    Space("crim --outcomes", "--sum 1..20", "--sum 1..30"),
    Space("rit", "--sum 1..20", "--sum 1..30"),
    Space("sato-welter", "--sum 1..16", "--sum 1..24"),
    Space("node-kayles", "--graphs path:0..300", "--graphs path:0..400"),
    Space("arc-kayles", "--graphs path:0..300", "--graphs path:0..400"),
    Space("domination --outcomes", "--graphs path:1..30", "--graphs path:1..50"),
    Space("cram --outcomes", "--graphs grid:2x1..14", "--graphs grid:2x1..18"),
]
PAPERS = [
    Space("a-wythoff.game --outcomes", "--max 100", "--max 400"),
    Space("a-wythoff-plain.game --outcomes", "--max 100", "--max 400"),
    Space("block-wythoff.game --outcomes", "--max 20", "--max 30"),
    Space("chomp3.game --range c=0 --where 'a >= b and a > 0' --outcomes", "--max 40", "--max 100"),
    Space("cn52.game --outcomes", "--max 8", "--max 13"),
    Space("cn63.game --outcomes", "--max 5", "--max 8"),
    Space("corners.game", "--max 20", "--max 40"),
    Space("f-wythoff.game --outcomes", "--max 100", "--max 400"),
    Space("f-wythoff.game", "--max 100", "--max 400", value=1),
    Space("f-wythoff.game", "--max 100", "--max 400", value=2),
    Space("mark.game", "--max 500", "--max 10000"),
    Space("nim-pass.game --piles 2 --range pass=1 --outcomes", "--max 40", "--max 200"),
    Space("ruler.game --where 'lo == hi > 0'", "--max 40", "--max 80"),
    Space("slow-exact.game --piles 3 --outcomes", "--max 24", "--max 80"),
    Space("slow-exact.game --piles 3", "--max 30", "--max 80"),
    Space("three-path.game --range e=0", "--max 600", "--max 3000"),
    Space("triangle.game --outcomes", "--max 30", "--max 60"),
    Space("triangular-wythoff.game --outcomes", "--max 60", "--max 200"),
    Space("vector2.game --outcomes", "--max 60", "--max 400"),
]
ROWS = [
    "three-path.game --range e=0",
    "arc-star.game --range p1=1 --range p2=2",
    "vector5.game --range x=30",
    "wythoff --range p1=3",
    "kayles",
    "dawsons-chess",
    "dawsons-kayles",
]
CHAOTIC = [
    "officers --max 3000",
    "grundys-game --max 3000",
    "wythoff --max 100",
    "maharaja.game --max 200 --outcomes",
    "euler260.game --max 40 --outcomes",
    "vector5.game --max 200 --outcomes",
]


@dataclass(frozen=True)
class Noise:
    piles: int
    side: int
    values: int | None = None
    """Each value below this is as likely as any other. Without it, the table has outcomes."""
    share_losing: float = 0.0

    def text(self, seed: int) -> str:
        dice = random.Random(seed)

        def cell() -> object:
            if self.values is not None:
                return dice.randrange(self.values)
            return "P" if dice.random() < self.share_losing else "N"

        names = [f"p{pile + 1}" for pile in range(self.piles)] + ["outcome" if self.values is None else "grundy"]
        positions = itertools.product(range(self.side), repeat=self.piles)
        rows = [",".join(map(str, [*position, cell()])) for position in positions]
        return "\n".join([",".join(names), *rows, ""])


NOISE = [
    Noise(1, 60, values=2),
    Noise(1, 200, share_losing=0.05),
    Noise(2, 12, values=4),
    Noise(2, 12, share_losing=0.5),
    Noise(2, 30, share_losing=0.02),
    Noise(3, 7, share_losing=0.1),
]


@dataclass(frozen=True)
class Score:
    cells: list[str]
    is_guessed: bool = False
    is_proved: bool = False


def score(space: Space) -> Score:
    line = f"{space.game} {space.seen}" + ("" if space.value is None else f" --value {space.value}")
    guessed = once(grundy(f"guess {line} --json"), SAMPLES, [0, 3])
    answer = json.loads(guessed.output)
    if not answer["guesses"]:
        return Score([f"`{line}`", "only an automaton" if answer["automaton"] else "missed", seconds(guessed), "", ""])
    claim = answer["guesses"][0]["claim"]
    shown = f"`{claim}`".replace("|", "\\|") if len(claim) <= LONGEST_SHOWN else f"{len(claim)} characters"
    further = once(grundy(f"check {space.game} {shlex.quote(claim)} {space.larger} --json"), SAMPLES, [0, 1])
    if not json.loads(further.output)["holds"]:
        return Score([f"`{line}`", f"{shown}, which fails on `{space.larger}`", seconds(guessed), "", ""])
    proof = once(grundy(f"guess {line} --prove --json"), SAMPLES, [0, 1, 3])
    status = json.loads(proof.output)["guesses"][0]["status"]
    return Score([f"`{line}`", shown, seconds(guessed), status, seconds(proof)], True, status == "proved")


def section(heading: str, spaces: list[Space]) -> list[str]:
    scores = [score(space) for space in spaces]
    guessed = sum(one.is_guessed for one in scores)
    proved = sum(one.is_proved for one in scores)
    return [
        f"## {heading}",
        f"{guessed} of {len(spaces)} are guessed, and {proved} proved.",
        table("space | first guess | time | with `--prove` | time", [one.cells for one in scores]),
    ]


def period_cells(row: str) -> list[object]:
    sought = once(grundy(f"period {row} --json"), SAMPLES, [0, 3])
    found = json.loads(sought.output)
    return [f"`{row}`", *(found[key] for key in ["status", "preperiod", "period", "saltus"]), seconds(sought)]


def false_guesses(folder: Path) -> int:
    count = 0
    for noise, seed in itertools.product(NOISE, range(SEEDS)):
        (folder / "noise.csv").write_text(noise.text(seed))
        answer = json.loads(once(grundy("guess --table noise.csv --json"), folder, [0, 3]).output)
        count += bool(answer["guesses"] or answer["automaton"])
    return count


def run(folder: Path) -> list[str]:
    for space in CHAOTIC:
        once(grundy(f"guess {space}"), SAMPLES, [3])
    return [
        "# Guesses and proofs",
        "Each space has a published result. A guess counts only if it also holds on a larger space, which the script "
        "names. `checked` means that no proof was found. The rule files are in "
        "`crates/grundy/tests/samples/games/`.",
        *section("The catalogue's formulas", FORMULAS),
        *section("The catalogue's partitions and graphs", PARTITIONS_AND_GRAPHS),
        *section("Games from papers", PAPERS),
        "## Periods",
        table("`period` | status | preperiod | period | saltus | time", map(period_cells, ROWS)),
        "## Where there is nothing to find",
        f"`guess` rightly offers no formula for {', '.join(f'`{space}`' for space in CHAOTIC)}.",
        f"Of {len(NOISE) * SEEDS} seeded random tables, of 60 to 900 rows on one to three piles, "
        f"{false_guesses(folder)} get a formula or an automaton.",
    ]
