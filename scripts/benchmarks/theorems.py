"""What `guess` finds on the whole catalogue, and what `prove` makes of it."""

import json
import shlex
from pathlib import Path

from .measure import grundy, once, seconds, table

# A game with its number of piles, then the rest of its space.
SPACES = [
    ("nim --piles 3", "--max 15"),
    ("misere:nim --piles 3", "--max 15 --outcomes"),
    ("laskers-nim", "--max 100"),
    ("maximum-nim", "--max 200"),
    ("delete-nim", "--max 40"),
    ("yama", "--max 30"),
    ("matchnim --piles 3", "--max 20"),
    ("matchnim --piles 4", "--max 24"),
    ("matchnim --piles 5", "--max 45"),
    ("wythoff", "--max 60 --outcomes"),
    ("moore:2 --piles 4", "--max 12 --outcomes"),
    ("greedy-nim --piles 4", "--max 10 --outcomes"),
    ("moore:2 --piles 3", "--max 30"),
    ("wythoff-pass", "--max 60 --outcomes"),
    ("euclid", "--min 1 --max 60"),
    ("circular-nim", "--max 6 --outcomes"),
    ("fibonacci-nim", "--max 60 --outcomes"),
    ("mock-turtles --piles 9", "--max 1"),
    ("welter --piles 2", "--max 40 --where 'p1 < p2'"),
    ("welter --piles 3", "--max 20 --where 'p1 < p2 < p3'"),
    ("flip", "--length 0..14"),
    ("flip-ring", "--length 0..12"),
]
CHAOTIC = ["officers --max 3000", "grundys-game --max 3000", "wythoff --max 100"]


def run(folder: Path) -> list[str]:
    rows, found = [], 0
    for game, space in SPACES:
        guessed = once(grundy(f"guess {game} {space} --json"), folder, [0, 3])
        cells = ["missed", seconds(guessed), "", ""]
        for claim in [guess["claim"] for guess in json.loads(guessed.output)["guesses"]][:1]:
            proof = once(grundy(f"prove {game} {shlex.quote(claim)} --timeout 12 --json"), folder, [0, 1, 3])
            shown = f"`{claim}`".replace("|", "\\|") if len(claim) < 90 else f"{claim.count(' if ')} cases"
            cells = [shown, seconds(guessed), json.loads(proof.output)["status"], seconds(proof)]
            found += 1
        rows.append([f"`{game} {space}`", *cells])
    for space in CHAOTIC:
        once(grundy(f"guess {space}"), folder, [3])
    return [
        "# Guesses and proofs",
        f"`guess` finds a formula for {found} of these {len(SPACES)} spaces; each has a known one. "
        "Its first guess then goes to `prove --timeout 12`, without the space's `--min` or `--where`. "
        f"It rightly offers nothing for {', '.join(f'`{space}`' for space in CHAOTIC)}.",
        table("space | first guess | time | prove | time", rows),
    ]
