"""The progress and the warnings of a call."""

import inspect
import sys
import time
import warnings
from dataclasses import dataclass

# A call that ends sooner shows nothing.
_PATIENCE_SECONDS = 0.5
_REDRAW_SECONDS = 0.2


@dataclass(frozen=True)
class _Stage:
    """Where the count of some unit stood when it was first seen."""

    unit: str
    done: int
    time: float


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _frames_in_package() -> int:
    frames = 0
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frames += 1
        frame = frame.f_back
    return frames


class Display:
    """A line of progress on a terminal or in a notebook, once a call has taken a while."""

    def __init__(self, *, quiet: bool) -> None:
        self._is_wanted = not quiet and _is_watched()
        self._next_draw = time.monotonic() + _PATIENCE_SECONDS
        self._stage: _Stage | None = None
        self._width = 0

    def show(self, unit: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if self._stage is None or self._stage.unit != unit:
            self._stage = _Stage(unit, done, now)
        if not self._is_wanted or now < self._next_draw:
            return
        self._next_draw = now + _REDRAW_SECONDS
        line = f"{done:,} {unit}"
        if total and done > self._stage.done:
            seconds_each = (now - self._stage.time) / (done - self._stage.done)
            line += f" of {total:,}, {max(total - done, 0) * seconds_each:.0f} s left"
        self._write(line)

    def warn(self, message: str) -> None:
        # The warning points at the user's own line.
        warnings.warn(message, stacklevel=_frames_in_package())

    def close(self) -> None:
        if self._width:
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)
