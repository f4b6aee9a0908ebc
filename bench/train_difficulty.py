"""train_difficulty.py SOKO TABLE OUTPUT: fits the model of src/analyze/difficulty.cpp.

TABLE has the columns `collection`, `played`, `solved`, `best_moves` and `board`, whose rows are
joined by a bar. The model is a ridge regression, from the logarithms of the measures that
`soko analyze` gives to the log-odds that a player gives up. Accuracy is printed for levels whose
whole collection was left out of the fit.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Numbers = npt.NDArray[np.float64]

SHRINKAGE = 5.0
RESAMPLES = 1000


def is_closed(rows: list[str]) -> bool:
    squares = {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    floor = [place for place, symbol in squares.items() if symbol in "@+"]
    for y, x in floor:
        for near in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if near not in squares:
                return False
            if squares[near] != "#" and near not in floor:
                floor.append(near)
    return True


def mended(board: str) -> str:
    """The table has lost the indent of each first row. This gives back the least that closes it."""
    first, *rest = board.split("|")
    indented = (["-" * indent + first, *rest] for indent in range(max(map(len, rest))))
    return "\n".join(next((rows for rows in indented if is_closed(rows)), [first, *rest]))


def analyze(soko: Path, boards: list[str]) -> list[dict[str, Any]]:
    lines = "".join(json.dumps({"board": board}) + "\n" for board in boards)
    command = [str(soko), "analyze", "--difficulty-only", "--json", "--threads", "1"]
    done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def score_of(log_odds: Numbers) -> Numbers:
    return np.asarray(10 * np.log2(1 + np.exp(log_odds)))


def interval(predicted: Numbers, observed: Numbers, groups: npt.NDArray[np.str_]) -> Numbers:
    """Of the rank correlation, at 95%, by drawing whole collections again."""
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    draws = np.random.default_rng(0).integers(len(members), size=(RESAMPLES, len(members)))
    samples = (np.concatenate([members[index] for index in draw]) for draw in draws)
    correlations = [spearmanr(predicted[sample], observed[sample])[0] for sample in samples]
    return np.asarray(np.quantile(correlations, [0.025, 0.975]))


def main(soko: Path, table: Path, output: Path) -> None:
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    records = analyze(soko, [mended(row["board"]) for row in rows])
    names = list(records[0]["measures"])
    measures = np.array([list(record["measures"].values()) for record in records])
    played, solved, moves = (
        np.array([float(row[key]) for row in rows]) for key in ("played", "solved", "best_moves")
    )
    log_odds = np.log((played - solved + 0.5) / (solved + 0.5))
    groups = np.array([row["collection"] for row in rows])

    model = make_pipeline(StandardScaler(), Ridge(SHRINKAGE))
    inputs = np.log1p(measures)
    unseen = cross_val_predict(model, inputs, log_odds, groups=groups, cv=LeaveOneGroupOut())
    low, high = interval(unseen, log_odds, groups)
    print(f"{len(rows)} levels of {len(set(groups))} collections, each collection left out in turn")
    print(f"rank correlation {spearmanr(unseen, log_odds)[0]:.3f} ({low:.2f} to {high:.2f})")
    print(f"the fewest moves alone {spearmanr(moves, log_odds)[0]:.3f}")
    print(f"median error {np.median(np.abs(score_of(unseen) - score_of(log_odds))):.2f} points")

    fitted = model.fit(inputs, log_odds).predict(inputs)
    print(f"fitted to all {spearmanr(fitted, log_odds)[0]:.3f}")
    print("least, median and most score", score_of(np.quantile(fitted, [0, 0.5, 1])).round(1))
    weights = model[1].coef_ / model[0].scale_
    most_boxes = max(row["board"].count("$") + row["board"].count("*") for row in rows)
    lines = [
        "// Written by bench/train_difficulty.py.",
        f"constexpr double intercept = {model[1].intercept_ - weights @ model[0].mean_:.4f};",
        f"constexpr std::array<Term, {len(names)}> terms = {{{{",
        *(
            f"    {{{weight:.4f}, {np.ceil(highest):.0f}}},  // {name}"
            for name, weight, highest in zip(names, weights, measures.max(axis=0), strict=True)
        ),
        "}};",
        f"constexpr std::size_t most_boxes_fitted = {most_boxes};",
        f"constexpr int most_pushes_fitted = {max(record['pushes'] for record in records)};",
    ]
    output.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
