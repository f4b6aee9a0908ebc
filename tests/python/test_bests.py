"""Keeping a file of best solutions, and shortening parts of games."""

import shutil
from pathlib import Path

import pytest

import soko

CASES = Path(__file__).parents[1] / "cases" / "records"
TINY = "#####\n#@  #\n# $ #\n#  .#\n#####"


def test_a_file_takes_a_friends_solution_and_keeps_its_own(tmp_path):
    file = Path(shutil.copy(CASES / "mine.sok", tmp_path))
    table = tmp_path / "table.csv"
    [level] = soko.update_records(
        file, "both", with_files=[CASES / "friend.sok"], total_time=60, table=table
    )
    assert (level.before[0].moves, level.after[0].moves) == (8, 6)
    assert level.improved_by == ("friend.sok", "friend.sok")
    assert level.after[1].optimal == "pushes"
    titles = [game.title for game in soko.read(file)[0].games]
    assert titles == ["Solution mine", "Solution friend"]
    assert table.read_text().count("\n") == 2
    with pytest.raises(ValueError, match="also an input"):
        soko.update_records(file, table=file)
    with pytest.raises(FileNotFoundError):
        soko.update_records(tmp_path / "none.sok")


def test_a_stretch_or_an_unfinished_game_ends_where_it_did():
    assert soko.optimize(TINY, "rldRlurrD", first_push=2).solution == "rldRurD"
    game = soko.optimize(TINY, "rldRudu", unfinished=True)
    assert (game.status, game.reason, game.solution) == ("unknown", "unfinished_game", "dRu")
