"""`python -m tests.formats.freeze NAME` writes what today's code stores to fixtures/frozen/NAME.

Run it for a release that stores a new field or choice. A folder that is released is never changed.
"""

import json
import sys

from stormtable.formats.saves import backup
from stormtable.formats.saves.codec import plain
from stormtable.game.campaign import foes, story, world
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Power, Tool
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.place import Place
from stormtable.game.fight.lifecycle import SetPresence
from stormtable.game.fight.showing import ShowDefences
from stormtable.game.fight.state import Band
from stormtable.rules.cosms import Cosm
from tests.formats.frozen import FROZEN
from tests.formats.stored_names import STORED, every_choice, unusual
from tests.live.support import RELAY, Evening, Tab

PICTURE = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+k"
    "cQAAAABJRU5ErkJggg=="
)


def a_shared_campaign(system):
    gm = Tab(Evening()).make(world.SetSystem(system), story.EndAct(()))
    gm.make(SetUpFightToTry(), roster.AddHero())
    juno, newcomer = gm.id("Juno"), [*gm.game.characters][-1]
    hex_ = Tool("hex", power=Power("reality", 5, "It itches."))
    gm.make(
        world.SaveCosm("", Cosm("Moonside", 5, laws="Nothing falls.")),
        story.NameAdventure("The Glass Storm"),
        story.AddNote("The key is under the idol."),
        sheet.SetText(juno, "picture", PICTURE),
        sheet.SetText(juno, "gm_notes", "She is followed."),
        sheet.SetText(juno, "notes", "Owes the Ibis a hat."),
        sheet.SaveTool(juno, Tool("sap", skill="reality")),
        sheet.SaveTool(juno, hex_),
        sheet.SetEmblem(gm.id("Ibis"), "anchor"),
        roster.Bench(newcomer),
        foes.FileBlocks((gm.sheet("Scarab")._replace(name="Understudy"),)),
    )
    ambush = Scene(
        "Ambush",
        foes=(Band([*gm.game.bestiary][-1], 2, True),),
        dramatic=True,
        place=Place("Moonside"),
    )
    gm.make(AddScene(ambush), ledger.Award(2))
    gm.make(SetPresence((gm.id("Trooper 2"),), "hidden"), ShowDefences(gm.id("Trooper 1")))
    gm.open("#adventure").tap("Add the sample adventure")
    gm.open("#live").type(relay=RELAY, user="ann", password="p&q").tap("Start sharing")
    return gm.open("#fight").soon()


def a_d20_fight():
    """Juno has missed with a 3, and has paid for a die that the gamemaster may still counter."""
    gm = a_shared_campaign("d20")
    gm.seat("Ibis").play("Doctor Scarab").throw(19).play("Deal the blow")
    gm.play("Take all of it")
    gm.seat("Juno").play("Doctor Scarab").throw(3).play("Spend a Possibility")
    return gm


def a_pool_fight():
    """The Ibis holds 2x9, and Juno has paid for d6s that are still to be rolled."""
    gm = a_shared_campaign("pool")
    juno, ibis = gm.seat("Juno"), gm.seat("Ibis")
    juno.play("Doctor Scarab")
    ibis.play("Trooper 1")
    gm.play("Options", "The rest do nothing")
    ibis.play("2x9")
    juno.play("Spend a Possibility to roll d6s")
    return gm


def samples():
    yield "choices.json", every_choice()
    yield "every-field.json", {name: plain(unusual(kind)) for name, kind in STORED.items()}
    for system, gm in (("d20", a_d20_fight()), ("pool", a_pool_fight())):
        gm.make(story.AddNote("Taken back."), Undo())
        links = {
            "character": gm.open(f"#send?who={gm.id('Juno')}").screen.values["link"],
            "setup": gm.open("#send").screen.values["link"],
            "seat": gm.links["Juno Harrow"],
        }
        yield f"{system}.links.json", links
        yield f"{system}.storage.json", {"heads": gm.store.head_texts, "records": gm.store.records}
        yield f"{system}.stormtable.json", backup.write(gm.app.journal)


if __name__ == "__main__":
    files, folder = dict(samples()), FROZEN / sys.argv[1]
    folder.mkdir(parents=True)
    for name, held in files.items():
        text = held if isinstance(held, str) else json.dumps(held) + "\n"
        (folder / name).write_text(text, "utf-8")
