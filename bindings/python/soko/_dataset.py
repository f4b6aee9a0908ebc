"""Levels as rows of position, optimal actions and distance."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict, Unpack

from . import _research
from ._level import Fault, Level
from ._resources import MOST_SEED, resources, whole_number
from ._sources import Levels, each_checked, warn_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ACTIONS_BY_BITS = [[bool(bits >> action & 1) for action in range(4)] for bits in range(16)]
LEVELS_AT_A_TIME = 256


@dataclass(frozen=True, kw_only=True, eq=False)
class Dataset:
    """Arrays with one entry for each row."""

    observations: NDArray[np.uint8]
    optimal_actions: NDArray[np.bool_]
    """Up, down, left and right. None is set where the position is solved or lost."""
    distance: NDArray[np.int32]
    """The fewest moves left, or -1 if lost."""
    on_solution: NDArray[np.bool_]
    level: NDArray[np.int64]
    """The index of the level that the row comes from."""
    faults: dict[int, Fault]
    """By index, the levels whose rows are missing: bad, unsolvable, or too large for the limits."""

    def __len__(self) -> int:
        return len(self.distance)


class Options(TypedDict, total=False):
    off_solution: int
    with_lost: bool
    seed: int
    time_limit: float | None
    work_limit: int | None
    memory_limit: float | None
    threads: int | None


@dataclass(frozen=True)
class LevelRows:
    index: int
    level: Level
    fault: Fault | None
    symbols: bytes
    distances: list[int]
    actions: list[int]
    on_solution: int
    boards: list[str]


def dataset(
    levels: Levels,
    *,
    observation: str = "planes",
    shape: tuple[int, int] | None = None,
    tile_size: int = 16,
    **options: Unpack[Options],
) -> Dataset:
    """Each level's positions along a shortest solution, and `off_solution` more that are near it.

    Observations are those of `soko.env`: `planes`, `symbols` or `rgb`. It warns of each fault.
    """
    observer_for(observation, (1, 1), tile_size)
    return as_arrays(list(label_levels(levels, **options)), observation, shape, tile_size)


def stream_dataset(
    levels: Levels,
    *,
    chunk: int = LEVELS_AT_A_TIME,
    observation: str = "planes",
    shape: tuple[int, int] | None = None,
    tile_size: int = 16,
    **options: Unpack[Options],
) -> Iterator[Dataset]:
    """As `dataset`, for `chunk` levels at a time. Without a `shape`, each has its own."""
    if chunk < 1:
        raise ValueError(f"chunk must be 1 or more, not {chunk}")
    labelled = label_levels(levels, **options)
    while some := list(itertools.islice(labelled, chunk)):
        yield as_arrays(some, observation, shape, tile_size)


def dataset_records(levels: Levels, **options: Unpack[Options]) -> Iterator[dict[str, object]]:
    """The same rows one by one, ready for JSON, with the position as XSB. It needs no NumPy."""
    for rows in label_levels(levels, as_text=True, **options):
        columns = zip(rows.boards, rows.actions, rows.distances, strict=True)
        for row, (board, actions, distance) in enumerate(columns):
            yield {
                "index": rows.index,
                "board": board,
                "optimal_actions": ACTIONS_BY_BITS[actions].copy(),
                "distance": distance,
                "on_solution": row < rows.on_solution,
            }


def label_levels(
    levels: Levels,
    *,
    as_text: bool = False,
    off_solution: int = 32,
    with_lost: bool = True,
    seed: int = 0,
    time_limit: float | None = 60,
    work_limit: int | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Iterator[LevelRows]:
    numbered = enumerate(each_checked(levels))
    while some := list(itertools.islice(numbered, LEVELS_AT_A_TIME)):
        found = iter(
            _research.label_rows(
                [level.xsb for _, level in some if not level.fault],
                whole_number("off_solution", off_solution, 2**31 - 1),
                with_lost,
                whole_number("seed", seed, MOST_SEED),
                as_text,
                resources(time_limit, work_limit, memory_limit, threads),
            )
        )
        for index, level in some:
            rows = LevelRows(index, level, level.fault, b"", [], [], 0, [])
            if not level.fault:
                why, symbols, distances, actions, on_solution, boards = next(found)
                fault = Fault(reason=why[0], message=why[1]) if why else None
                rows = LevelRows(
                    index, level, fault, symbols, distances, actions, on_solution, boards
                )
            if rows.fault:
                warn_of(index, rows.fault, "lacks rows")
            yield rows


def observer_for(observation: str, shape: tuple[int, int], tile_size: int) -> _research.Observer:
    if observation not in ("planes", "symbols", "rgb"):
        raise ValueError(
            f"the observation must be 'planes', 'symbols' or 'rgb', not {observation!r}"
        )
    return _research.Observer(observation, *shape, tile_size)


def as_arrays(
    levels: list[LevelRows], observation: str, shape: tuple[int, int] | None, tile_size: int
) -> Dataset:
    import numpy as np

    filled = [rows for rows in levels if rows.distances]
    sizes = [(rows.level.height, rows.level.width) for rows in filled]
    counts = [len(rows.distances) for rows in filled]
    shape = shape or (
        max((size[0] for size in sizes), default=0),
        max((size[1] for size in sizes), default=0),
    )
    symbols = np.zeros((sum(counts), *shape), np.uint8)
    on_solution = np.zeros(len(symbols), np.bool_)
    for rows, (height, width), end in zip(filled, sizes, itertools.accumulate(counts), strict=True):
        if height > shape[0] or width > shape[1]:
            raise ValueError(f"the level at index {rows.index} needs the shape {height, width}")
        start = end - len(rows.distances)
        own = np.frombuffer(rows.symbols, np.uint8).reshape(-1, height, width)
        symbols[start:end, :height, :width] = own
        on_solution[start : start + rows.on_solution] = True
    observer = observer_for(observation, shape, tile_size)
    observations = np.empty((len(symbols), *observer.shape()), np.uint8)
    observer.observe(symbols, observations)
    actions = np.array([bits for rows in filled for bits in rows.actions], np.uint8)
    return Dataset(
        observations=observations,
        optimal_actions=(actions[:, None] & [1, 2, 4, 8]) != 0,
        distance=np.array([one for rows in filled for one in rows.distances], np.int32),
        on_solution=on_solution,
        level=np.repeat(np.array([rows.index for rows in filled], np.int64), counts),
        faults={rows.index: rows.fault for rows in levels if rows.fault},
    )
