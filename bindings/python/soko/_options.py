"""The keywords of the searches. None means 0, or none."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict

from . import _native
from ._files import native_path
from ._level import Level
from ._moves import Moves, plain_moves


class LimitOptions(TypedDict, total=False):
    # <described options of searches>
    time_limit: float | None
    """Seconds for each level, preparation included; 0 means none. Default: 60."""
    work_limit: int | None
    """Work for each level, the same on every machine; a unit is roughly a microsecond. Default:
    none."""
    memory_limit: float | None
    """Megabytes for the whole call or command. Default: half of what the machine or its container
    allows."""
    threads: int | None
    """For the whole call or command; 0 means all cores. Default: all cores for a command or many
    levels, and otherwise 1."""
    # </described>


class SolveManyOptions(LimitOptions, total=False):
    # <described options of solve but optimal moves solution via>
    seed: int | None
    """Another seed gives another search, or other levels. Default: 0."""
    checkpoint: str | os.PathLike[str] | None
    """Keep each unfinished level's search in this folder, and go on from what is there."""
    certificate: str | os.PathLike[str] | None
    """Write to this folder a proof for soko-check of each optimum and each unsolvable level."""
    set: Mapping[str, float] | Iterable[str]
    """Change search constants, for tuning. `soko solve --parameters` lists them."""
    stats: bool
    """Give the statistics: each engine's work, progress and counters."""
    # </described>


class SolveOptions(SolveManyOptions, total=False):
    # <described options of solve but optimal>
    moves: Moves | None
    """The moves made so far. A solution begins with them, and a hint leads on from them."""
    solution: Moves | None
    """A known solution. The answer is no worse than it, or than those that the level has stored."""
    via: Level | str | Iterable[Level | str] | None
    """Pass through these positions of the level, in order."""
    # </described>


class RecordsOptions(LimitOptions, total=False):
    # <described options of optimize but objective first_push last_push unfinished stats>
    seed: int | None
    """Another seed gives another search, or other levels. Default: 0."""
    checkpoint: str | os.PathLike[str] | None
    """Keep each unfinished level's search in this folder, and go on from what is there."""
    set: Mapping[str, float] | Iterable[str]
    """Change search constants, for tuning. `soko solve --parameters` lists them."""
    # </described>


class OptimizeOptions(LimitOptions, total=False):
    # <described options of optimize but objective>
    first_push: int | None
    """Change only the stretch from this push on, counted from 1."""
    last_push: int | None
    """Change only the stretch up to this push. The position after it stays as it is."""
    unfinished: bool
    """Shorten moves that do not solve the level too, to the same position."""
    seed: int | None
    """Another seed gives another search, or other levels. Default: 0."""
    checkpoint: str | os.PathLike[str] | None
    """Keep each unfinished level's search in this folder, and go on from what is there."""
    set: Mapping[str, float] | Iterable[str]
    """Change search constants, for tuning. `soko solve --parameters` lists them."""
    stats: bool
    """Give the statistics: each engine's work, progress and counters."""
    # </described>


class HintOptions(LimitOptions, total=False):
    # <described options of hint but moves>
    plan: str | None
    """The last hint's plan, or any solution, in LURD. Default: a stored solution."""
    # </described>


class AnalyzeOptions(LimitOptions, total=False):
    # <described options of analyze but intended>
    only_difficulty: bool
    """Leave out the proofs, which are slow on large levels."""
    # </described>


class GenerateOptions(LimitOptions, total=False):
    # <described options of generate but count outline harder>
    width: int | None
    """Walls included. Default: 10, or 9 where a symmetry needs a middle square."""
    height: int | None
    """The same for the rows."""
    boxes: int | None
    """Default: 4, or as many as an outline has goals."""
    min_moves: int | None
    """The best solution takes at least this many moves."""
    max_moves: int | None
    """The best solution takes at most this many moves."""
    min_pushes: int | None
    """The best solution takes at least this many pushes."""
    max_pushes: int | None
    """The best solution takes at most this many pushes."""
    min_difficulty: float | None
    """The least difficulty, as an analysis gives it."""
    max_difficulty: float | None
    """The most difficulty."""
    ramp: bool
    """Spread the levels over the range of difficulty, easiest first. Its default is 3 to 10, or
    less with fewer than 4 boxes."""
    symmetry: str | None
    """Walls and goals are the same when mirrored left to right, or turned by 180 degrees."""
    loose: bool
    """Keep rooms as they were dug, with their spare squares, and seek no idea. That is quicker."""
    trim: bool
    """Drop the walls that touch no floor, so that a board is no longer a full rectangle."""
    title: str | None
    """The collection's. Each level has it too, before its number."""
    author: str | None
    """Whom the levels are credited to."""
    keep_unproven: bool
    """Keep levels whose solution is not proven shortest, marked so."""
    method: str | None
    """Default: haul from 8 boxes and 60 pushes on."""
    changes: int | None
    """For a harder level: the most walls and pieces to change. Default: 3."""
    seed: int | None
    """Another seed gives another search, or other levels. Default: 0."""
    # </described>


def prepared(
    options: Mapping[str, Any], board: str | None = None, moves_format: str = "lurd"
) -> dict[str, object]:
    """With moves as plain LURD, and folders as absolute paths. Moves need the `board`."""
    plain = dict(options)
    for name, value in options.items():
        kind = None if value is None else _native.options_to_prepare.get(name)
        if kind == "folder":
            plain[name] = native_path(Path(value).absolute())
        elif kind and board is None:
            raise TypeError(f"the option '{name}' is for one level, and not for many")
        elif kind == "positions":
            given = [value] if isinstance(value, Level | str) else value
            plain[name] = [one.xsb if isinstance(one, Level) else one for one in given]
        elif kind and board is not None:
            plain[name] = plain_moves(board, value, moves_format if kind == "moves" else "lurd")
    return plain
