"""Tunes search constants with Optuna, by the work that some levels take.

    python3 bench/tune.py hard.sok plan.share=2:40 patience.mending=5:60 --trials 50

Each constant is given as NAME=LOW:HIGH, and is a whole number unless one of those has a point.
Every trial has a seed of its own, so that no setting wins by the luck of one. Check the result on
other levels with ablation.py.
"""

import argparse
import math
import statistics
from pathlib import Path

import optuna

from ablation import outcomes, solve_command

UNSOLVED_PENALTY = 3
"""An unfinished run counts as so many times its limit."""


def suggestion(trial: optuna.Trial, constant: str) -> str:
    name, _, bounds = constant.partition("=")
    low, high = bounds.split(":")
    if "." in bounds:
        return f"{name}={trial.suggest_float(name, float(low), float(high))}"
    return f"{name}={trial.suggest_int(name, int(low), int(high))}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", help="the levels")
    parser.add_argument("constants", nargs="+", metavar="NAME=LOW:HIGH")
    parser.add_argument("--trials", type=int, default=50)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--work-limit", default="3000000", metavar="UNITS")
    parser.add_argument("--soko", default=str(Path(__file__).parent.parent / "build/soko"))
    args = parser.parse_args()
    command = solve_command(args.soko, args.file, args.work_limit)

    def mean_work(trial: optuna.Trial) -> float:
        settings = [suggestion(trial, constant) for constant in args.constants]
        runs = outcomes(command, settings, [trial.number + 1])
        costs = [(run.work + 1) * (1 if run.is_settled else UNSOLVED_PENALTY) for run in runs]
        return math.exp(statistics.fmean(map(math.log, costs)))

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(mean_work, n_trials=args.trials, n_jobs=args.jobs)
    # The best trial is mostly the luckiest, so the best fifth speak together.
    trials = sorted(study.trials, key=lambda trial: trial.values[0])[: max(1, args.trials // 5)]
    for name in study.best_params:
        print(f"{name}={statistics.median_low(trial.params[name] for trial in trials)}")


if __name__ == "__main__":
    main()
