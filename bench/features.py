"""Times every feature through every interface, on an input and on one ten times as large.

Run it with a Python that has soko, after `cmake --build build -t features_in_c plain_magnetic` and
`make javascript`. An interface that is not built is left out. It prints a table in Markdown.
"""

import argparse
import importlib.util
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import inputs
from process import Launcher

BENCH = Path(__file__).resolve().parent
SCALES = (1, 10)
ALL = ("C", "Python", "JavaScript")


@dataclass(frozen=True)
class Job:
    name: str
    """Its first word is what the other interfaces' drivers are told."""
    input: str
    command: str
    """For the command line. OUT is a path to write to."""
    interfaces: tuple[str, ...]
    least: str
    """`bytes`: one pass over the input and the output. `proof`: the fewest moves of each level.
    `plain`: the plain search of the magnetic task."""


PROVE = "solve --optimal moves --threads 1 --json"
JOBS = [
    Job("path", "maze.txt", "path", ("Python",), "bytes"),
    Job("magnetic", "magnetic.in", "magnetic --threads 1", ("Python", "JavaScript"), "plain"),
    Job("solve rooms", "rooms.xsb", "solve --threads 1 --json", ALL, "proof"),
    Job("solve a depot", "depot.xsb", "solve --threads 1 --json", ALL, "bytes"),
    Job("prove", "rooms.xsb", PROVE, ALL, "proof"),
    Job("certify", "few.xsb", f"{PROVE} --certificate OUT", ("C", "Python"), "proof"),
    Job("verify rooms", "many.sok", "verify --json", ALL, "bytes"),
    Job("verify a depot", "depot.sok", "verify --json", ALL, "bytes"),
    Job("optimize", "rooms.sok", "optimize --threads 1 --json", ALL, "proof"),
    Job("hint rooms", "rooms.xsb", "hint --threads 1 --json", ALL, "proof"),
    Job("hint a depot", "depot.xsb", "hint --threads 1 --json", ALL, "bytes"),
    Job("analyze rooms", "few.xsb", "analyze --threads 1 --json", ALL, "proof"),
    Job("analyze a spiral", "spiral.xsb", "analyze --threads 1 --json", ALL, "bytes"),
    Job("generate", "rooms.xsb", "generate", ALL, "proof"),
    Job("grade", "answers.jsonl", "grade --threads 1 --json", ("Python",), "proof"),
    Job("label", "rooms.xsb", "dataset --threads 1 --json", ("Python",), "proof"),
    Job("step", "rooms.xsb", "", ("Python",), "bytes"),
    Job("read", "many.sok", "check --json", ALL, "bytes"),
    Job("write", "many.sok", "convert --to slc", ("Python", "JavaScript"), "bytes"),
    Job("draw a depot", "depot.xsb", "render --to svg -o OUT", ("Python", "JavaScript"), "bytes"),
    Job("film a spiral", "spiral.sok", "render --to gif --square 8 -o OUT", (), "bytes"),
]
# The drivers ask for the same.
GENERATE = "generate --width 9 --height 9 --boxes 3 --min-moves 25 --seed 77 --threads 1 --count"
ROOMS = 200
BYTES_A_ROOM_STEPPED = 120 * 4 * 9 * 9


def write_inputs(soko: str, folder: Path, scale: int) -> None:
    def write(name: str, lines: list[str]) -> None:
        (folder / name).write_text("".join(line + "\n" for line in lines))

    def run(command: str) -> list[str]:
        done = subprocess.run([soko, *command.split()], cwd=folder, capture_output=True, check=True)
        return done.stdout.decode().splitlines()

    chance = random.Random(77)
    write("maze.txt", inputs.maze(round(400 * scale**0.5), chance))
    puzzles = [["12 12", *inputs.open_board(12, 5, chance)] for _ in range(5 * scale)]
    write("magnetic.in", [str(len(puzzles)), *(row for puzzle in puzzles for row in puzzle)])
    write("depot.xsb", inputs.depot(round(40 * scale**0.5), chance))
    write("spiral.xsb", inputs.spiral(round(40 * scale**0.5)))
    run("solve depot.xsb --threads 1 -o depot.sok")
    run("solve spiral.xsb --threads 1 -o spiral.sok")
    run(f"{GENERATE} {ROOMS * scale} -o rooms.sok")
    run("convert rooms.sok --bare -o rooms.xsb")
    run(f"convert rooms.sok --bare --level 1-{ROOMS * scale // 20} -o few.xsb")
    run(f"convert {'rooms.sok ' * 10} -o many.sok")
    boards = (folder / "rooms.xsb").read_text().strip("\n").split("\n\n")
    moves = [json.loads(line)["solution"] for line in run(f"{PROVE} rooms.xsb")]
    answers = [
        {"board": board, "answer": f"The boxes go one by one.\nAnswer: {way[: len(way) - n % 2]}"}
        for n, (board, way) in enumerate(zip(boards, moves, strict=True))
    ]
    write("answers.jsonl", [json.dumps(answer) for answer in answers])


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float
    bytes_written: int


class Timer:
    """Each figure is the least CPU time of some runs."""

    def __init__(self, build: Path, package: Path, runs: int) -> None:
        self._launcher = Launcher()
        self._runs = runs
        self._build = build
        self.soko = str(build / "soko")
        self.drivers = {"C": [str(build / "features_in_c")]}
        if importlib.util.find_spec("soko"):
            self.drivers["Python"] = [sys.executable, str(BENCH / "features_in_python.py")]
        if package.exists():
            self.drivers["JavaScript"] = ["node", str(BENCH / "features_in_node.mjs"), str(package)]

    def of(self, command: list[str], folder: Path, *, times_itself: bool = False) -> Cost:
        costs = []
        for _ in range(self._runs):
            out = Path(tempfile.mkdtemp(dir=folder), "out")
            words = [str(out) if word == "OUT" else word for word in command]
            run = self._launcher.measure(words, folder, allowed_seconds=120)
            # Half of the answers to grade are wrong.
            if run.exit_status != ("grade" in command and not times_itself):
                sys.exit(f"{' '.join(words)} ended with {run.exit_status}: {run.stderr[-500:]}")
            written = sum(file.stat().st_size for file in out.parent.rglob("*") if file.is_file())
            seconds = float(run.stdout) if times_itself else run.cpu_seconds
            costs.append(Cost(seconds, run.peak_mb, len(run.stdout) + written))
            shutil.rmtree(out.parent)
        return min(costs, key=lambda cost: cost.seconds)

    def of_command(self, job: Job, folder: Path, scale: int) -> Cost:
        given = f"{GENERATE} {ROOMS * scale}" if job.name == "generate" else ""
        return self.of([self.soko, *(given or f"{job.command} {job.input}").split()], folder)

    def of_driver(self, interface: str, job: Job, folder: Path) -> Cost:
        command = [*self.drivers[interface], job.name.split()[0], job.input, "OUT"]
        return self.of(command, folder, times_itself=True)

    def least(self, job: Job, folder: Path, cost: Cost) -> float:
        if job.least == "plain":
            plain = ["sh", "-c", f"exec {self._build / 'plain_magnetic'} < {job.input}"]
            return self.of(plain, folder).seconds
        if job.least == "proof":
            levels = "few.xsb" if job.input == "few.xsb" else "rooms.xsb"
            return self.of([self.soko, *PROVE.split(), levels], folder).seconds
        count = (folder / job.input).stat().st_size + cost.bytes_written
        count += BYTES_A_ROOM_STEPPED * ROOMS * SCALES[-1] if job.name == "step" else 0
        passing = self.of([*self.drivers["C"], "bytes", str(count)], folder, times_itself=True)
        return passing.seconds + (self.of([self.soko, "--version"], folder).seconds)


def row_of(job: Job, timer: Timer, folders: list[Path]) -> list[str]:
    small, large = (
        timer.of_command(job, folder, scale)
        if job.command
        else timer.of_driver(job.interfaces[0], job, folder)
        for folder, scale in zip(folders, SCALES, strict=True)
    )
    others = [
        f"{timer.of_driver(interface, job, folders[-1]).seconds / large.seconds:.2f}"
        if job.command and interface in job.interfaces and interface in timer.drivers
        else ""
        for interface in ALL
    ]
    return [
        job.name,
        f"{small.seconds * 1000:.1f}; {large.seconds * 1000:.0f}",
        f"{small.peak_mb:.0f}; {large.peak_mb:.0f}",
        *others,
        f"{large.seconds / timer.least(job, folders[-1], large):.3g} times {job.least}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="first words of jobs; by default all")
    parser.add_argument("--build", type=Path, default=BENCH.parent / "build")
    parser.add_argument("--package", type=Path, default=BENCH.parent / "web/package/dist/index.js")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    # Else the threads that NumPy starts spin for a while, and count as Python's time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    timer = Timer(args.build.resolve(), args.package.resolve(), args.runs)
    with tempfile.TemporaryDirectory() as top:
        folders = [Path(top, str(scale)) for scale in SCALES]
        for folder, scale in zip(folders, SCALES, strict=True):
            folder.mkdir()
            write_inputs(timer.soko, folder, scale)
        print("| Job | ms | MB |", " | ".join(ALL), "| Over the least |\n" + "|---" * 7 + "|")
        for job in JOBS:
            is_built = job.command or job.interfaces[0] in timer.drivers
            if is_built and (not args.jobs or job.name.split()[0] in args.jobs):
                print("|", " | ".join(row_of(job, timer, folders)), "|", flush=True)


if __name__ == "__main__":
    main()
