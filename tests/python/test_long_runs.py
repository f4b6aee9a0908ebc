"""Seeds, checkpoints and progress."""

import itertools

import pytest

import soko


def test_a_seed_gives_another_search_and_repeats_it(endless):
    def trace(result):
        return result.solution, result.work

    alone = [trace(soko.solve(endless, seed=seed)) for seed in (0, 1, 2, 2)]
    assert len(set(alone)) == 3
    assert [trace(result) for result in soko.solve_many([endless], seed=2, threads=1)] == alone[-1:]

    solution = alone[0][0]
    shortened = [soko.optimize(endless, solution, work_limit=100_000, seed=n) for n in range(4)]
    assert len(set(map(trace, shortened))) > 1


@pytest.mark.parametrize(
    "solve", [soko.solve, lambda level, *rest, **more: next(soko.solve_many(level, *rest, **more))]
)
def test_a_checkpoint_is_kept_taken_up_and_left_alone_if_bad(solve, endless, room, tmp_path):
    folder = tmp_path / "Spielstände"
    first = solve(endless, "moves", work_limit=1_000_000, checkpoint=folder, threads=1)
    [file] = folder.iterdir()
    assert file.name == f"{soko.Level(endless).board_hash}-moves.checkpoint"

    assert first.status == "solved"
    assert solve(endless, "moves", work_limit=20_000, threads=1).status == "unknown"
    resumed = solve(endless, "moves", work_limit=20_000, checkpoint=str(folder), threads=1)
    assert resumed.moves <= first.moves

    damaged = file.read_bytes()[:-9]
    file.write_bytes(damaged)
    refused = solve(endless, "moves", checkpoint=folder)
    assert (refused.status, refused.reason) == ("unknown", "bad_checkpoint")
    assert f"{file} is damaged" in refused.message
    assert solve(room, checkpoint=folder).status == "solved"
    assert [path.read_bytes() for path in folder.iterdir()] == [damaged]


@pytest.mark.parametrize(
    "solve", [soko.solve, lambda level, *rest, **more: list(soko.solve_many(level, *rest, **more))]
)
def test_an_exception_ends_the_search_with_its_checkpoint_written(solve, endless, tmp_path):
    def interrupt(progress):
        if progress.best_length:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(endless, "moves", time_limit=None, checkpoint=tmp_path, progress=interrupt)
    assert soko.solve(endless, "moves", work_limit=20_000, checkpoint=tmp_path).status == "solved"


def test_progress_shows_the_bounds_and_can_cancel(endless):
    seen = []

    def watch(progress):
        seen.append(progress)
        return None if progress.best_length is None else False

    result = soko.solve(endless, "moves", time_limit=None, progress=watch)
    assert (result.status, result.reason) == ("solved", "cancelled")
    assert seen[-1].lower_bound <= result.lower_bound <= result.moves <= seen[-1].best_length
    assert min(seen[-1].seconds, seen[-1].work, seen[-1].memory_mb) > 0

    shorter = soko.optimize(endless, result.solution, time_limit=None, progress=watch)
    assert shorter.reason == "cancelled"
    assert shorter.moves <= seen[-1].best_length <= result.moves


def test_progress_shows_the_best_position(crowded):
    seen = []

    def watch(progress):
        seen.append(progress.best_position)
        return progress.best_position is None

    level = crowded(40, 250)
    assert soko.solve(level, time_limit=None, progress=watch).reason == "cancelled"
    assert seen[-1].xsb.count("$") + seen[-1].xsb.count("*") == 251


def test_the_progress_of_many_names_its_level_and_can_cancel(endless, room):
    seen = set()

    def watch(progress):
        seen.add(progress.index)
        return not {2, 4} <= seen

    levels = itertools.chain([room, "#?#", endless, "#?#"], itertools.repeat(endless))
    results = soko.solve_many(levels, "moves", time_limit=None, threads=2, progress=watch)
    reasons = [result.reason for result in results]
    assert reasons == [None, "bad_board", "cancelled", "bad_board", "cancelled"]
    assert seen <= {0, 2, 4}
