"""A hidden foe, a foe's numbers and the gamemaster's notes are in no message to any seat."""

import random
import re
from contextlib import suppress

import pytest

from stormtable.game.campaign import foes, story
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.characters.character import Skill, Tool
from stormtable.game.characters.roster import AddFoes
from stormtable.game.characters.sheet import SaveSkill, SaveTool, SetCount, SetScore, SetText
from stormtable.game.core import ledger
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.fight import lifecycle
from stormtable.game.fight.showing import ShowDefences
from stormtable.game.fight.state import Band
from stormtable.game.systems.d20.buyoff import DropBlow
from stormtable.game.systems.pool.buyoff import DropPoolBlow
from stormtable.rules.errors import Refusal
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.live.support import shared_fight
from tests.live.test_play import scarab_shoots

_HIDDEN = "Quillfeather"
_SECRET_NUMBERS = "7[1-3]|79|8[0-3]|9[23][0-9]"
"""Scores of 71 and 79, with skills and armour on top, and a balance of 937 as it is spent."""
_ANY_NUMBER = (
    r'"since":\[[\d,]*\]|"heard":\{.*?\}|(line/|"revision":|serial\\":)\d+',  # These count up.
    r"[\d.]+%",  # A task's odds. Another test shows that no odds depend on a foe's numbers.
    r"\+ \d+ = \d+, bonus",  # The sum of several dice.
    r'\d+,\\"shock_words\\":\\"\d+ of',  # The length of a hero's shock bar.
)


def with_secrets(gm):
    scarab, is_d20 = gm.id("Scarab"), gm.game.table.system == "d20"
    stat = "DEX" if is_d20 else "Coordination"
    gm.make(AddFoes(_HIDDEN, "stormer", 1, (6, 5, 2)))
    lurker = gm.id(_HIDDEN)
    gm.make(
        lifecycle.Join(lurker, "foes", hidden=True),
        foes.FileBlocks((gm.sheet(_HIDDEN),)),
        SetScore(scarab, stat, 71),
        SetScore(scarab, "TOU" if is_d20 else "Body", 79),
        SaveSkill(scarab, Skill("xylomancy", stat, 12)),
        SaveTool(scarab, Tool("xylophone")),
        SetCount(scarab, "possibilities", 937),
        SetText(scarab, "notes", "xylem"),
        *(SetText(who, "gm_notes", "xylitol") for who in (scarab, gm.id("Juno"))),
        story.AddNote("xylene"),
    )
    ambush = Scene("xylograph", foes=(Band(next(iter(gm.game.bestiary)), 2, hidden=True),))
    return gm.make(AddScene(ambush))


def places_of(pattern, text):
    return [text[each.start() - 80 : each.end() + 30] for each in re.finditer(pattern, text)]


def gives_away(move, lurker):
    """A move by which the gamemaster tells the players, or changes a secret."""
    kinds = (ShowDefences, lifecycle.SetPresence, lifecycle.Join, lifecycle.StartFight)
    brings_foes = (foes.Reinforce, StartScene, lifecycle.ResetFight)
    return isinstance(move, (*kinds, *brings_foes, lifecycle.EndFight, Undo, Redo)) or (
        "xylo" in str(move)
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["d20", "pool"])
@pytest.mark.slow
def test_no_secret_is_sent_in_random_play(system, seed):
    gm, luck = with_secrets(shared_fight(system)), random.Random(seed)
    seats, lurker = [gm.seat(name) for name in ("Juno", "Ibis", "Watching")], gm.id(_HIDDEN)
    for _ in range(200):
        move = any_move_in_a_fight(gm.game, luck)
        with suppress(Refusal):
            if not gives_away(move, lurker):
                gm.app.send(move)
        seat = luck.choice(seats[:2]).soon()
        seat.push(
            luck.choice([each for each in seat.buttons if each.name != "Undo"] or seat.buttons)
        )
    gm.make(*(DropBlow(each.number) for each in gm.game.blows))
    gm.make(*(DropPoolBlow(each.number) for each in gm.game.pool_blows), lifecycle.EndFight())
    texts = " ".join(gm.evening.texts_to_seats())
    assert "Scarab" in texts and texts.count("line/") > 100
    assert places_of(f"xyl|{_HIDDEN}|{lurker}", texts) == []
    uncounted = re.sub("|".join(_ANY_NUMBER), "", texts)
    assert places_of(rf"\b({_SECRET_NUMBERS})\b", uncounted) == []


def test_two_tables_that_differ_only_in_a_foes_numbers_send_the_same():
    def sent(dexterity, adds, balance):
        gm = shared_fight()
        scarab = gm.id("Scarab")
        gm.make(SetScore(scarab, "DEX", dexterity), SetCount(scarab, "possibilities", balance))
        juno = gm.make(SaveSkill(scarab, Skill("energy weapons", "DEX", adds))).seat("Juno")
        juno.play("Doctor Scarab").throw(2).play("Spend a Possibility")
        gm.play("Counter it")
        juno.play("Next")
        scarab_shoots(gm, "Juno", 15).play("Deal the blow").make(ledger.Award(2, scarab))
        assert "take-all" in juno.soon().choices
        return [re.sub(r"[0-9a-f]{12,}", "id", text) for text in gm.evening.texts_to_seats()]

    assert sent(11, 4, 7) == sent(14, 9, 40)


def test_a_revealed_foe_appears_and_one_who_hides_is_gone(gm, juno):
    lurker = with_secrets(gm).id(_HIDDEN)
    gm.make(lifecycle.SetPresence((lurker,), "present"))
    assert _HIDDEN in juno.soon().screen.regions["seat-foes"]
    gm.make(lifecycle.SetPresence((lurker,), "hidden"))
    assert _HIDDEN not in juno.soon().screen.regions["seat-foes"]
