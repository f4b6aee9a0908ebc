"""generated_levels.py SOKO FILE...: what each file's levels are like, by their number of boxes.

Every figure is a median, over the levels that can be analysed within a fixed effort. Each file is
measured in the same way, on a solution with the fewest pushes and then the fewest moves.
"""

import json
import subprocess
import sys
from collections import defaultdict
from statistics import median
from typing import Any

LIMITS = ["--threads", "1", "--time-limit", "0", "--work-limit", "200000"]


def records(soko: str, arguments: list[str], text: str = "") -> list[dict[str, Any]]:
    command = [soko, *arguments, "--json"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def floor_of(board: str) -> int:
    rows = board.split("\n")
    squares = {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    floor = [place for place, symbol in squares.items() if symbol in "@+"]
    for y, x in floor:
        sides = ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))
        floor += [side for side in sides if squares.get(side, "#") != "#" and side not in floor]
    return len(floor)


def measure(soko: str, path: str) -> dict[int, list[dict[str, float]]]:
    boards = [record["board"] for record in records(soko, ["convert", "--bare", path])]
    text = "".join(json.dumps({"board": board}) + "\n" for board in boards)
    analyses = records(soko, ["analyze", *LIMITS], text)
    results = records(soko, ["solve", "--optimal", "pushes,moves", *LIMITS], text)
    complete = [
        (board, analysis, result["solution"])
        for board, analysis, result in zip(boards, analyses, results, strict=True)
        if result["optimal"] and not analysis["reason"]
    ]
    games = "".join(json.dumps({"board": one[0], "solution": one[2]}) + "\n" for one in complete)
    by_boxes = defaultdict(list)
    for (board, analysis, moves), replay in zip(
        complete, records(soko, ["verify"], games), strict=True
    ):
        by_boxes[board.count("$") + board.count("*")].append(
            {
                "floor": floor_of(board),
                "spare %": 100 * len(analysis["spare_squares"]) / floor_of(board),
                "first walk": len(moves) - len(moves.lstrip("lurd")),
                "moves": replay["moves"],
                "pushes": replay["pushes"],
                "box changes": replay["box_changes"],
                "solutions": len(analysis["different_solutions"]),
                "difficulty": analysis["difficulty"],
            }
        )
    return by_boxes


def main(soko: str, paths: list[str]) -> None:
    for path in paths:
        by_boxes = measure(soko, path)
        groups = {f"{boxes} boxes": by_boxes[boxes] for boxes in sorted(by_boxes) if boxes <= 6}
        groups["all"] = [level for levels in by_boxes.values() for level in levels]
        print(path)
        for name, levels in groups.items():
            if not levels:
                continue
            figures = (f"{key} {median(level[key] for level in levels):.3g}" for key in levels[0])
            print(f"  {name}: {len(levels)} levels,", ", ".join(figures))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
