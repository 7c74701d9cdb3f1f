"""`#build`: the link's answers, and the builder's screen."""

import pytest

import stormtable
from stormtable.content.foes import stock_foe
from stormtable.content.templates import templates
from stormtable.game.characters.character import Skill
from stormtable.rules.errors import Refusal
from tests.support import Player

SKILLS = "dodge:3,fire+combat:3,find:3,trick:3,taunt:3,reality:1"
POOL_SKILLS = "a:5,b:5,c:5,d:5,e:5"


def d20(scores="10,10,10,9,9,9,9", skills=SKILLS, tag="fire+combat", more=""):
    return f"#build?scores={scores}&skills={skills}&tag={tag}{more}"


@pytest.mark.parametrize(
    ("link", "points", "adds", "legal"),
    [
        (d20(), 0, 0, "yes"),
        (d20(tag="Fire%20Combat"), 0, 0, "yes"),
        (d20(skills=SKILLS.replace("dodge:3", "dodge:1+2")), 0, 0, "yes"),
        (d20(scores="8,8,8,8,8,8,8"), 10, 0, "no"),
        (d20(scores="10,10,10,10,10,10,10"), -4, 0, "no"),
        (d20(scores="0,13,13,13,9,9,9"), 0, 0, "no"),
        (d20(scores="14,8,8,9,9,9,9"), 0, 0, "no"),
        (d20(scores="14,8,8,9,9,9,9", more="&cosm=Nile"), 0, 0, "yes"),
        (d20(scores="15,7,8,9,9,9,9", more="&cosm=Nile"), 0, 0, "no"),
        (d20(scores="14,14,2,9,9,9,9", more="&cosm=Nile"), 0, 0, "no"),
        (d20(scores="14,15,15,7,5,5,5", more="&cosm=aysle"), 0, 0, "yes"),
        (d20(scores="8,8,8,9,9,13,11", more="&cosm=Living+Land"), 0, 0, "no"),
        (d20(scores="20,8,8,9,7,7,7", more="&cosm=Mu&maxima=20,9,9,9,9,9,9"), 0, 0, "yes"),
        (d20(skills=SKILLS + ",charm:1"), 0, -1, "no"),
        (d20(skills=SKILLS.replace("reality", "charm")), 0, 0, "no"),
        (d20(skills=SKILLS.replace("dodge:3", "dodge:4").replace("find:3", "find:2")), 0, 0, "no"),
        (d20(tag=""), 0, 0, "no"),
        (d20(tag="reality"), 0, 0, "no"),
        (d20(tag="swimming"), 0, 0, "no"),
        (d20(skills=SKILLS + ",charm:1", more="&skill-adds=17"), 0, 0, "yes"),
        (d20(more="&attribute-points=70"), 4, 0, "no"),
        ("#build?system=pool&scores=1,1,1,1,1,1", 85, None, "no"),
        (f"#build?system=pool&scores=3,3,3,3,3,3&skills={POOL_SKILLS}", 0, None, "yes"),
        (f"#build?system=pool&scores=6,3,3,2,2,2&skills={POOL_SKILLS}", 0, None, "no"),
        ("#build?system=pool&scores=4,4,4,4,3,2&skills=a:6,b:4", 0, None, "no"),
        ("#build?system=pool&scores=5,5,5,5,5,5", -35, None, "no"),
        ("#build?skills=dodge:2", None, 14, None),
    ],
)
def test_the_answers(link, points, adds, legal):
    wanted = {"points-left": points, "adds-left": adds, "legal": legal}
    wanted = {name: str(value) for name, value in wanted.items() if value is not None}
    reader = Player(link)
    assert (reader.outputs, reader.alerts) == (wanted, [])
    assert stormtable.answer(link) == wanted
    assert Player(reader.press("copy-link").host.clipboard).outputs == wanted
    assert not reader.store.batches


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ("scores=8,8,8", "scores"),
        ("system=pool&scores=2,2,2,2,2,2,2", "scores"),
        ("skills=dodge", "skills"),
        ("skills=dodge:-1", "skills"),
        ("skills=dodge:1,Dodge:2", "skills"),
        ("skills=hacking:1:LUCK", "skills"),
        ("cosm=Narnia", "cosm"),
    ],
)
def test_a_bad_field_is_named_and_the_user_can_start_afresh(fields, named):
    with pytest.raises(Refusal) as refusal:
        stormtable.answer(f"#build?{fields}")
    assert refusal.value.field == named
    reader = Player(f"#build?{fields}")
    assert reader.alerts and not reader.outputs
    assert reader.tap("Hedge knight").outputs["legal"] == "yes"


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_each_template_joins_the_table_with_two_taps_and_a_name(player, system):
    player.open("#build").type(system=system)
    for number, template in enumerate(templates(system).values()):
        assert player.open("#build").tap(template.name).outputs["legal"] == "yes"
        hero = player.type(name=f"Hero {number}").tap("Add to my table").sheet(f"Hero {number}")
        assert (hero.system, hero.cosm, hero.possibilities) == (system, template.cosm, 10)
        assert tuple(hero.attributes.values()) == template.scores
        assert tuple(tool.name for tool in hero.tools) == template.gear
        assert player.screen.view == "sheet"
    assert player.app.journal.is_balanced()


def test_a_blank_sheet_is_filled_in_and_survives_a_reload(player):
    player.open("#build").tap("Blank sheet").tap("Raise Dexterity").tap("Lower Mind")
    player.tap("Raise Dexterity").tap("DEX").tap("Raise dodge").tap("Tag skill: stealth")
    player.tap("Ranged").tap("Revolver").type(name="Ada", own_skill="Hacking").tap("Add skill")
    player = player.reloaded("#build")
    assert player.outputs == {"points-left": "9", "adds-left": "10", "legal": "no"}
    ada = player.tap("Add to my table").sheet("Ada")
    assert (ada.value("stealth"), ada.skill("hacking")) == (13, Skill("hacking", "DEX", 1))
    assert ada.tool("Revolver").damage == 15
    assert "building" not in player.open("#build").screen.flags


def test_a_skill_of_ones_own_needs_an_attribute(player):
    player.open(d20(skills="hacking:2", more="&name=Ada")).tap("Add to my table")
    assert player.app.refusal and not player.game.characters
    assert (
        player.press("goes-with", "hacking:MIN").tap("Add to my").sheet("Ada").value("hacking")
        == 11
    )


@pytest.mark.parametrize("name", ["", "juno HARROW"])
def test_a_hero_needs_a_name_that_nobody_has(party, name):
    before = party.game
    party.open("#build").tap("Hedge knight").type(name=name).tap("Add to my table")
    assert party.app.refusal and party.game == before
    assert party.outputs["legal"] == "yes"


def test_the_tables_budget_and_cosms_count_and_travel_in_the_link(player):
    player.open("#settings").type(attribute_points=68, starting_possibilities=5)
    player.open("#build").tap("Hedge knight").type(name="Ada")
    assert player.outputs["points-left"] == "2"
    assert Player(player.press("copy-link").host.clipboard).outputs == player.outputs
    assert player.tap("Add to my table").sheet("Ada").possibilities == 5


def test_starting_over_keeps_the_draft_until_another_is_picked(player):
    player.open("#build").tap("Blank sheet").tap("Raise Mind").tap("Start over")
    assert player.tap("Back to the hero").outputs["points-left"] == "9"


def test_a_stock_foe_is_taken_into_the_bestiary(player):
    player.open("#bestiary").tap("Add to bestiary: Ogre")
    assert [each._replace(id="") for each in player.game.bestiary.values()] == [
        stock_foe("Ogre", "d20")
    ]
    assert not player.offers("Add to bestiary: Ogre")


def test_a_hero_cannot_be_given_the_name_of_another(party):
    before = party.game
    party.open(f"#edit?who={party.id('Tall Rain')}").type(name="juno harrow")
    assert (party.game, "name" in party.screen.invalid) == (before, True)
