import _thread
import csv
import itertools
import signal
import threading

import pytest

import soko


def test_solve_and_its_statuses(room, endless):
    result = soko.solve(room, "moves")
    assert (result.status, result.moves, result.pushes, result.optimal) == ("solved", 5, 2, "moves")
    assert soko.solve(room).optimal is None
    assert soko.solve(endless, work_limit=100).reason == "work_limit"
    assert soko.solve(endless, memory_limit=0.001).reason == "memory_limit"
    assert soko.solve(endless, "moves", time_limit=0.01, threads=2).reason == "time_limit"


def test_the_unsolvable_cases(cases):
    for level in soko.read(cases / "generated-but-unsolvable.txt"):
        result = soko.solve(level)
        assert (result.status, result.solution, result.moves) == ("unsolvable", None, None)
        assert soko.DistanceTable(level).distance(level) is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda room: soko.solve("#$.#"), "no player"),
        (lambda room: soko.solve("#@@$.#"), "row 1, column 3"),
        (lambda room: soko.solve(room, "steps"), "optimal: expected"),
        (lambda room: soko.solve_many([room], "steps"), "optimal: expected"),
        (lambda room: soko.solve(room, time_limit=float("nan")), "time_limit"),
        (lambda room: soko.solve(room, threads=-1), "threads"),
        (lambda room: soko.solve(room, seed=-1), "seed"),
        (lambda room: soko.optimize(room, "dRurD", seed=2**64), "seed"),
        (lambda room: soko.solve_many([room], checkpoint="a\0b"), "null"),
        (lambda room: soko.verify(room, "dq"), "2"),
        (lambda room: soko.verify(room, [1, 2]), "moves_format"),
        (lambda room: soko.optimize(room, "dRR"), "move 3"),
        (lambda room: soko.hint(room, "u"), "move 1"),
        (lambda room: soko.path("#.#"), "player"),
        (lambda room: soko.magnetic("o.o\nxx."), "not connected"),
        (lambda room: soko.generate(width=4, height=4), "no room"),
        (lambda room: soko.generate(width=5, height=5, boxes=1, min_moves=200), "72"),
        (lambda room: soko.generate(seed=-1), "seed"),
    ],
)
def test_bad_input_raises(room, call, words):
    with pytest.raises(ValueError, match=words):
        call(room)


def test_verify_optimize_and_hint(room):
    replay = soko.verify(room, "drr")
    assert (replay.status, replay.first_illegal, replay.played) == ("illegal", 3, "dR")
    assert soko.verify(room, "udrurd", skip_blocked=True).status == "solved"
    assert soko.optimize(room, "rlrldRlurrD").moves == 5
    assert soko.hint(room, "dR").next == "urD"
    lost = soko.hint(room, "ddrUl")
    assert (lost.result.status, lost.next, lost.undo) == ("unsolvable", None, 2)


def test_the_two_tasks():
    assert soko.path("#@ .#").solution == "rr"
    assert soko.path(soko.Level("#@$.#")).status == "unsolvable"
    assert soko.path("@" + " " * 20_000 + ".").moves == 20_001
    assert len(soko.magnetic("....\n#..#\n#xx#\n#oo#\n#..#").pushes) == 2
    assert soko.magnetic(soko.Level("-$.")).pushes == ((0, 1, "R"),)


def test_action_numbers(cases):
    [level] = soko.read(cases / "action-numbers.txt")
    expected = {
        "gym-sokoban": [2, 4, 1, 4, 2],
        "ragen": [2, 4, 1, 4, 2],
        "envpool": [1, 3, 0, 3, 1],
        "jumanji": [2, 1, 0, 1, 2],
    }
    for environment, actions in expected.items():
        assert soko.to_actions("dRurD", environment) == actions
        assert soko.verify(level, actions, moves_format=environment).played == "dRurD"
        own = soko.solve(level).actions(environment)
        assert soko.verify(level, own, moves_format=environment).status == "solved"
    assert soko.verify(level, expected["envpool"], moves_format="jumanji").first_illegal == 3


def test_solve_many_keeps_the_order_and_goes_past_bad_levels():
    corridors = ["#@$" + " " * (index % 40) + ".#" for index in range(2000)]
    results = list(soko.solve_many([*corridors, "#?#", "#$.#", corridors[0]], threads=3))
    assert [result.moves for result in results[:-3]] == [index % 40 + 1 for index in range(2000)]
    assert [result.status for result in results[-3:]] == ["invalid", "invalid", "solved"]
    assert [result.reason for result in results[-3:]] == ["bad_board", "no_player", None]


def test_solve_many_is_lazy(room):
    counter = itertools.count()
    results = soko.solve_many((room for _ in counter), threads=2)
    assert [result.pushes for result in itertools.islice(results, 3)] == [2, 2, 2]
    assert next(counter) < 600


def test_solve_many_gives_what_came_before_an_error(room):
    def levels():
        yield room
        raise OSError("the disk")

    results = soko.solve_many(levels())
    assert next(results).status == "solved"
    with pytest.raises(OSError, match="the disk"):
        next(results)


def test_boxoban_labels_match_the_reference(shared):
    levels = soko.read(shared / "levels/boxoban/hard-000.txt")[:200]
    with (shared / "reference/boxoban-hard-000-optimal.tsv").open() as table:
        expected = [int(row["fewest_moves"]) for row in csv.DictReader(table, delimiter="\t")]
    assert [result.moves for result in soko.solve_many(levels, "moves")] == expected[:200]


@pytest.mark.parametrize(
    "call",
    [
        lambda level: soko.solve(level, "moves", time_limit=None),
        lambda level: list(soko.solve_many([level] * 9, "moves", time_limit=None)),
        lambda level: soko.generate(10**9, threads=1),
        lambda level: soko.generate(min_moves=5000, time_limit=None, threads=2),
        lambda level: soko.DistanceTable(
            soko.generate(width=30, height=30, loose=True)[0], time_limit=None
        ),
    ],
)
def test_the_gil_is_released_and_ctrl_c_works(endless, call):
    interrupt(call, endless)


@pytest.mark.parametrize(
    "call", [soko.solve, soko.hint, lambda level, **more: list(soko.solve_many(level, **more))]
)
def test_ctrl_c_works_on_the_largest_board(crowded, call):
    interrupt(lambda level: call(level, time_limit=None), crowded(128, 3000))


def interrupt(call, level):
    # A shell starts background jobs with Ctrl-C ignored, and the search would then never end.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the search does not hold the GIL.
    timer = threading.Timer(0.3, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call(level)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


def test_generate():
    request = {"width": 7, "height": 7, "boxes": 2, "seed": 5, "min_moves": 15, "max_moves": 20}
    levels = soko.generate(100, threads=1, **request)
    assert levels == soko.generate(100, threads=2, **request)
    for level, best in zip(levels, soko.solve_many(levels, "moves"), strict=True):
        replay = soko.verify(level, level.games[0].moves)
        assert replay.status == "solved"
        assert 15 <= replay.moves == best.moves <= 20
    others = soko.generate(20, exclude=levels, **request)
    assert not {level.xsb for level in levels} & {level.xsb for level in others}


def test_generate_keeps_what_it_found():
    with pytest.raises(soko.GenerationError, match="1 of 2") as caught:
        soko.generate(2, width=5, height=3, boxes=1)
    assert (caught.value.reason, len(caught.value.levels)) == ("not_found", 1)


def test_a_solution_passes_through_given_positions():
    hall = "#######\n#     #\n#@$ . #\n#     #\n#     #\n#######"
    down = soko.verify(hall, "urD").position
    for via in (down, down.xsb.replace("@", " "), [down, hall], f"{down.xsb}\n\n{hall}"):
        assert soko.solve(hall, via=via).pushes == 4
    with pytest.raises(ValueError, match="position 1 is of another board"):
        soko.solve(hall, via="#####\n#@$.#\n#####")
