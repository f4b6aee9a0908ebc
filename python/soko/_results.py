"""What the searches return. The fields mean what the command line's JSON keys do."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ._moves import to_actions

Status: TypeAlias = Literal["solved", "unsolvable", "unknown", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Result:
    status: Status
    """`unsolvable` is a proof, and `unknown` means that a limit came first."""
    solution: str | None = None
    """LURD. It was replayed."""
    moves: int | None = None
    pushes: int | None = None
    optimal: str | None = None
    """The objective, once the solution is proven best for it."""
    lower_bound: int | None = None
    reason: str | None = None
    message: str | None = None
    places: tuple[tuple[int, int], ...] = ()
    """The squares that the message speaks of, as row and column from 0."""
    seconds: float = 0

    def actions(self, environment: str) -> list[int]:
        """The solution as `to_actions` gives it."""
        if self.solution is None:
            raise ValueError(f"there is no solution: {self.message}")
        return to_actions(self.solution, environment)


@dataclass(frozen=True, kw_only=True)
class Hint:
    result: Result
    """About the position after the moves. Its solution leads on from there."""
    next: str | None
    """If that is solvable: the moves up to and with the next push."""
    undo: int | None
    """If it is lost: how many moves to take back, if that helps."""


@dataclass(frozen=True, kw_only=True)
class MagneticResult:
    status: Status
    pushes: tuple[tuple[int, int, str], ...] | None
    """The fewest there are: each the box's row and column from 0, and `U`, `D`, `L` or `R`."""
    reason: str | None
    message: str | None
    seconds: float
