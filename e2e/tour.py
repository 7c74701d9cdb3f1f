"""A walk through every view, empty and full, for the accessibility tests and for screenshots."""

from stormtable.ui.router import VIEWS
from tests.cases import FIXTURES


def tour(user):
    """Yields the name of each state, with the page in it."""
    for view in VIEWS:
        user.go(f"#{view}")
        yield f"empty-{view}"
    for name, link in {
        "scratch-roll": "#roll?cant=2&value=14&dn=18&actions=3&unskilled=yes&dice=10"
        "&possibility=20,20,4&hue=1",
        "scratch-error": "#roll?value=x",
        "scratch-pool": "#pool?dice=2,2,2,9,9,5&torg=14&difficulty=7&contest=race&against=8,8",
        "scratch-pool-odds": "#pool?size=7&difficulty=5",
        "scratch-buyoff": "#buyoff?cant=2&shock=5&wounds=2&knockout=KO&buy-shock=1",
        "scratch-pool-buyoff": "#pool-buyoff?shock=6&killing=1",
        "scratch-weapon": "#pool-buyoff?width=4&weapon=W+1%20shock,W-1%20killing&armour=1",
        "scratch-many": "#many?count=6&value=10&dn=12&dice=15&damage=15&toughness=10",
        "scratch-aid": "#aid?shock=4&wounds=2",
        "scratch-value": "#value?value=100",
        "scratch-result": "#result?table=stormer&points=9",
        "scratch-zone": "#zone?first=Nile&second=Aysle&home=Nippon&level=24",
    }.items():
        user.go(link)
        yield name
    user.go("#table").tap("Add example party").go("#settings").type(track_hands=True)
    user.go("#zone").type(first="Nile").tap("Move the table here").go("#table").tap(
        "Bubble: Tall Rain"
    )
    user.tap("Act: Juno").aim_at("Thug 1")
    yield "attack"
    user.throw(10)
    yield "roll-again"
    user.throw(9)
    yield "roll"
    user.tap("Deal the blow").aim_at("Doctor Scarab").throw(20, 16).tap("Deal the blow")
    yield "buyoff"
    user.tap("Buy it off").go("#zone").type(second="Nippon").tap("Move the table here")
    yield "zone"
    user.go("#table").tap("Bubble: Juno").tap("Undo")
    yield "table"
    user.follow("Juno Harrow")
    yield "sheet"
    user.tap("Improve").tap("dodge 2")
    yield "improve"
    user.go("#table").follow("Tall Rain").tap("Send as a link")
    yield "send"
    user.go("#" + user.field("link").input_value().partition("#")[2])
    yield "share"
    book = (FIXTURES / "characters/book.txt").read_text()
    user.go("#import").type(text=book.replace("Dodge 12", "Dodge 7")).tap("Import 1 character")
    yield "import"
    for view in ("log", "tables", "export"):
        user.go(f"#{view}").wait_until_stored()
        yield view
    user.go("#print").type(what="Heroes")
    yield "print"
    user.go("#bestiary").tap("File the table").type(how_many=6).tap("Add to a new encounter")
    yield "bestiary"
    user.go("#fight").tap("Try a fight").page.wait_for_selector("[data-combatant]")
    user.tap("Trooper 2").throw(16).tap("Deal the blow").tap("Doctor Scarab")
    yield "fight"
    user.throw(18)
    yield "fight-roll"
    user.tap("More", exact=True)
    yield "fight-more"
    user.tap("Close").tap("Deal the blow")
    yield "fight-blow"
    user.tap("Take all of it").tap("Next round")
    yield "fight-card"
    user.tap("Menu").tap("Task against the clock").type(skill_a="find", skill_b="trick")
    yield "fight-task"
    user.tap("Set the task").tap("Menu").tap("End fight")
    yield "fight-ended"
    user.tap("Try a Torglike fight").page.wait_for_selector("[data-combatant]")
    user.tap("Doctor Scarab")
    yield "pool-fight"
    user.tap("Roll now")
    yield "pool-fight-roll"
