"""Keeping a file of best solutions."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from . import _native
from ._collection import read
from ._files import native_path, replacing
from ._level import fields_to_write, warn
from ._options import RecordsOptions, prepared
from ._resources import gets_signals
from ._results import Result


@dataclass(frozen=True)
class LevelRecords:
    """What a run has done for one level. Each tuple has an item for each objective."""

    level: int
    """Its number in the file, counted from 1."""
    title: str
    before: tuple[Result, ...]
    after: tuple[Result, ...]
    improved_by: tuple[str | None, ...]
    """`soko`, or the name of the file that the better solution is from."""


def update_records(
    file: str | os.PathLike[str],
    objective: str | Iterable[str] = "moves",
    *,
    with_files: Iterable[str | os.PathLike[str]] = (),
    total_time: float | None = None,
    table: str | os.PathLike[str] | None = None,
    encoding: str = "",
    **options: Unpack[RecordsOptions],
) -> list[LevelRecords]:
    """Improves a .sok in place, on all cores: solves what has no solution, and shortens the rest.

    Only soko's own beaten solutions are ever removed, and each gain is saved at once. Solutions
    are also taken from `with_files`, however their levels are turned. `total_time` is one budget in
    seconds for all levels, which then have no time limit of their own unless one is given. `table`
    is a CSV file to write the answer to.
    """
    if Path(file).suffix.lower() != ".sok":
        raise ValueError(f"{file}: only a .sok file can be updated")
    if total_time is not None and not total_time >= 0:
        raise ValueError(f"total_time: expected a number such as 10 or 0.5, not {total_time}")
    paths = [with_files] if isinstance(with_files, str | os.PathLike) else list(with_files)
    if table is not None and Path(table).resolve() in [Path(p).resolve() for p in [file, *paths]]:
        raise ValueError(f"{table} is also an input; write the table to another file")
    sources = [
        (
            native_path(Path(path).name),
            [fields_to_write(level) for level in read(path, strict=False, encoding=encoding)],
        )
        for path in paths
    ]
    unlimited = {"time_limit": 0} if total_time else {}
    given = prepared({"objective": objective, "threads": None, **unlimited, **options})
    levels, warnings, text = _native.update_records(
        native_path(file), given, sources, total_time or 0, encoding, gets_signals()
    )
    for warning in warnings:
        warn(warning)
    if table is not None:
        with replacing(table) as write:
            write(text)
    return [
        LevelRecords(
            number, title, tuple(before), tuple(after), tuple(by or None for by in finders)
        )
        for number, title, before, after, finders in levels
    ]
