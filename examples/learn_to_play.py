"""Trains a small policy on exact labels, and tests it in rooms that it has never seen.

    python examples/learn_to_play.py curve.png

It needs scikit-learn, Gymnasium and matplotlib, and a minute or two of one core.
"""

import argparse
from collections.abc import Callable
from typing import TypeAlias

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

import soko
import soko.env

SIZE = 7
REACH = SIZE - 3  # The farthest that any floor can be from the player.
Planes: TypeAlias = NDArray[np.uint8]
Policy: TypeAlias = Callable[[Planes], NDArray[np.int64]]
random = np.random.default_rng(0)


def around_player(planes: Planes) -> Planes:
    """Floor, goals and boxes, with the player in the middle, so that a lesson holds anywhere."""
    seen = np.concatenate([1 - planes[:, :1], planes[:, 1:3]], axis=1)
    padded = np.pad(seen, [(0, 0), (0, 0), (REACH, REACH), (REACH, REACH)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * REACH + 1,) * 2, axis=(2, 3))
    game, row, column = np.nonzero(planes[:, 3])
    return windows[game, :, row, column]


def turned(views: Planes, actions: NDArray[np.bool_]) -> tuple[Planes, NDArray[np.bool_]]:
    """The same lessons, mirrored and transposed at random. Actions are up, down, left, right."""
    if random.integers(2):
        views, actions = views[:, :, ::-1], actions[:, [1, 0, 2, 3]]
    if random.integers(2):
        views, actions = views[:, :, :, ::-1], actions[:, [0, 1, 3, 2]]
    if random.integers(2):
        views, actions = views.swapaxes(2, 3), actions[:, [2, 3, 0, 1]]
    return views, actions


def flat(views: Planes) -> NDArray[np.float32]:
    return views.reshape(len(views), -1).astype(np.float32)


def share_solved(policy: Policy, levels: list[soko.Level]) -> float:
    """One episode of at most 120 steps on each level."""
    batch = gymnasium.make_vec("soko/Sokoban-v0", len(levels), levels=levels)
    planes, _ = batch.reset(options={"level": np.arange(len(levels))})
    solved = np.zeros(len(levels), np.bool_)
    for _ in range(120):
        planes, _, terminated, _, _ = batch.step(policy(planes))
        solved |= terminated
    return float(solved.mean())


def plot(path: str, curves: dict[str, list[float]]) -> None:
    figure = Figure(figsize=(6.4, 3.4), dpi=110, layout="constrained")
    axes = figure.subplots()
    for name, shares in curves.items():
        axes.plot(range(1, len(shares) + 1), [100 * share for share in shares], label=name)
    axes.set(xlabel="Passes over the data set", ylabel="Levels solved, %", ylim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plot", help="the picture to write")
    parser.add_argument("--levels", type=int, default=10_000)
    parser.add_argument("--passes", type=int, default=12)
    arguments = parser.parse_args()

    levels = soko.generate(
        arguments.levels, width=SIZE, height=SIZE, boxes=2, min_moves=6, max_moves=20, loose=True
    )
    train, test = soko.split(levels, (0.9, 0.1))
    print(f"{len(train)} training levels; the test levels: {soko.overlap(train, test)}")
    rows = soko.dataset(train, off_solution=20, with_lost=False)
    has_a_move = rows.distance > 0
    views, actions = around_player(rows.observations[has_a_move]), rows.optimal_actions[has_a_move]

    network = MLPClassifier((256, 128), batch_size=256, random_state=0)

    def play(planes: Planes) -> NDArray[np.int64]:
        # Drawn, and not just the likeliest, so that it does not walk to and fro for ever.
        odds = network.predict_proba(flat(around_player(planes))) ** 3
        return np.asarray(np.argmax(odds / random.exponential(size=odds.shape), axis=1), np.int64)

    chance = share_solved(lambda planes: random.integers(4, size=len(planes)), test)
    on_test, on_train = [], []
    for number in range(1, arguments.passes + 1):
        for part in np.array_split(random.permutation(len(views)), max(1, len(views) // 4096)):
            seen, wanted = turned(views[part], actions[part])
            network.partial_fit(flat(seen), wanted, classes=range(4))
        on_test.append(share_solved(play, test))
        on_train.append(share_solved(play, train[: len(test)]))
        print(f"Pass {number}: {on_test[-1]:.1%} of the test levels; random play {chance:.1%}")
    curves = {"Policy, unseen rooms": on_test, "Policy, training rooms": on_train}
    plot(arguments.plot, curves | {"Random play, unseen rooms": [chance] * len(on_test)})


if __name__ == "__main__":
    main()
