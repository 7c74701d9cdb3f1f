"""What players do at their seats. Juno has fire combat 14, and Doctor Scarab dodge 12."""

import html
import re

from stormtable.game.characters.roster import AddHero
from stormtable.game.characters.sheet import SaveTool, SetCount, SetMark, SetText
from stormtable.game.core.commands import Undo
from stormtable.game.core.viewer import player_of
from stormtable.game.events.damage import BlowFaced, FirstAidGiven
from stormtable.game.events.fight import FoesCleared
from stormtable.game.fight.lifecycle import EndFight, SetPresence
from stormtable.game.fight.showing import ShowDefences
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.turn_taking import PassSide, TakeTurn, Target
from stormtable.game.systems.pool.rolling import ClearPool
from stormtable.wording.events import render
from tests.live.support import RELAY, Evening, Tab, shared_fight
from tests.support import numbers_in


def scarab_shoots(gm, name, *faces):
    scarab = gm.id("Scarab")
    gm.make(PassSide("heroes"), TakeTurn(scarab), Target(scarab, gm.id(name)))
    return gm.throw(*faces).soon()


def test_each_hero_has_a_seat_in_the_partys_order_and_one_watches(gm):
    names = ["Juno Harrow", "The Brass Ibis", "Wrenna Thistledown", "Tall Rain"]
    heroes = [Tab(gm.evening, link).soon().app.seat.hero for link in gm.links.values()]
    assert heroes == [*map(gm.id, names), ""]
    assert gm.open("#live").markup.count('class="qr"') == 6  # One is the invitation's.
    assert {each.presence for each in gm.app.shared.attendance.values()} == {"present"}
    assert len(gm.make(AddHero()).links) == 6
    assert gm.app.shared.attendance[gm.id("New hero")].presence == "not joined"


def test_a_player_targets_rolls_spends_and_deals(gm, juno):
    tv = gm.seat("Watching")
    juno.play("Doctor Scarab").throw(3).soon()
    assert juno.player.view.seat.prompt.tone == "bad"
    assert "14 - 8 = total 6" in tv.soon().text  # A hero's own value is no secret.
    assert tv.player.view.lines[0][1].dice == "entered"
    juno.choose("spend")
    gm.play("Do not counter").host.faces.append(13)
    juno.choose("roll", "deal")
    assert [e.dice for e in gm.app.journal.log if e.dice] == ["entered", "app"]
    assert gm.sheet("Juno").possibilities == juno.sheet("Juno").possibilities == 9
    assert gm.game.blows[0].owner == gm.id("Scarab")
    assert gm.events(BlowFaced)
    assert "Doctor Scarab" in [line.name for _, line in tv.soon().player.view.lines[:2]]
    assert not juno.offers("Roll")


def test_the_blow_comes_to_its_player_wherever_they_are(gm, juno):
    juno.open("#reference")
    scarab_shoots(gm, "Juno", 19).tap("Deal the blow")
    assert 'href="#fight"' in juno.soon().screen.regions["notices"]
    assert juno.player.view.seat.prompt.stage == "blow"
    juno.open("#fight").choose("buy-off")
    assert (gm.game.blows, gm.sheet("Juno").possibilities) == ((), 9)


def test_a_player_defends_when_attacked_and_not_before(gm, juno):
    scarab = gm.id("Scarab")
    gm.make(TakeTurn(scarab))
    assert not juno.soon().offers("Defend") and not juno.can_choose("roll")
    gm.make(Target(scarab, gm.id("Juno")))
    juno.play("Defend").throw(16).choose("end")
    assert gm.sheet("Juno").guards == {"dodge": 3}
    assert juno.player.view.board.acting == (scarab,) and "Doctor Scarab" in juno.region(
        "seat-answer"
    )


def test_odds_wait_until_the_gamemaster_shows_the_defences(gm, juno):
    assert "%" not in juno.play("Doctor Scarab").text
    gm.make(ShowDefences(gm.id("Scarab")))
    assert "70%" in juno.soon().text
    assert numbers_in(juno.region("seat-foes")).count(12) == 2  # His dodge and his Toughness.


def test_between_fights_a_seat_is_its_sheet_which_rolls_and_improves(gm):
    juno = gm.make(EndFight()).seat("Juno")
    assert juno.screen.view == "sheet"
    juno.choose("ready:find").throw(15).soon()
    assert juno.numbers("headline") == [13 + 2]
    juno.choose("end").open("#sheet").tap("Improve").tap("dodge 2").play("Buy dodge 3")
    assert (gm.sheet("Juno").value("dodge"), juno.sheet("Juno").possibilities) == (14, 7)


def test_a_fight_that_starts_brings_a_player_from_their_sheet(gm):
    juno = gm.make(EndFight()).seat("Juno")
    gm.press("start")
    assert juno.soon().screen.view == "seat"


def test_a_torglike_round_is_declared_and_rolled_at_once_and_resolved_in_order():
    gm = shared_fight("pool")
    juno, ibis = gm.seat("Juno"), gm.seat("Ibis")
    whose = gm.screen.regions["fight-answer"].partition("</b>")[0]
    juno.play("Doctor Scarab")
    assert gm.soon().screen.regions["fight-answer"].startswith(whose)
    ibis.play("Trooper 1")
    gm.play("Options", "The rest do nothing")
    juno.play("Spend a Possibility to roll d6s")
    gm.play("Do not counter")
    ibis.play("2x9")
    assert (juno.soon().prompt.pad.dice, juno.prompt.pad.sides) == (7, 6)
    juno.play("3x4")
    assert not ibis.soon().offers("Deal")
    juno.play("Deal 3 shock, 1 killing")  # The pistol does W shock and W-1 killing, less armour 1.
    gm.choose("take-all")
    ibis.choose("resolve")
    assert (gm.sheet("Scarab").damage.killing, gm.sheet("Juno").possibilities) == (1, 9)
    assert any(gm.sheet("Trooper 1").damage)


def test_a_player_undoes_their_own_last_move_only(gm, juno):
    juno.play("Doctor Scarab").throw(3).play("Undo")
    assert juno.can_choose("roll")
    juno.throw(4).soon()
    gm.seat("Ibis").play("Trooper 1").throw(5)
    juno.soon().insist("Undo").soon()
    assert "own last move" in juno.alert
    assert [die.face for die in gm.events()[-1].dice] == [5]


def test_a_reload_keeps_the_seat_and_the_players_own_table_is_untouched(gm):
    own = Tab(gm.evening, "#table").tap("Add example party").soon()
    before = repr(own.store.records)
    own.open(gm.links["Juno Harrow"]).play("Doctor Scarab").throw(3).open("#improve").type(to=3)
    own = own.soon().reloaded("#sheet").soon()
    assert list(own.game.characters) == [gm.id("Juno")]
    assert "leave" in own.open("#settings").alert
    own.tap("Leave the table")
    assert len(own.game.characters) == 8
    assert repr(own.store.records) == before


def test_next_week_the_same_link_works(gm, juno):
    link = gm.links["Juno Harrow"]
    juno.close()
    gm = gm.open("#live").tap("Stop sharing").soon().reloaded("#live")
    assert gm.evening.sockets == []
    gm = gm.tap("Start sharing").soon().reloaded()
    assert Tab(gm.evening, link).soon().offers("Doctor Scarab")


def test_with_no_connection_a_player_has_their_last_sheet_and_the_calculators(gm, juno):
    juno.soon(1)
    gm.evening.set_relay(False)
    juno = juno.reloaded("#sheet").soon()
    assert "Juno Harrow" in juno.text
    assert RELAY in juno.alert
    assert juno.open("#roll").type(value=14, dn=18).outputs["chance"] == "47/200"


def test_a_name_stays_text_on_every_device(gm, juno):
    hostile = "<img src=x onerror=alert(1)>\"'"
    gm.make(*(SetText(gm.id(name), "name", hostile + name) for name in ("Juno", "Scarab")))
    juno.soon().press("row", gm.id("Scarab")).soon().throw(3).choose("spend")
    for tab in (gm, gm.seat("Watching"), juno, gm.open("#live"), juno.open("#sheet")):
        assert "<img" not in tab.soon().markup
        assert "&lt;img" in tab.markup


def test_a_bad_link_or_relay_is_named():
    evening = Evening()
    assert "cut short" in Tab(evening, f"#seat?relay={RELAY}&key=12ab").alert
    assert "wss://" in Tab(evening, f"#seat?relay=javascript:x&key={'a' * 64}").alert
    assert "link" in Tab(evening, "#seat").alert
    gm = Tab(evening, "#live", relay_address="")
    assert gm.tap("Start sharing").app.refusal.field == "relay"
    assert "wss" in gm.type(relay="ws://10.0.0.2:9001").tap("Start sharing").alert
    assert evening.sockets == []
    gm.type(relay=RELAY, user="a b", password="p&q=#").tap("Start sharing")
    assert gm.seat("Watching").player.link.relay == (RELAY, "a b", "p&q=#")


def test_the_sites_own_relay_can_have_a_password():
    gm = Tab(Evening(), "#live").type(user="table", password="secret").tap("Start sharing")
    assert gm.seat("Watching").player.link.relay == (RELAY, "table", "secret")


def test_a_repeated_face_is_told_again_at_every_seat(gm, juno):
    tv, told = gm.seat("Watching"), set()
    juno.play("Doctor Scarab")
    for _ in range(2):
        juno.soon().throw(3)
        assert "thrown" in tv.soon().screen.flags
        told.add(tv.screen.regions["announcement"])
        gm.choose("clear")
    assert len(told) == 2 and all("14 - 8 = total 6" in each for each in told)


def test_a_saved_copy_asks_where_the_players_page_is():
    gm = Tab(Evening(), "#live", address="", address_for_others="")
    assert gm.tap("Start sharing").app.refusal.field == "page"
    gm.type(page="https://example.net/torg/#roll").tap("Start sharing")
    assert re.match(r"https://example.net/torg/#seat\?", gm.links["Watching"])


def test_the_gamemaster_is_told_of_a_players_move_away_from_the_fight(gm, juno):
    gm.open("#log")
    juno.open("#sheet").choose("spend-one")
    assert gm.log[-1] in gm.settled().region("message") and gm.entries()[-1].amount == -1


def test_a_player_whose_sheet_has_no_weapon_gives_its_damage_value(gm, juno):
    gm.make(SaveTool(gm.id("Juno"), None, "service pistol"))
    juno.open("#sheet").play("Fire combat", "Doctor Scarab").throw(15).soon()
    assert "deal" not in juno.choices
    juno.type(damage=20).tap("Set it").choose("deal")
    assert gm.game.blows[0].owner == gm.id("Scarab")


def test_a_file_dropped_on_a_seat_is_not_imported(juno):
    assert "leave" in juno.receive(b"Thug: DEX 9").alert


def test_the_apps_dice_are_taken_back_by_the_gamemaster_alone(gm, juno):
    juno.play("Doctor Scarab").tap("Roll", exact=True).soon()
    assert "gamemaster" in juno.insist("Undo").soon().alert
    assert gm.soon().tap("Undo").game.actions[gm.id("Juno")].roll is None


def test_every_way_to_meet_a_blow_is_on_show_or_under_more(gm, juno):
    gm.make(ApplyResult(gm.id("Juno"), "stormer", 18))
    offered = {each.id for each in juno.soon().player.view.choices}
    on_show = {*juno.choices}
    assert len(offered) > 2 and offered == on_show | {*juno.tap("Options").choices}


def test_the_plain_address_leads_back_to_a_seat_until_it_is_left(gm, juno):
    juno.close()
    later = Tab(gm.evening, "#start", juno.browser)
    (link,) = re.findall(r'href="(#seat[^"]*)"', later.markup)
    assert "Doctor Scarab" in later.open(html.unescape(link)).soon().text
    assert 'href="#seat' not in later.open("#more").tap("Leave").open("#start").markup


def test_a_hero_who_comes_late_is_told_so_and_is_brought_in_with_one_tap(gm):
    newcomer = gm.make(AddHero()).seat("New hero")
    assert "New hero" in newcomer.region("seat-answer") and not newcomer.offers("Doctor Scarab")
    gm.play("Bring in New hero")
    assert newcomer.soon().offers("Doctor Scarab")


def test_a_new_villain_and_one_who_stayed_hidden_leave_no_trace(gm, juno):
    gm.make(SetPresence((gm.id("Scarab"),), "hidden")).evening.sent.clear()
    gm.make(EndFight()).open("#table").tap("New villain").type(name="Mobius").soon()
    told = "".join(gm.evening.texts_to_seats())
    (cleared,) = gm.entries(FoesCleared)
    assert str(render(gm.game, cleared, player_of(gm.id("Juno")))) in told
    assert re.findall("someone|in the bestiary|villain|Mobius", told) == []


def test_a_torglike_seat_shows_its_real_pool_and_gathers_a_set_for_each_action():
    gm = shared_fight("pool")
    juno = gm.seat("Juno").play("1 attack", "Trooper 1")
    assert (juno.prompt.stage, juno.prompt.targets) == ("declare", (gm.id("Trooper 1"),))
    assert numbers_in(juno.prompt.aside)[0] == 1  # The number of targets still to be tapped.
    assert juno.offers(
        "Service pistol 6 dice"
    )  # Coordination 4 + 3, less one for the second attack.
    juno.play("Trooper 2")
    gm.play("Options", "The rest do nothing")
    juno.play("2x9", "3x4", "Use these sets")
    assert set(gm.game.combatants[gm.id("Juno")].declared.held.sets) == {(2, 9), (3, 4)}


def test_a_torglike_seat_sees_its_dice_and_the_set_that_resolves():
    gm = shared_fight("pool")
    juno, ibis = gm.seat("Juno").play("Trooper 1"), gm.seat("Ibis").play("Trooper 2")
    gm.play("Options", "The rest do nothing").host.faces += [2, 2, 3, 4, 5, 6, 7, 19]
    assert juno.soon().tap("Roll", exact=True).soon().markup.count('class="die d10') == 7
    ibis.play("3x9")
    assert re.search("The Brass Ibis.*3x9.*Trooper 2", juno.soon().region("seat-answer"))


def test_a_possibility_for_a_pool_that_is_not_rolled_is_taken_back_and_the_refusal_goes():
    gm = shared_fight("pool").make(EndFight())
    juno = gm.seat("Juno").play("Sense", "Spend a Possibility to roll d6s").open("#sheet")
    assert "under way" in juno.insist("Sense").soon().alert
    gm.make(ClearPool(gm.id("Juno")))
    assert juno.soon().alert == ""
    juno.play("Spend a Possibility to roll d6s", "Take the Possibility back")
    assert gm.sheet("Juno").possibilities == 10


def test_a_seat_gives_first_aid_after_the_fight(gm, juno):
    gm.make(SetCount(gm.id("Ibis"), "wounds", 3), EndFight())
    juno.play("First aid for The Brass Ibis").throw(19).choose("deal")  # 11 + 6, DN 15.
    assert gm.events(FirstAidGiven)[-1].bleeding == "stops"


def test_a_seat_shoots_and_tricks_on_one_roll(gm, juno):
    juno.play("Trooper 1", "Options", "Also trick").throw(19)
    assert juno.soon().numbers("headline good") == [2, 2]


def test_a_seat_that_is_cut_off_is_offered_to_reconnect(gm, juno):
    gm.make(SetMark(gm.id("Juno"), "disconnected", True))
    assert juno.soon().can_choose("use:reality")


def test_an_import_that_was_undone_is_told_to_no_seat(gm):
    gm.make(AddHero()).make(SetText(gm.id("New hero"), "name", "Krantz"), Undo(), Undo())
    gm.seat("Juno")
    assert "New hero" not in "".join(gm.evening.texts_to_seats())
