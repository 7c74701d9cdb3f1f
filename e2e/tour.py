"""Short walks through every view, empty and full, for the accessibility tests and for screenshots.

A walk starts on a new, empty table, and yields the name of each state with the page in it. To add
one, write it and list it in `WALKS`.
"""

from stormtable.ui.router import VIEWS
from tests.cases import FIXTURES

_SCRATCHES = {
    "roll": "#roll?cant=2&value=14&dn=18&actions=3&unskilled=yes&dice=10&possibility=20,20,4&hue=1",
    "error": "#roll?value=x",
    "pool": "#pool?dice=2,2,2,9,9,5&torg=14&difficulty=7&contest=race&against=8,8",
    "pool-odds": "#pool?size=7&difficulty=5",
    "threat": "#threat?attack=firearm&body=3&coordination=4&dodge=2&cover=7",
    "buyoff": "#buyoff?cant=2&shock=5&wounds=2&knockout=KO&buy-shock=1",
    "pool-buyoff": "#pool-buyoff?shock=6&killing=1",
    "weapon": "#pool-buyoff?width=4&weapon=W+1%20shock,W-1%20killing&armour=1",
    "many": "#many?count=6&value=10&dn=12&dice=15&damage=15&toughness=10",
    "aid": "#aid?shock=4&wounds=2",
    "value": "#value?value=100",
    "result": "#result?table=stormer&points=9",
    "zone": "#zone?first=Nile&second=Aysle&home=Nippon&level=24",
}
_DAMAGED_BLOCK = """**Corin Vale**
DEX ~~9~~ 10, STR 8, TOU 91, PER 11, MIN 10, CHA 9, SPI 9
Skills: doge 12, fi re combat 13, juggling (DEX) +1, reality 11
Equipment: revolver, damage value 15, ammo 6
Possibilities: 4"""


def _with_party(user):
    return user.go("#table").tap("Add example party")


def _in_a_fight(user, button="Try a fight"):
    user.go("#fight").tap(button).page.wait_for_selector("[data-combatant]")
    return user


def empty_views(user):
    for view in VIEWS:
        user.go("#roll").go(f"#{view}")  # By way of a d20 view, so that the table keeps its system.
        yield f"empty-{view}"


def scratches(user):
    for name, link in _SCRATCHES.items():
        user.go(link)
        yield f"scratch-{name}"


def an_attack(user):
    _with_party(user).go("#settings").type(real_cards=True, track_hands=True)
    user.go("#zone").type(first="Nile").tap("Move the table here")
    user.go("#table").tap("Roll: Juno").aim_at("Thug 1")
    yield "attack"
    user.throw(10)
    yield "roll-again"
    user.throw(9)
    yield "roll"
    user.tap("Deal the blow").aim_at("Doctor Scarab").throw(20, 16).tap("Deal the blow")
    yield "buyoff"
    user.tap("Buy it off").type(die="5,6").tap("Enter")
    yield "refusal"
    user.go("#log")
    yield "log"


def a_mixed_zone(user):
    _with_party(user).go("#zone").type(first="Nile", second="Nippon").tap("Move the table here")
    yield "zone"
    user.go("#table").tap("Reality bubble: Tall Rain").tap("Reality bubble: Juno").tap("Undo")
    yield "table"


def a_sheet(user):
    _with_party(user).follow("Juno Harrow")
    yield "sheet"
    user.tap("Edit", exact=True)
    yield "edit"
    user.tap("Done", exact=True).tap("Improve").tap("dodge 2")
    yield "improve"


def full_sheets(user):
    for system in ("Action Cant", "Torglike"):
        _with_party(user.start_a_table(system).close_panels())
        user.go("#settings").type(real_cards=True).go("#table")
        user.follow("Wrenna").tap("Count cards").tap("Refill").tap("Edit", exact=True)
        user.type(shock=2, bubble=95, disconnected=True, notes="A song.", gm_notes="A spy.")
        user.tap("Done").tap("Roll a skill unskilled")
        yield f"full-sheet-{system[0].lower()}"


def a_lone_hero(user):
    user.go("#table").tap("New hero").go("#sheet")
    yield "lone-sheet"
    user.go("#table")
    yield "lone-table"


def starting_a_campaign(user):
    user.go("#start").follow("Start a campaign").type(name="The Long Storm", place="Nile")
    yield "campaign"
    user.tap("Start the campaign").sees("is ready")
    yield "campaign-started"


def specialising(user):
    _with_party(user).follow("Juno Harrow").tap("Improve")
    user.type(special_item="service pistol", type="pistols").tap("Buy the type")
    user.tap("Buy the trademark")
    yield "specialisations"


def making_a_hero(user):
    user.go("#build").tap("Masked daredevil").type(name="The Gull")
    yield "build"
    user.tap("Raise Strength").tap("PER", exact=True).tap("Ranged").open_panel("Emblem")
    yield "build-lists"
    user.tap("Start over").tap("Back to the hero").tap("Add to my table").go("#bestiary")
    user.open_panel("Stock foes").tap("Add to bestiary: Ogre")
    yield "stock-foes"
    user.go("#build?system=pool&scores=2,4,3,3,2,6&skills=weaponskill:3,hacking:2&gear=Crossbow")
    yield "build-link"


def an_evening(user):
    _with_party(user).tap("End act")
    yield "end-of-act"
    user.tap("Not yet").tap("New scene").go("#log").type(note="The vault was empty").tap("Add note")
    yield "log-with-notes"
    user.go("#cosms").tap("Add a cosm").type(name="The Drowned Marches", laws="Tides obey oaths.")
    yield "new-cosm"
    user.tap("Add it").go("#zone").type(first="Drowned").tap("Move the table here")
    yield "world-laws"


def sending_and_keeping(user):
    _with_party(user).follow("Tall Rain").tap("Send as a link")
    yield "send"
    user.go("#" + user.field("link").input_value().partition("#")[2])
    yield "share"
    book = (FIXTURES / "characters/book.txt").read_text()
    user.go("#import").type(text=book.replace("Dodge 12", "Dodge 7")).tap("Import 1 character")
    yield "import"
    user.type(text=_DAMAGED_BLOCK)
    user.page.locator(".preview").evaluate("(preview) => preview.scrollIntoView()")
    yield "import-questions"
    for view in ("tables", "export"):
        user.go(f"#{view}").wait_until_stored()
        yield view
    user.go("#print").type(what="Heroes")
    yield "print"


def the_bestiary(user):
    _with_party(user).go("#bestiary").tap("Move ")
    user.type(how_many=6).tap("Make a scene")
    yield "bestiary"


def a_fight(user):
    _in_a_fight(user).tap("Trooper 2").throw(16).tap("Deal the blow").tap("Doctor Scarab")
    yield "fight"
    user.throw(18)
    yield "fight-roll"
    user.tap("Options", exact=True)
    yield "fight-more"
    user.tap("Close").tap("Deal the blow")
    yield "fight-blow"
    user.tap("Take all of it").go("#cards")
    yield "cards"
    user.go("#settings").type(real_cards=True).go("#fight").tap("Next round")
    yield "fight-card"
    user.tap("Menu").tap("Task or chase").type(skill_a="find", skill_b="trick")
    yield "fight-task"
    user.tap("Set the task").tap("Menu").tap("End fight")
    yield "fight-ended"


def a_torglike_fight(user):
    _in_a_fight(user, "Try a Torglike fight").tap("Doctor Scarab")
    yield "pool-fight"
    user.tap("Roll now")
    yield "pool-fight-roll"
    user.tap("Roll", exact=True)
    yield "pool-fight-dice"


def a_hit_with_no_weapon(user):
    block = "Marta\nDEX 10 STR 8 TOU 9 PER 11 MIN 10 CHA 9 SPI 9\nfire combat +3\nPossibilities: 4"
    _in_a_fight(user).go("#import").type(text=block).tap("Import 1").go("#fight")
    user.tap("Menu").tap("Join", exact=True).tap("Marta").tap("Trooper 1").throw(15)
    yield "fight-no-weapon"


def _in_the_sample(user):
    user.go("#start").tap("Try the sample adventure").page.wait_for_selector("[data-scene]")
    return user


def the_sample_adventure(user):
    _in_the_sample(user)
    yield "adventure"
    user.tap("Start: The star").tap("Introduce Dalia")
    yield "scene"
    user.tap("Mr Pell hostile")
    yield "scene-person"
    user.tap("Charm").throw(19)
    yield "scene-charm"
    user.tap("Next scene").tap("Search the room").throw(16)
    yield "scene-call"
    user.tap("Roll for the rest")
    yield "scene-results"
    user.tap("Next scene").tap("Menu")
    yield "scene-menu"
    user.tap("Task or chase").tap("Foes: a step forward")
    yield "scene-chase"
    user.go("#adventure").tap("Start: Nine hundred").tap("Maestro Lumen")
    yield "scene-fight"
    user.go("#adventure").tap("Start: Curtain").tap("To the award")
    yield "scene-award"


def the_torglike_sample(user):
    _in_the_sample(user.start_a_table("Torglike")).tap("Start: The shiny").tap("Search the office")
    yield "pool-scene-call"
    user.go("#adventure").tap("Start: Moonrise")
    yield "pool-scene-fight"
    user.tap("Picker 1").tap("Roll now")
    yield "pool-scene-roll"


def writing_an_adventure(user):
    text = (
        "# Ash\n## The gate\nPlace: Atlantis\nFoes: 2 Thugs, Gatekeeper\n## The well\nRoll: find 9"
    )
    user.go("#import").type(text=text)
    yield "adventure-preview"
    user.tap("Import the adventure").tap("Reorder or delete")
    yield "adventure-arranging"
    user.tap("Done arranging").follow("Edit The gate")
    yield "scene-editor"


WALKS = [
    empty_views,
    scratches,
    an_attack,
    a_mixed_zone,
    a_sheet,
    full_sheets,
    a_lone_hero,
    starting_a_campaign,
    making_a_hero,
    specialising,
    an_evening,
    sending_and_keeping,
    the_bestiary,
    a_fight,
    a_torglike_fight,
    a_hit_with_no_weapon,
    the_sample_adventure,
    the_torglike_sample,
    writing_an_adventure,
]


def tour(user):
    for walk in WALKS:
        yield from walk(user.start_a_table())
