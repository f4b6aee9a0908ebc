"""The searches. Each releases the GIL, and ends with KeyboardInterrupt on Ctrl-C."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from typing import Any, Unpack

from . import _native
from ._batch import Batch
from ._collection import each_level
from ._level import Level, as_level, board_of, fields_to_write, trimmed
from ._moves import Moves, plain_moves
from ._options import HintOptions, OptimizeOptions, SolveManyOptions, SolveOptions, prepared
from ._resources import gets_signals, resources
from ._results import Hint, MagneticResult, ProgressCallback, Result

MAGNETIC_TO_XSB = str.maketrans(".xow", "-.$*")


def solve(
    level: Level | str,
    optimal: str | None = None,
    *,
    moves_format: str = "lurd",
    progress: ProgressCallback | None = None,
    **options: Unpack[SolveOptions],
) -> Result:
    """A solution, or the best one in `pushes`, `moves`, `pushes,moves` or `moves,pushes`.

    It is no worse than those that the level has stored. With `moves`, it begins with those, and its
    proofs are about that game alone. `progress` is called about twenty times a second, and ends the
    search as `cancelled` by returning False.

    The time limit is in seconds, 60 by default, and the memory limit in MB. `threads=None` means
    all cores. SolveOptions describes these and the other keywords.
    """
    result: Result = called("solve", level, {"optimal": optimal, **options}, moves_format, progress)
    return result


def solve_many(
    levels: Iterable[Level | str],
    optimal: str | None = None,
    *,
    progress: ProgressCallback | None = None,
    **options: Unpack[SolveManyOptions],
) -> Generator[Result, None, None]:
    """As `solve` for each level, in order and on all cores, reading only a little ahead.

    A level that cannot be played gives the status `invalid`, and the others go on. Time and work
    are per level, and memory is for all. While a result is awaited, `progress` hears of each level
    under way; if it returns False, those are cancelled and are the last.
    """
    batch = Batch(prepared({"optimal": optimal, "threads": None, **options}))
    return batch.results(iter(each_level(levels)), progress)


def optimize(
    level: Level | str,
    solution: Moves,
    objective: str | Iterable[str] = "moves",
    *,
    moves_format: str = "lurd",
    progress: ProgressCallback | None = None,
    **options: Unpack[OptimizeOptions],
) -> Result:
    """Shortens a solution in `moves`, `pushes` or `box-lines`.

    The result is no worse than it, or than those that the level has stored. Several objectives
    share one run and its limits, and the result's `bests` has the best for each.
    """
    given = {"objective": objective, **options}
    result: Result = called("optimize", level, given, moves_format, progress, solution)
    return result


def saved_game(level: Level) -> str | None:
    """The moves of the game that is in play, or else of the last saved game, up to its `*`."""
    for game in level.games:
        if game.is_in_play:
            return plain_moves(board_of(level), game.moves, "lurd")
    return _native.saved_game(fields_to_write(level))


def hint(
    level: Level | str,
    moves: Moves | None = None,
    *,
    moves_format: str = "lurd",
    progress: ProgressCallback | None = None,
    **options: Unpack[HintOptions],
) -> Hint:
    """After these moves: the next push, or how many moves to take back.

    Without any, it goes on from the level's game that is in play, or else from the start.
    `plan` is the last hint's, or any solution in LURD; by default a stored one. With it, hints
    need no search while the player follows them.
    """
    if moves is None:
        games = level.games if isinstance(level, Level) else ()
        moves = next((game.moves for game in games if game.is_in_play), "")
    found: Hint = called("hint", level, {"moves": moves, **options}, moves_format, progress)
    return found


def path(level: Level | str) -> Result:
    """A shortest walk to any goal that moves no box. As text, the board may be of any size."""
    return _valid(_native.path(trimmed(level) if isinstance(level, str) else as_level(level).xsb))


def magnetic(
    level: Level | str,
    *,
    time_limit: float | None = None,
    work_limit: int | None = None,
    memory_limit: float | None = None,
) -> MagneticResult:
    """The fewest pushes for boxes that must stay together. Text is XSB, or rows of `.#xow`."""
    if isinstance(level, str) and any(symbol in level for symbol in "xow"):
        level = level.translate(MAGNETIC_TO_XSB)
    board = _native.tidy(trimmed(level)) if isinstance(level, str) else as_level(level).xsb
    spending = resources(time_limit, work_limit, memory_limit, 1)
    result = _native.magnetic(board, spending)
    if result.status == "invalid":
        raise ValueError(result.message)
    return result


def called(
    kind: str,
    level: Level | str,
    options: Mapping[str, object],
    moves_format: str,
    progress: ProgressCallback | None,
    solution: Moves | None = None,
) -> Any:
    """The answer of that search. What it finds `invalid` raises ValueError."""
    level = as_level(level)
    board = board_of(level)
    answer = _native.call(
        kind,
        fields_to_write(level),
        prepared(options, board, moves_format),
        None if solution is None else plain_moves(board, solution, moves_format),
        gets_signals(),
        progress,
    )
    _valid(getattr(answer, "result", answer))
    return answer


def _valid(result: Result) -> Result:
    if result.status == "invalid":
        message = result.message or ""
        if result.places and "column" not in message:
            row, column = result.places[-1]
            message += f": see row {row + 1}, column {column + 1}"
        raise ValueError(message)
    return result
