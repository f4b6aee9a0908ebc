"""One level, as a value."""

from __future__ import annotations

import inspect
import textwrap
import warnings
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class InputWarning(UserWarning):
    """An oddity of a level or of moves that does not stop play, such as a gap in the wall."""


@dataclass(frozen=True)
class Game:
    """A stored list of moves: a solution, a saved game or a reverse game."""

    moves: str
    title: str = ""
    _: KW_ONLY
    notes: str = ""
    is_in_play: bool = field(default=False, compare=False)
    """They are a JSON record's `moves`: those made so far, from which `hint` goes on."""


@dataclass(frozen=True, kw_only=True)
class Fault:
    """What is wrong or odd about a level: a fixed word, and a message with the place."""

    reason: str
    message: str


@dataclass(frozen=True, repr=False)
class Level:
    """A board of XSB rows, with what a file says about it.

    Blank lines around the rows, their common indentation and a layout for display are dropped. Any
    other character than XSB's raises ValueError.
    """

    xsb: str
    title: str = ""
    _: KW_ONLY
    author: str = ""
    notes: str = ""
    games: tuple[Game, ...] = ()
    fault: Fault | None = field(default=None, compare=False)
    """Set by `read(..., strict=False)` on a level that cannot be played."""
    warnings: tuple[Fault, ...] = field(default=(), init=False, compare=False)
    """Oddities that do not stop play. Each was issued as an InputWarning."""

    def __post_init__(self) -> None:
        if not isinstance(self.xsb, str):
            raise TypeError(f"expected a Level or XSB text, not {type(self.xsb).__name__}")
        object.__setattr__(self, "games", tuple(self.games))
        if self.fault is None:
            object.__setattr__(self, "xsb", _native.tidy(trimmed(self.xsb)))
            object.__setattr__(self, "warnings", faults_of(_native.board_warnings(self.xsb)))
            for warning in self.warnings:
                warn(warning.message)

    @property
    def width(self) -> int:
        return max(map(len, self.xsb.splitlines()), default=0)

    @property
    def height(self) -> int:
        return len(self.xsb.splitlines())

    @property
    def board_hash(self) -> str:
        """As in the command line's records, and the same in every release."""
        return _native.board_hash(self.xsb)

    def to_gym(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """gym-sokoban's `room_state` and `room_fixed`."""
        from . import _arrays

        return _arrays.to_gym(self.xsb)

    def to_jumanji(self) -> NDArray[np.uint8]:
        """Jumanji's `grid`, of shape (height, width, 2): the movable plane, then the fixed one."""
        from . import _arrays

        return _arrays.to_jumanji(self.xsb)

    @classmethod
    def from_gym(cls, room_state: ArrayLike, room_fixed: ArrayLike | None = None) -> Level:
        """Without `room_fixed`, a goal that is missing is taken to be under the player."""
        from . import _arrays

        return cls(_arrays.to_xsb(_arrays.from_gym(room_state, room_fixed)))

    @classmethod
    def from_jumanji(cls, grid: ArrayLike) -> Level:
        from . import _arrays

        return cls(_arrays.to_xsb(_arrays.from_jumanji(grid)))

    def __str__(self) -> str:
        return self.xsb

    def __repr__(self) -> str:
        title = f", title={self.title!r}" if self.title else ""
        return f"Level({self.xsb!r}{title})"

    def _repr_svg_(self) -> str | None:
        try:
            return _native.draw(self.xsb, self.title)
        except ValueError:
            return None  # Its rows are not a board, so the notebook shows the text.


def faults_of(fields: list[_native._Fault]) -> tuple[Fault, ...]:
    return tuple(Fault(reason=reason, message=message) for reason, message in fields)


def warn(message: str, category: type[Warning] = InputWarning) -> None:
    """Lays it at the line that called the package, however deep in the package this is."""
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, category, stacklevel=depth)


def checked_level(xsb: str) -> Level:
    """A level of rows that the library has drawn itself, and so has already warned of."""
    level = object.__new__(Level)
    # A field that is not set reads as its default, as in an older pickle.
    vars(level)["xsb"] = xsb
    return level


def trimmed(rows: str) -> str:
    if rows[:1].isspace():
        rows = textwrap.dedent(rows.replace("\r", "")).lstrip("\n")
    return rows.rstrip()


def as_level(level: Level | str) -> Level:
    return level if isinstance(level, Level) else Level(level)


def board_of(level: Level | str) -> str:
    """The rows of a level that is to be played."""
    level = as_level(level)
    if level.fault:
        raise ValueError(level.fault.message)
    return level.xsb


def fields_to_write(level: Level) -> _native._LevelToWrite:
    games = [(game.moves, game.title, game.notes) for game in level.games]
    return level.xsb, level.title, level.author, level.notes, games, level.fault is not None
