"""The dealt cards on the gamemaster's screens."""

import re

import pytest

from stormtable.game.cards import holdings
from stormtable.game.cards.management import MoveCard, Whereabouts
from stormtable.game.characters.character import Hand
from stormtable.game.fight.rounds import TurnCard
from tests.cases import FIXTURES
from tests.support import Player

pytestmark = pytest.mark.dealt


def cards_on(player):
    pattern = r'data-card="([^"]+)" data-holder="([^"]+)" data-in="([^"]+)"'
    return re.findall(pattern, player.screen.regions["cards-answer"])


@pytest.mark.parametrize(("system", "cards"), [("d20", 156), ("pool", 152)])
def test_a_fight_to_try_deals_and_turns_the_first_card(system, cards):
    player = Player().press("try-a-fight", system).open("#cards")
    assert (player.outputs["deck"], player.outputs["discards"]) == (str(cards - 17), "1")
    assert [spot for _, _, spot in cards_on(player)] == ["hand"] * 16
    assert player.open("#fight").tap("Next round").game.fight.round == 2
    assert player.open("#cards").outputs["discards"] == "2"


@pytest.mark.parametrize("is_a_laptop", [True, False])
def test_a_card_is_pooled_while_the_next_hero_is_already_up(trying, is_a_laptop):
    juno, trying.app.wide = trying.id("Juno"), is_a_laptop
    trying.app.send(MoveCard("Action", Whereabouts("deck"), Whereabouts("hand", juno)))
    trying.settled().tap("Juno").choose("pass")
    assert trying.prompt.actor == trying.id("Ibis")
    if not is_a_laptop:
        trying.tap("Card pool: Juno")
    trying.tap("Action")
    assert 'data-card="Action" data-holder="Juno Harrow" data-in="pool"' in trying.markup
    assert "pass" in trying.choices
    trying.app.send(TurnCard())  # A plain round, since a random one could bring an Up die.
    trying.settled().tap("Juno").tap("Trooper 1").throw(2).choose("card:Action")
    assert holdings.of(trying.game, juno).pool == ()


def test_the_gamemaster_gives_moves_and_counts_cards(party):
    juno, ibis = party.id("Juno"), party.id("Ibis")
    party.open("#cards").type(**{"count:Martyr": 9}).type(card="deck:Martyr", to=juno).press("give")
    party.press("select-card", f"{juno}|hand|Martyr").tap("To The Brass Ibis")
    assert ("Martyr", "The Brass Ibis", "hand") in cards_on(party)
    assert int(party.outputs["deck"]) == 156 + 8 - 17
    party.press("card-choice", f"{ibis}|lay:Martyr").tap("Accept Martyr")
    assert len(holdings.of(party.game, ibis).accepted) == 1


def test_the_sheet_shows_the_hand_and_a_hero_who_is_sent_brings_no_cards(party):
    sheet = party.open(f"#sheet?who={party.id('Juno')}").screen.regions["sheet-cards"]
    assert sheet.count('data-in="hand"') == 4
    link = party.open(f"#send?who={party.id('Juno')}").screen.values["link"]
    other = Player("#" + link.partition("#")[2]).tap("Add to").open("#cards")
    assert (other.outputs["deck"], len(cards_on(other))) == ("152", 4)


def test_an_older_table_keeps_its_counted_hands_until_it_switches_and_gets_them_back(player):
    player.receive((FIXTURES / "format-2/fight.stormtable.json").read_bytes()).press("restore")
    counted = player.sheet("Juno").hand
    assert (player.game.table.deals_cards, counted != Hand()) == (False, True)
    assert len(cards_on(player.open("#cards").tap("Let the page deal"))) == 16
    assert player.open("#settings").type(real_cards="yes").sheet("Juno").hand == counted
    assert player.game.table.counts_hands
