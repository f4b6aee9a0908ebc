"""What the searches return. The fields mean what the command line's JSON keys do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from . import _native
from ._level import Level
from ._moves import to_actions


@dataclass(frozen=True, kw_only=True)
class EngineStatistics:
    """What one engine did. Names of engines and counters are not promised."""

    # <described fields of EngineStatistics>
    stage: str = ""
    """`try`, `solve`, `prove`, `optimize`, `certify` or `analyze`."""
    name: str = ""
    """The engine's, or `shared` for what a stage's engines share."""
    work: int = 0
    """Effort, in the units of the work limit."""
    positions: int = 0
    """It is 0 where an engine does not count them."""
    settled: bool = False
    """Whether it found the answer."""
    progress: dict[str, float] = field(default_factory=dict, hash=False)
    """How near it came to one."""
    counters: dict[str, float] = field(default_factory=dict, hash=False)
    """What it did on the way."""
    # </described>


@dataclass(frozen=True, kw_only=True)
class Result:
    """Places are row and column from 0."""

    # <described fields of Result>
    status: Literal["solved", "unsolvable", "unknown", "invalid"]
    """`unsolvable` is a proof. `unknown` means that a limit or a cancellation came first, and
    `invalid` that the level cannot be played."""
    solution: str | None = None
    """Plain LURD, with a capital for each push. It was replayed."""
    moves: int | None = None
    """The solution's steps, pushes included."""
    pushes: int | None = None
    """The solution's pushes."""
    objective: Literal["moves", "pushes", "moves,pushes", "pushes,moves", "box-lines"] | None = None
    """What was asked for."""
    optimal: Literal["moves", "pushes", "moves,pushes", "pushes,moves", "box-lines"] | None = None
    """The objective again, once the solution is proven best for it."""
    lower_bound: int | None = None
    """No solution is shorter in the objective's first part."""
    reason: str | None = None
    """A fixed word for programs, such as `time_limit`, unless all went as asked."""
    message: str | None = None
    """The same for people."""
    seconds: float = 0
    """Wall time."""
    work: int = 0
    """Effort, in the units of the work limit."""
    places: tuple[tuple[int, int], ...] = ()
    """The squares that the message speaks of."""
    certificate: str | None = None
    """Its path. If one was asked for and a proof has none, the message says why."""
    box_lines: int | None = None
    """Of an optimized solution: its runs of pushes in one direction."""
    bests: tuple[Result, ...] = ()
    """Of an optimization: the best for each objective, in order. The first is this one."""
    statistics: tuple[EngineStatistics, ...] = ()
    """If `stats` asked for them: where the effort went."""
    # </described>

    def actions(self, environment: str) -> list[int]:
        """The solution as `to_actions` gives it."""
        if self.solution is None:
            raise ValueError(f"there is no solution: {self.message}")
        return to_actions(self.solution, environment)


@dataclass(frozen=True)
class BoxAdvice:
    """A hint in steps, each of which gives more away. Places are row and column from 0."""

    # <described fields of BoxAdvice>
    box: tuple[int, int]
    """Where the box of the next push stands."""
    stop: tuple[int, int]
    """Where the plan leaves it before it turns to another box."""
    goal: tuple[int, int]
    """Where it is at the plan's end."""
    moves: str = ""
    """The moves that take it to its stop."""
    # </described>


@dataclass(frozen=True, kw_only=True)
class Hint:
    # <described fields of Hint>
    result: Result
    """About the position after the moves. Its solution leads on from there."""
    next: str | None = None
    """The moves up to and with the next push. It is empty if the game is won."""
    undo: int | None = None
    """If the position is lost or unknown: a solution is known after taking back so many moves."""
    undo_at_least: int | None = None
    """If it is lost: taking back fewer moves is proven not to help. It is more than all the moves
    if the level has no solution."""
    plan: str | None = None
    """For the next call: a solution of the level through this position, or through the one after
    `undo`."""
    plan_use: Literal["followed", "rejoined", "made"] | None = None
    """How the solution stands to the plan that was given."""
    advice: BoxAdvice | None = None
    """The hint in steps, if there is a next push."""
    # </described>


@dataclass(frozen=True, kw_only=True)
class MagneticResult:
    """Rows and columns count from 0."""

    # <described fields of MagneticResult>
    status: Literal["solved", "unsolvable", "unknown", "invalid"]
    """As in a `Result`."""
    pushes: tuple[tuple[int, int, str], ...] | None = None
    """The fewest there are: each the box's row and column, and `U`, `D`, `L` or `R`."""
    reason: str | None = None
    """A fixed word for programs, unless it is solved."""
    message: str | None = None
    """The same for people."""
    seconds: float = 0
    """Wall time."""
    # </described>


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a search has come."""

    # <described fields of Progress>
    seconds: float = 0
    """Wall time so far."""
    work: int = 0
    """Effort so far, in the units of the work limit."""
    memory_mb: float = 0
    """What all the searches that share the memory limit hold."""
    positions: int = 0
    """It is 0 where a search does not count them."""
    lower_bound: int | None = None
    """Of a proof or an optimization, in the objective's first part."""
    best_length: int | None = None
    """Of the best solution so far, in that part."""
    best_solution: str | None = None
    """That solution, as LURD."""
    boxes: int | None = None
    """Those of the best position."""
    boxes_on_goals: int | None = None
    """How many of them are on goals."""
    best_position: Level | None = None
    """The position with the most boxes on goals that the solver has reached. It may well be
    lost."""
    # </described>
    index: int = 0
    """In `solve_many`: how many levels come before this one."""


ProgressCallback: TypeAlias = Callable[[Progress], object]


def best_of(earlier: Result, later: Result) -> Result:
    """For one level: `later`, with whatever verdict, solution or bound `earlier` knew better."""
    if earlier.objective and later.objective and earlier.objective != later.objective:
        raise ValueError(f"one result is for {earlier.objective}, the other for {later.objective}")
    return _native.best_of(earlier, later)
