import pickle
from xml.etree import ElementTree

import pytest

import soko

SLACK = "######\n#@$ .#\n#*  ##\n######"
PILLAR = "#########\n#       #\n#       #\n#   #   #\n#@$   . #\n#       #\n#########"


def test_an_analysis_has_every_answer():
    analysis = soko.analyze(SLACK)
    assert analysis.idle_boxes == ((2, 1),)
    assert analysis.spare_squares == ((2, 2), (2, 3))
    assert (analysis.optimal_solutions, analysis.different_solutions) == (1, ("RR",))
    assert analysis.more_different_solutions is False
    assert analysis.short_cut is None
    assert analysis.difficulty > 0 and "effort" in analysis.measures
    assert analysis.result.optimal == "pushes"
    assert {pickle.loads(pickle.dumps(analysis))} == {analysis}


def test_an_analysis_draws_its_marks():
    marked, plain = (
        ElementTree.fromstring(shown._repr_svg_())
        for shown in (soko.analyze(SLACK), soko.Level(SLACK))
    )
    assert len(list(marked.iter())) > len(list(plain.iter()))
    assert soko.analyze("#####\n#@.$#\n#####").to_svg().startswith("<svg")


def test_a_stored_solution_is_the_intended_one():
    level = soko.Level(PILLAR, games=[soko.Game("drUUluRRRRurDD")])
    assert soko.analyze(level).short_cut is True
    assert soko.analyze(level, "4R").short_cut is False
    with pytest.raises(ValueError, match="intended"):
        soko.analyze(level, "R")


def test_a_limit_leaves_answers_open(endless):
    analysis = soko.analyze(endless, work_limit=10)
    assert analysis.result.reason == "work_limit"
    assert analysis.difficulty is analysis.spare_squares is analysis.optimal_solutions is None
    assert soko.analyze(endless, progress=lambda _: False).result.reason == "cancelled"


def test_sorting_keeps_every_level(root):
    porch = soko.read(root / "examples/first-steps.xsb")[0]
    easy, lost = soko.Level("#####\n#@$.#\n#####"), soko.Level("#####\n#@.$#\n#####")
    with pytest.warns(UserWarning, match="last 1 of 3"):
        ordered = soko.sort_by_difficulty(soko.Collection([lost, porch, easy], title="Mixed"))
    assert (list(ordered), ordered.title) == ([easy, porch, lost], "Mixed")


def test_the_generator_aims_for_a_difficulty():
    (level,) = soko.generate(width=7, height=7, boxes=2, min_difficulty=4, max_difficulty=5)
    assert 4 <= soko.analyze(level).difficulty <= 5
    with pytest.raises(ValueError, match="layers or haul"):
        soko.generate(method="luck")


def test_the_generator_makes_a_level_harder():
    original = soko.Level("######\n#@   #\n# $. #\n# $. #\n#    #\n######", "Yard", author="Ann")
    (harder,) = soko.generate(harder=original, changes=3)
    assert soko.analyze(harder).difficulty > soko.analyze(original).difficulty
    assert 'A variation of "Yard" by Ann' in harder.notes


def test_the_generator_fills_an_outline():
    outline = "#######\n#     #\n#     #\n#     #\n#######"
    levels = soko.generate(2, outline=outline, boxes=2, symmetry="mirror", title="Yard")
    assert [levels.title, levels[1].title] == ["Yard", "Yard 2"]
    assert levels[0].xsb.count("#") == outline.count("#")
    with pytest.raises(ValueError, match="its longest takes"):
        soko.generate(outline=levels[0], min_pushes=50)
