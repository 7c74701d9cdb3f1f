"""One hero at several tables, with links going between them in any order."""

import random
from itertools import permutations

import pytest

from stormtable.game.campaign.clock import NextRound
from stormtable.game.characters import sheet
from stormtable.game.characters.character import Skill
from stormtable.game.characters.improvement import Improve
from stormtable.game.characters.links.sheet_parts import parts_of, with_parts
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.core.ledger import Award, SpendByHand
from stormtable.game.events.characters import Overspent
from stormtable.rules.advancement import Improvement
from tests.game.devices import Device
from tests.game.support import JUNO, SCARAB, Fight


def score(number, attribute="DEX"):
    return sheet.SetScore(JUNO, attribute, number)


@pytest.fixture
def pair():
    gm = Device()
    return gm, Device("p", gm.link())


@pytest.mark.parametrize("order", [*permutations(range(4))])
def test_both_sides_play_is_kept_whatever_the_order(pair, order):
    gm, player = pair
    first = gm.link()
    player.play(*[SpendByHand(JUNO)] * 2, sheet.SaveSkill(JUNO, Skill("juggling", "DEX", 1)))
    player.play(sheet.SetText(JUNO, "notes", "Owes Ibis"))
    gm.play(Award(3, JUNO), sheet.SetCount(JUNO, "wounds", 1))
    from_gm, from_player = gm.link(), player.link()
    for step in order * 2:
        if step < 2:
            gm.take((from_player, player.link())[step])
        else:
            player.take((from_gm, gm.link())[step - 2]).take(first)
    juno = gm.juno
    assert (juno.possibilities, juno.health.wounds, juno.notes) == (13, 1, "Owes Ibis")
    assert (juno.skill("juggling").adds, player.juno) == (1, juno)


def test_a_merge_is_one_step_and_can_be_made_again(pair):
    gm, player = pair
    link = gm.play(Award(3, JUNO), score(15)).link()
    before = player.play(SpendByHand(JUNO)).game
    assert player.take(link).play(Undo()).game == before
    assert player.play(Redo()).points(JUNO) == player.play(Undo()).take(link).points(JUNO) == [14]


def test_what_was_sent_and_then_undone_is_taken_back(pair):
    gm, player = pair
    before, mistaken = gm.juno, gm.play(Award(3, JUNO), score(15)).link()
    player.take(mistaken)
    assert gm.play(Undo(), Undo()).take(player.link()).juno == before
    assert player.take(gm.link()).take(mistaken).juno == before


@pytest.mark.parametrize(("answer", "kept"), [("mine", 14), ("theirs", 15)])
def test_one_thing_changed_on_both_sides_is_asked_about_once(pair, answer, kept):
    gm, player = pair
    link = gm.play(score(15), score(5, "STR"), score(4, "MIN")).link()
    assert player.play(score(14), score(5, "STR")).asked(link) == ["attributes/DEX"]
    player.refuses(player.taking(link), "Choose which to keep: DEX")
    player.take(link, {"attributes/DEX": answer}).take(link).take(gm.link())
    assert gm.take(player.link()).juno == player.juno
    assert [gm.juno.attributes[each] for each in ("DEX", "STR", "MIN")] == [kept, 5, 4]


def test_a_skill_removed_here_and_raised_there_is_asked_about(pair):
    gm, player = pair
    player.play(sheet.SaveSkill(JUNO, Skill("dodge", "DEX", 7)))
    gm.play(sheet.SaveSkill(JUNO, None, "dodge"))
    assert gm.asked(player.link()) == player.asked(gm.link()) == ["skills/dodge"]


def test_time_that_passes_at_both_tables_is_no_question(pair):
    gm, player = pair
    player.take(gm.play(sheet.SetCount(JUNO, "shock", 3)).link()).play(NextRound())
    gm.play(NextRound(), NextRound())
    assert gm.juno.mending != player.juno.mending
    assert player.take(gm.link()).juno == gm.take(player.link()).juno


def test_notes_from_both_sides_can_be_kept(pair):
    gm, player = pair
    gm.play(sheet.SetText(JUNO, "notes", "Pilot\nCursed"))
    player.play(sheet.SetText(JUNO, "notes", "Pilot\nOwes Ibis")).take(gm.link(), {"notes": "both"})
    assert gm.take(player.link()).juno.notes == "Pilot\nOwes Ibis\nCursed"


def test_possibilities_spent_at_both_tables_stop_at_nothing(pair):
    gm, player = pair
    from_gm, from_player = (each.play(*[SpendByHand(JUNO)] * 7).link() for each in pair)
    assert gm.take(from_player).events(Overspent) == [Overspent(2)]
    player.take(from_gm).take(gm.play(Award(3, JUNO)).link())
    assert gm.take(player.link()).points(JUNO) == player.points(JUNO) == [3]


def test_sheets_that_began_apart_are_asked_about_and_then_keep_in_step():
    """As a player's is that came in a link of version 1."""
    gm = Device()
    player = Device("p", gm.link()._replace(lineage=None))
    link = gm.play(Award(3, JUNO)).link()
    assert player.asked(link) == ["possibilities"]
    player.take(link, {"possibilities": "theirs"}).play(SpendByHand(JUNO))
    assert gm.play(Award(2, JUNO)).take(player.link()).points(JUNO) == [16]


def test_a_table_that_is_played_on_two_devices_is_not_taken_for_itself():
    laptop, phone = Device("a"), Device("b")
    link = phone.play(SpendByHand(JUNO)).link()
    assert laptop.play(Award(3, JUNO)).asked(link) == ["possibilities"]
    laptop.take(link, {"possibilities": "mine"})
    assert phone.play(SpendByHand(JUNO)).take(laptop.link()).points(JUNO) == [14]


def test_a_sheet_is_the_sum_of_its_parts():
    for character in (*Fight().game.characters.values(), *Fight("pool").game.characters.values()):
        marked = character.with_condition("up")._replace(guards={"": 0}, gm_notes="x")
        assert with_parts(marked, parts_of(marked)) == marked


def _exchange_all(devices, answer):
    hub, *others = devices
    for device in others:
        link = device.link()
        hub.take(link, dict.fromkeys(hub.asked(link), answer))
    for device in others:
        device.take(hub.link())


@pytest.mark.parametrize("seed", range(25))
def test_tables_agree_in_the_end_and_lose_nothing(seed):
    """Each table has an attribute to itself, all of them change DEX, and any link may be opened."""
    dice, gm = random.Random(seed), Device()
    sent = [gm.play(Award(200, JUNO)).link()]
    devices = [gm, *(Device(name, sent[0]) for name in "pq"[: 1 + seed % 2])]
    balance, scores, dex = 212, dict(gm.juno.attributes), {gm.juno.attributes["DEX"]}
    for _ in range(50):
        device, own = dice.choice([*zip(devices, ("STR", "MIN", "CHA"), strict=False)])
        number, luck = dice.randint(1, 3), dice.randrange(9)
        if luck == 0:
            balance += number
            device.play(Award(number, JUNO))
        elif luck == 1:
            balance -= 1
            device.play(SpendByHand(JUNO))
        elif luck == 2:
            scores[own] = number
            device.play(score(number, own))
        elif luck == 3:
            dex.add(number)
            device.play(score(number))
        elif luck == 4:
            sent.append(device.play(Award(number, JUNO)).link())
            device.play(Undo())
        elif luck == 5:
            sent.append(device.link())
        else:
            link = dice.choice(sent[-4:] if luck < 8 else sent)
            asked = device.asked(link)
            assert set(asked) <= {"attributes/DEX"}
            once = device.take(link, dict.fromkeys(asked, dice.choice(("mine", "theirs")))).game
            assert device.take(link).game == once
    _exchange_all(devices, dice.choice(("mine", "theirs")))
    assert gm.juno.attributes["DEX"] in dex
    assert gm.juno.attributes == scores | {"DEX": gm.juno.attributes["DEX"]}
    for device in devices:
        assert device.take(dice.choice(sent)).juno == gm.juno._replace(possibilities=balance)


def test_one_who_is_made_an_ord_keeps_nothing_of_an_award_made_elsewhere(pair):
    gm, player = pair
    gm.play(sheet.SetCount(JUNO, "possibilities", 0), sheet.SetKind(JUNO, "ord"))
    gm.take(player.play(Award(3)).link())
    assert (gm.juno.kind, gm.juno.possibilities) == ("ord", 0)


def test_a_lineage_outlasts_another_character_and_leaves_with_its_own(pair):
    gm, player = pair
    gm.take(player.link()).play(RemoveCharacter(SCARAB))
    assert [*gm.game.lineages] == [JUNO]
    assert gm.play(RemoveCharacter(JUNO)).game.lineages == {}


def wounds(number):
    return sheet.SetCount(JUNO, "wounds", number)


@pytest.mark.parametrize("exchanges", [False, True])
@pytest.mark.parametrize(
    ("system", "part", "number"),
    [("d20", "wounds", 1), ("pool", "killing", 2), ("d20", "bubble", 900)],
)
def test_a_change_that_is_made_again_arrives_again(system, part, number, exchanges):
    gm = Device(system=system)
    player = Device("p", gm.link())
    changed = gm.play(sheet.SetCount(JUNO, part, number)).juno
    player.take(gm.link()).play(sheet.SetCount(JUNO, part, 0))
    gm.play(sheet.SetCount(JUNO, part, 0))
    if exchanges:
        player.take(gm.take(player.link()).link())
    gm.play(sheet.SetCount(JUNO, part, number))
    assert player.take(gm.link()).juno == gm.take(player.link()).juno == changed


@pytest.mark.parametrize(("answer", "added"), [("mine", 1), ("both", 2)])
@pytest.mark.parametrize("before", [0, 1])
def test_equal_blows_at_two_tables_are_a_question(pair, before, answer, added):
    gm, player = pair
    player.take(gm.play(wounds(before)).link())
    from_gm, from_player = (each.play(wounds(before + 1)).link() for each in pair)
    assert gm.asked(from_player) == player.asked(from_gm) == ["health/wounds"]
    gm.take(from_player, {"health/wounds": answer})
    player.take(from_gm, {"health/wounds": answer})
    assert player.take(gm.link()).juno == gm.take(player.link()).juno
    assert gm.juno.health.wounds == before + added


def test_unequal_blows_can_be_added_up(pair):
    gm, player = pair
    player.take(gm.play(sheet.SetCount(JUNO, "shock", 2)).link())
    gm.play(sheet.SetCount(JUNO, "shock", 2 + 3))
    player.play(sheet.SetCount(JUNO, "shock", 2 + 1)).take(gm.link(), {"health/shock": "both"})
    assert gm.take(player.link()).juno.health.shock == 2 + 3 + 1


def test_healing_here_and_a_further_wound_there_is_a_question(pair):
    gm, player = pair
    player.take(gm.play(wounds(1)).link()).play(wounds(0))
    assert player.asked(gm.play(wounds(2)).link()) == ["health/wounds"]


def juggle(start, goal):
    """The first add costs 2, and each later one its own number."""
    return Improve(JUNO, "juggling", Improvement("skill", start, goal), "DEX")


@pytest.mark.parametrize(("goal", "price"), [(1, 2), (3, 2 + 2 + 3)])
def test_a_level_that_is_bought_at_both_tables_is_paid_for_once(pair, goal, price):
    gm, player = pair
    from_gm, from_player = gm.play(juggle(0, 1)).link(), player.play(juggle(0, goal)).link()
    gm.take(from_player), player.take(from_gm)
    assert gm.take(player.link()).juno == player.take(gm.link()).juno
    assert (gm.juno.possibilities, gm.juno.skill("juggling").adds) == (12 - price, goal)


def test_a_level_that_was_lost_is_paid_for_again(pair):
    gm, player = pair
    gm.play(juggle(0, 1), sheet.SaveSkill(JUNO, None, "juggling"))
    player.take(gm.link()).play(juggle(0, 1))
    assert gm.take(player.link()).points(JUNO) == [12 - 2 - 2]


def test_a_new_wound_is_not_taken_for_the_one_that_was_healed_at_both_tables(pair):
    gm, player = pair
    gm.take(player.take(gm.play(wounds(1)).link()).link())
    player.play(wounds(0))
    assert player.take(gm.play(wounds(0), wounds(1)).link()).juno.health.wounds == 1
