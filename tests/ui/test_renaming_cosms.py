"""A cosm under a new name is still the same cosm."""

from stormtable.game.campaign import foes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.characters import sheet
from stormtable.game.core.place import Place
from stormtable.game.fight import lifecycle
from stormtable.game.fight.state import Band


def rename(player, old, new):
    return player.open("#cosms").type(cosm=old, name=new).press("save")


def test_the_reconnection_dn_follows_both_cosms_through_two_names(party):
    party.go_to("Living Land").edit("Juno", cosm="Core Earth")
    rename(rename(party, "Core Earth", "Terra"), "Terra", "Home")
    rename(party, "Living Land", "The Green")
    party.app.send(sheet.SetMark(party.id("Juno"), "disconnected", True))
    party = party.settled().reloaded("#").type(who=party.id("Juno")).type(skill="reality").throw(5)
    (aim,) = party.game.actions[party.id("Juno")].roll.aims
    assert aim.dn == 18  # From Core Earth, in the Living Land.


def test_the_bestiary_the_encounters_and_a_reset_take_the_new_name(party):
    party.app.send(foes.FileBlocks((party.sheet("Scarab"),)))
    raid = Scene("Raid", foes=tuple(map(Band, party.game.bestiary)), place=Place("Nile Empire"))
    party.app.send(AddScene(raid))
    party.app.send(lifecycle.StartFight(tuple(party.game.characters)))
    game = rename(party, "Nile Empire", "Khem").game
    (block,), (raid,) = game.bestiary.values(), game.scenes.values()
    entrant = game.entrants[party.id("Scarab")]
    assert (block.cosm, raid.place.first, entrant.sheet.cosm) == ("Khem",) * 3


def test_an_import_finds_it_by_its_usual_name(player):
    rename(player, "Nile Empire", "Khem").open("#import")
    player.type(text="Name: Omar\nCosm: Nile\nDEX 9, STR 9, TOU 9").press("import", "heroes")
    assert player.sheet("Omar").cosm == "Khem"
