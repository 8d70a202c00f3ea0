"""What the functions return. Each displays itself in a notebook."""

import html
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal


class Result(Mapping[str, Any]):
    """The keys of a command's JSON, by key or by attribute. It prints as the command's text."""

    def __init__(self, text: str, fields: Mapping[str, Any]) -> None:
        self._text = text
        self._fields = dict(fields)

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._fields:
            raise AttributeError(key)
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __bool__(self) -> bool:
        # Otherwise `if grundy.check(...)` would be true of a false claim.
        if "holds" in self._fields:
            return self._fields["holds"] is True
        if "status" in self._fields:
            return bool(self._fields["status"] == "proved")
        return bool(self._fields.get("guesses", True))

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{html.escape(self._text)}</pre>'


class Analysis(Result):
    """A position, solved. A move is a dict with the keys `to` and `description`."""

    game: str
    position: Any
    outcome: Literal["N", "P"]
    grundy: int | None
    winning_move: dict[str, Any] | None
    moves: list[dict[str, Any]]
    """Only with `moves=True`. Each also has the key `grundy`."""
    proof: str
    """Only if the position is too large to search: what was proved to get the answer."""


class Periodicity(Result):
    """What the search for a period has found. It is true only if a period is proved."""

    game: str
    status: Literal["proved", "observed", "none"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    computed: int
    max_value: int
    max_value_at: int
    last_losing: int | None
    theorem: str | None
    window: list[int] | None
    rare: dict[str, Any] | None
    checksum: str
    along: str
    """Only for a row: the column that grows."""
    row: dict[str, int]
    """Only for a row: its fixed columns."""
    obstacle: str
    """Only if a rule file's period is not proved: why not."""
    rows: list[dict[str, Any]]
    """Only for a range of rows: the keys above, for each. Beside it are just `game` and the weakest `status`."""


class Classification(Result):
    """The misère classes of a space. Each is a dict with the keys `class`, `holds`, `failed` and `witness`."""

    checked: int
    classes: list[dict[str, Any]]


class Quotient(Result):
    """A misère quotient. It is true only if it is proved for the whole game, and not only up to the heap `computed`."""

    game: str
    status: Literal["proved", "partial"]
    order: int
    p_portion: int
    preperiod: int | None
    period: int | None
    computed: int
    stop: Literal["proof", "max", "order", "time", "memory"]
    generators: list[str]
    relations: list[str]
    losing: list[str]
    images: list[str]
    """For each heap from 0 to `computed`."""
    growth: list[dict[str, int]]

    def __init__(self, text: str, fields: Mapping[str, Any], latex: str) -> None:
        super().__init__(text, fields)
        self._latex = latex

    def to_latex(self) -> str:
        """Its presentation, its losing elements and its images, for the body of a document."""
        return self._latex


class Verdict(Result):
    """How a claim fared on some rows. It is true only if the claim holds on them, and there was at least one."""

    claim: str
    holds: bool | None
    checked: int
    failed: int
    counterexamples: list[dict[str, Any]]

    @property
    def hint(self) -> str | None:
        """If a comparison fails, but would hold with the table read in another way, a sentence on how."""
        return self._fields.get("hint")


class Guesses(Result):
    """Formulas that fit a table, the best first. Each is a dict with the key `claim`. It is true if there is any."""

    guesses: list[dict[str, Any]]
    fitted: int
    tested: int
    automaton: dict[str, Any] | None
    """If there is no formula, perhaps an automaton that agrees with every row."""
    tried: list[dict[str, str]]


class Explanation(Result):
    """Which method a space gets, why, and about what counting its rows takes."""

    subject: str
    method: str
    reasons: list[str]
    seconds: float | None
    bytes: int | None
    refusal: str | None


class Families(Result):
    """Rows as families `start + a * step`. It is true only if they give exactly the larger rows too."""

    families: list[dict[str, list[Any]]]
    fitted: int
    tested: int
    wrong: int

    def __bool__(self) -> bool:
        return self.tested > 0 and self.wrong == 0


class Proof(Result):
    """What came of an attempt to prove a claim. It is true only if its status is "proved"."""

    status: Literal["proved", "bounded", "conditional", "refuted", "unknown"]
    claim: str
    reason: str
    counterexample: dict[str, Any] | None
    method: Literal["search", "period", "induction", "automata", "listing"] | None


class Totals(Result):
    """How a sweep or a merge ended: its games by status, and its claims by verdict."""

    folder: str
    games: int
    statuses: dict[str, int]
    claims: dict[str, int]
    cut_short: int


class Chart:
    """A picture. It has `png` if that kind of file was asked for, and else `svg`."""

    def __init__(self, path: Path | None = None, *, svg: str | None = None) -> None:
        self.svg = svg
        self.png: bytes | None = None
        if path is not None and path.suffix.lower() == ".png":
            self.png = path.read_bytes()
        elif path is not None:
            self.svg = path.read_text(encoding="utf-8")

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _repr_png_(self) -> bytes | None:
        return self.png
