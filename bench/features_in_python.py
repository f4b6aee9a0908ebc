"""features_in_python.py JOB FILE OUT: does a job of features.py, and prints its CPU seconds."""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import gymnasium
import numpy as np

import soko
import soko.env


def magnetic(file: Path, _out: Path) -> object:
    puzzles = file.read_text().split("12 12\n")[1:]
    return [soko.magnetic(puzzle) for puzzle in puzzles]


def generate(file: Path, _out: Path) -> object:
    count = file.read_text().count("\n\n")
    return soko.generate(count, width=9, height=9, boxes=3, min_moves=25, seed=77, threads=1)


def grade(file: Path, _out: Path) -> object:
    records = [json.loads(line) for line in file.read_text().splitlines()]
    boards, answers = ([record[key] for record in records] for key in ("board", "answer"))
    return soko.grade_many(boards, answers, threads=1)


def step(file: Path, _out: Path) -> object:
    levels = soko.read(file)
    batch = gymnasium.make_vec("soko/Sokoban-v0", len(levels), levels=levels)
    batch.reset(seed=0)
    for actions in np.random.default_rng(0).integers(4, size=(120, len(levels))):
        batch.step(actions)
    return batch


def drain(answers: Iterable[object]) -> object:
    """The command line keeps no answer either."""
    return deque(answers, maxlen=0)


def for_each_level(call: Callable[[soko.Level], object]) -> Callable[[Path, Path], object]:
    return lambda file, _out: drain(map(call, soko.read(file)))


JOBS: dict[str, Callable[[Path, Path], object]] = {
    "path": lambda file, _: soko.path(file.read_text()),
    "magnetic": magnetic,
    "solve": lambda file, _: drain(soko.solve_many(soko.read(file), threads=1)),
    "prove": lambda file, _: drain(soko.solve_many(soko.read(file), "moves", threads=1)),
    "certify": lambda file, out: drain(
        soko.solve_many(soko.read(file), "moves", threads=1, certificate=out)
    ),
    "verify": for_each_level(lambda level: soko.verify(level, level.games[0].moves)),
    "optimize": for_each_level(lambda level: soko.optimize(level, level.games[0].moves)),
    "hint": for_each_level(soko.hint),
    "analyze": for_each_level(soko.analyze),
    "generate": generate,
    "grade": grade,
    "label": lambda file, _: drain(soko.dataset_records(soko.read(file), threads=1)),
    "step": step,
    "read": lambda file, _: soko.read(file),
    "write": lambda file, _: soko.dumps(soko.read(file), "slc"),
    "draw": for_each_level(lambda level: level._repr_svg_()),
}

if __name__ == "__main__":
    job, given, written = sys.argv[1:]
    before = time.process_time()
    _answers = JOBS[job](Path(given), Path(written))
    print(time.process_time() - before)
