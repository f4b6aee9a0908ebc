import copy
import pickle
from xml.etree import ElementTree

import pytest

import soko


def test_a_level_drops_indentation_and_keeps_bare_edges(room):
    indented = "\r\n" + "".join(f"    {row}\r\n" for row in room.split("\n")) + "  "
    assert soko.Level(indented) == soko.Level(room)
    assert soko.Level("  ###\n###@#").xsb == "  ###\n###@#"
    bare = soko.Level("-----\n-@$.-\n-----")
    assert (bare.width, bare.height) == (5, 3)
    assert soko.Level(bare.xsb) == bare


def test_bad_input_names_its_place(tmp_path, room):
    with pytest.raises(ValueError, match="row 2, column 3"):
        soko.Level("####\n#@?#")
    file = tmp_path / "two.xsb"
    file.write_text(room + "\n\n#####\n#@@$.#\n#####\n")
    with pytest.raises(ValueError, match=r"two\.xsb: level 2: .*line 8"):
        soko.read(file)
    with pytest.raises(ValueError, match="line 8"):
        soko.solve(soko.read(file, strict=False)[1])
    with pytest.raises(ValueError, match="no level"):
        soko.loads("only words")
    with pytest.raises(ValueError, match="xsb, sok"):
        soko.dumps([room], "doc")
    with pytest.raises(FileNotFoundError):
        soko.read(tmp_path / "missing.xsb")
    with pytest.raises(TypeError, match="XSB text"):
        soko.solve(file)


@pytest.mark.parametrize("ending", ["xsb", "sok", "jsonl"])
def test_a_collection_survives_a_file(tmp_path, room, ending):
    games = [soko.Game("dRurD", "Solution", notes="Found at once.")]
    level = soko.Level(room, "Première", author="Anonymous", notes="A note.", games=games)
    file = tmp_path / f"out.{ending}"
    soko.write(soko.Collection([level, level], title="Both"), file)
    again = soko.read(file)
    assert again == [level, level]
    assert again.title == "Both"


def test_a_level_that_cannot_be_read_is_written_back(room):
    text = "#####\n#@$?.#\n#####\n\n" + room + "\n"
    levels = soko.loads(text, strict=False)
    assert levels[0].fault
    assert levels[1].fault is None
    assert soko.dumps(levels) == text


def test_a_format_that_loses_something_warns():
    with pytest.warns(UserWarning, match="solutions"):
        soko.dumps(soko.generate(), "boxoban")


def test_everything_pickles(room):
    values = [
        soko.generate(2),
        soko.generate()[0],
        soko.solve(room),
        soko.verify(room, "dR"),
        soko.hint(room),
        soko.magnetic("o.x\n..."),
    ]
    for value in values:
        assert pickle.loads(pickle.dumps(value)) == value == copy.deepcopy(value)
        assert b"soko._" not in pickle.dumps(value)
    assert pickle.loads(pickle.dumps(soko.Collection(title="Kept"))).title == "Kept"
    error = soko.GenerationError("few", reason="not_found", levels=values[0])
    error = pickle.loads(pickle.dumps(error))
    assert (str(error), error.reason, error.levels) == ("few", "not_found", values[0])


def test_the_pickles_of_the_first_release_load(root):
    # This file is a promise to users. Add others, and never change it.
    stored = (root / "tests/python/release-0.1.0.pickle").read_bytes()
    levels, result, replay, hint, magnetic = pickle.loads(stored)
    assert levels.title == "Kept"
    assert levels[0] == soko.Level("#@$.#", "One", games=(soko.Game("R", "Best"),))
    assert levels[1].fault.reason == "no_player"
    assert result == soko.Result(status="solved", solution="R", moves=1, pushes=1)
    assert replay == soko.verify("#@$.#", "R")
    assert (hint.result, hint.next) == (result, "R")
    assert magnetic.pushes == ((0, 1, "R"),)


def test_a_pickle_that_lacks_a_later_field_gets_its_default():
    older = soko.Result(status="unknown", seconds=2)
    del vars(older)["seconds"]
    assert pickle.loads(pickle.dumps(older)) == soko.Result(status="unknown")


def test_a_level_draws_itself(room):
    picture = ElementTree.fromstring(soko.Level(room, "<b>")._repr_svg_())
    assert picture.tag.endswith("svg")
    assert "<b>" in "".join(picture.itertext())
    assert soko.Level(room)._repr_svg_() != soko.verify(room, "dR").position._repr_svg_()
