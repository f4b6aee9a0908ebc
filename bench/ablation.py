"""Compares settings of the search constants by work, so that the table is the same on any machine.

    python3 bench/ablation.py hard.sok courier.share=0 mend.share=0,dive.share=0

Each variant is a list of NAME=VALUE with commas. Options after -- go to `soko solve`.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Outcome:
    is_settled: bool
    work: int


def solve_command(soko: str, file: str, work_limit: str) -> list[str]:
    """On one thread and without a clock, so that its work is the same on any machine."""
    limits = ["--threads", "1", "--time-limit", "0", "--work-limit", work_limit]
    return [soko, "solve", file, "--json", *limits]


def outcomes(command: list[str], settings: list[str], seeds: Iterable[int]) -> list[Outcome]:
    found = []
    for seed in seeds:
        options = ["--seed", str(seed), *(f"--set={setting}" for setting in settings)]
        run = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
        if not run.stdout:
            sys.exit(run.stderr)
        for record in map(json.loads, run.stdout.splitlines()):
            found.append(Outcome(record["reason"] != "work_limit", record["work"]))
    return found


def row(name: str, variant: list[Outcome], whole: list[Outcome]) -> str:
    logs = [math.log((a.work + 1) / (b.work + 1)) for a, b in zip(variant, whole, strict=True)]
    error = statistics.pstdev(logs) / math.sqrt(len(logs))
    total = sum(one.work for one in variant) / max(1, sum(one.work for one in whole))
    unsettled = sum(not one.is_settled for one in variant)
    mean = math.exp(statistics.fmean(logs))
    return f"| {name} | {unsettled} of {len(variant)} | {total:.2f} | {mean:.2f} ± {error:.2f} |"


def main(arguments: list[str]) -> None:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", help="the levels")
    parser.add_argument("variants", nargs="+", metavar="VARIANT")
    parser.add_argument("--work-limit", default="4000000", metavar="UNITS")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--soko", default=str(Path(__file__).parent.parent / "build/soko"))
    args = parser.parse_intermixed_args(arguments[:split])
    command = solve_command(args.soko, args.file, args.work_limit) + arguments[split + 1 :]

    print("| Variant | Runs unfinished | Total work | Work, geometric mean |\n|---|---|---|---|")
    seeds = range(1, args.seeds + 1)  # Seed 0 picks the levels, and was lucky on them.
    whole = outcomes(command, [], seeds)
    print(row("defaults", whole, whole), flush=True)
    for variant in args.variants:
        print(row(variant, outcomes(command, variant.split(","), seeds), whole), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
