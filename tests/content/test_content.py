"""The templates, the gear and the stock foes."""

import pytest

from stormtable.content.foes import DIFFICULTIES, stock_foe, stock_foes
from stormtable.content.gear import equipped, gear_list
from stormtable.content.templates import templates
from stormtable.game.core.limits import check_character
from stormtable.rules.cosms import COSMS, find_cosm
from tests.content.simulation import share_won, template_heroes

both_systems = pytest.mark.parametrize("system", ["d20", "pool"])
MATCHES = [(1, 3), (1, 1), (2, 1), (4, 1)]
"""Heroes against foes: the hardest match that heroes win at each difficulty but the last."""


@both_systems
def test_each_cosm_has_a_template(system):
    assert [each.cosm for each in templates(system).values()] == [cosm.name for cosm in COSMS]


@pytest.mark.parametrize("template", templates("d20").values(), ids=lambda each: each.name)
def test_a_d20_template_is_legal(template):
    maxima = find_cosm(template.cosm).maxima
    assert sum(template.scores) == 66
    assert all(1 <= score <= most for score, most in zip(template.scores, maxima, strict=True))
    assert sum(template.skills.values()) == 16
    assert max(template.skills.values()) == template.skills[template.tag] == 3
    assert template.skills["reality"] >= 1


@pytest.mark.parametrize("template", templates("pool").values(), ids=lambda each: each.name)
def test_a_torglike_template_is_legal(template):
    assert 5 * (sum(template.scores) - 6) + sum(template.skills.values()) == 85
    assert all(1 <= level <= 5 for level in (*template.scores, *template.skills.values()))


@both_systems
def test_no_template_carries_a_contradiction_of_its_own_cosm(system):
    for hero in template_heroes(system):
        assert hero.tools
        for tool in hero.tools:
            assert tool.level <= find_cosm(hero.cosm).axiom(tool.axiom), (hero.name, tool.name)


@both_systems
def test_the_gear_spans_the_tech_axioms_and_fits_a_sheet(system):
    gear = gear_list(system).values()
    arms = [each for each in gear if each.kind != "power"]
    assert len(arms) >= 40
    assert {each.tool.level // 5 for each in arms} == set(range(7))
    assert all(each.tool.numbers["damage"] or each.tool.armour or each.armour for each in arms)
    check_character(equipped(template_heroes(system)[0], gear))


@both_systems
def test_a_stock_foe_is_found_by_name(system):
    assert len(stock_foes(system)) >= 20
    for foe in stock_foes(system):
        assert check_character(stock_foe(f" {foe.sheet.name.upper()} ", system)) == foe.sheet
        assert foe.sheet.system == system
    assert stock_foe("Nobody", system) is None


@both_systems
@pytest.mark.slow
def test_each_foe_is_as_difficult_as_it_says(system):
    party = template_heroes(system)
    for foe in stock_foes(system):
        rank = list(DIFFICULTIES).index(foe.difficulty)
        if rank < len(MATCHES):
            assert share_won(party, foe.sheet, *MATCHES[rank]) > 0.6, foe.sheet.name
        if rank > 0:
            assert share_won(party, foe.sheet, *MATCHES[rank - 1]) < 0.5, foe.sheet.name
