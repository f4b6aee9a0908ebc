"""Writes large inputs to measure with. The same arguments give the same bytes."""

import argparse
import random

WALL = ord("#")


def maze(size: int, chance: random.Random) -> list[str]:
    """Corridors dug depth first, so long and winding, from one corner to a goal in the opposite."""
    grid = bytearray(b"#" * size * size)
    last = (size - 3) | 1
    trail = [(1, 1)]
    grid[size + 1] = ord("@")
    while trail:
        row, column = trail[-1]
        around = ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
        undug = [
            (r, c)
            for r, c in around
            if 0 < r <= last and 0 < c <= last and grid[r * size + c] == WALL
        ]
        if not undug:
            trail.pop()
            continue
        r, c = chance.choice(undug)
        grid[r * size + c] = grid[(row + r) // 2 * size + (column + c) // 2] = ord(" ")
        trail.append((r, c))
    grid[last * size + last] = ord(".")
    return [grid[start : start + size].decode() for start in range(0, len(grid), size)]


def loose_shape(boxes: int, chance: random.Random) -> set[tuple[int, int]]:
    """A connected shape without a two-by-two block, which could never be pushed."""
    shape = {(0, 0)}
    while len(shape) < boxes:
        row, column = chance.choice(sorted(shape))
        down, right = chance.choice([(-1, 0), (1, 0), (0, -1), (0, 1)])
        grown = shape | {(row + down, column + right)}
        if not any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= grown for r, c in grown):
            shape = grown
    top, left = min(r for r, _ in shape), min(c for _, c in shape)
    return {(r - top, c - left) for r, c in shape}


def open_board(size: int, boxes: int, chance: random.Random) -> list[str]:
    """No walls; the boxes one square from the top left, the goals one from the bottom right."""
    start = {(1 + r, 1 + c) for r, c in loose_shape(boxes, chance)}
    goals = {(size - 2 - r, size - 2 - c) for r, c in loose_shape(boxes, chance)}
    return [
        "".join(".oxw"[((r, c) in start) + 2 * ((r, c) in goals)] for c in range(size))
        for r in range(size)
    ]


def strewn_level(size: int, boxes: int, chance: random.Random) -> list[str]:
    """Bare floor. Boxes and goals keep to every other row and column, so none is stuck."""
    spots = [(r, c) for r in range(2, size - 2, 2) for c in range(2, size - 2, 2)]
    start, goals = (set(chance.sample(spots, boxes)) for _ in range(2))
    rows = [
        "".join(" $.*"[((r, c) in start) + 2 * ((r, c) in goals)] for c in range(1, size - 1))
        for r in range(1, size - 1)
    ]
    rows[0] = "@" + rows[0][1:]
    return ["#" * size, *(f"#{row}#" for row in rows), "#" * size]


def cramped_level(size: int, boxes: int, chance: random.Random) -> list[str]:
    """Walls, boxes and goals anywhere. Most are unsolvable, and a few take a long proof."""
    floor = [(r, c) for r in range(1, size - 1) for c in range(1, size - 1)]
    chance.shuffle(floor)
    player, *floor = floor[len(floor) // 7 :]
    away_from_border = [(r, c) for r, c in floor if 1 < r < size - 2 and 1 < c < size - 2]
    start, goals = away_from_border[:boxes], chance.sample(floor, boxes)
    signs = {square: " $.*"[(square in start) + 2 * (square in goals)] for square in floor}
    signs[player] = "@"
    return ["".join(signs.get((r, c), "#") for c in range(size)) for r in range(size)]


def depot(size: int, chance: random.Random) -> list[str]:
    """Boxes at the top, pillars in the middle, and a solid block of goals at the bottom."""
    start = {(r, c) for r in range(2, size // 4, 2) for c in range(2, size - 2, 2)}
    start = set(chance.sample(sorted(start), len(start) * 3 // 4))
    bays = [(r, c) for r in range(size - 2, 0, -1) for c in range(size // 4, size * 3 // 4)]
    middle = [(r, c) for r in range(size // 3, size * 2 // 3, 3) for c in range(3, size - 3, 3)]
    signs = {(r, c): " " for r in range(1, size - 1) for c in range(1, size - 1)} | {(1, 1): "@"}
    signs |= dict.fromkeys(start, "$") | dict.fromkeys(bays[: len(start)], ".")
    signs |= dict.fromkeys(chance.sample(middle, len(middle) // 2), "#")
    return ["".join(signs.get((r, c), "#") for c in range(size)) for r in range(size)]


def spiral(size: int) -> list[str]:
    """One box in a corridor that winds inwards, with room to go round the box at each bend."""
    signs = {(2, 1): "@", (2, 2): "$"}
    (row, column), (down, right) = (2, 2), (0, 1)
    lengths = [size - 5, *(length for length in range(size - 5, 4, -4) for _ in range(2))]
    for length in lengths:
        for _ in range(length):
            row, column = row + down, column + right
            signs[row, column] = " "
        behind = (row - right, column + down)
        signs |= {behind: " ", (behind[0] - down, behind[1] - right): " "}
        down, right = right, -down
    signs[row, column] = "."
    return ["".join(signs.get((r, c), "#") for c in range(size)) for r in range(size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["maze", "magnetic", "levels", "cramped"])
    parser.add_argument("--size", type=int, default=12, help="the rows, and the columns")
    parser.add_argument("--boxes", type=int, default=5)
    parser.add_argument("--cases", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    if args.kind == "maze":
        print(*maze(args.size, chance), sep="\n")
    elif args.kind in ("levels", "cramped"):
        make_level = strewn_level if args.kind == "levels" else cramped_level
        for _ in range(args.cases):
            print(*make_level(args.size, args.boxes, chance), "", sep="\n")
    else:
        print(args.cases)
        for _ in range(args.cases):
            print(f"{args.size} {args.size}", *open_board(args.size, args.boxes, chance), sep="\n")


if __name__ == "__main__":
    main()
