"""Two whole evenings as a newcomer plays them, mistakes and all. `pytest -s` prints their taps."""

from contextlib import contextmanager

from playwright.sync_api import expect

from e2e.user import LAPTOP

PARTY = b"""Name,Cosm,Possibilities,DEX,STR,TOU,PER,MIN,CHA,SPI,Skills
Marta Quill,Core Earth,4,10,8,9,11,10,9,9,"dodge +2, fire combat +3, reality +2"
Oswin Reed,Aysle,0,9,12,11,8,8,8,10,"melee weapons +3, reality +1"
"""
SEFA = """Sefa (Living Land)
Body 4, Coordination 3, Sense 2, Knowledge 1, Charm 2, Spirit 3
Athletics 2, Brawling 3, Dodge/Escape 1
Possibilities 7
"""


@contextmanager
def part(user, name, taps):
    """The taps include the mistakes and their Undo, and leave out what is typed or picked."""
    before = user.taps
    yield
    print(f"{name}: {user.taps - before} taps, {user.taps} so far")
    assert user.taps - before <= taps


def has(user, name, balance):
    expect(user.row(name).locator("output")).to_have_text(str(balance))


def shows(place, *pictures):
    for picture in pictures:
        expect(place.get_by_role("img", name=picture, exact=True)).to_be_visible()


def test_action_cant_from_a_laptop_with_real_dice(arrive, url):
    user = arrive(**LAPTOP).visit(url)
    user.is_brisk = True
    marta, oswin, trooper = map(user.row, ("Marta Quill", "Oswin Reed", "Shocktrooper"))

    with part(user, "Import", 3):
        user.follow("Party").follow("Import")
        user.field("file").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": PARTY}
        )
        user.sees("2 characters in")
        with user.within(1):
            user.tap("Import 2 characters").has_balances(4, 0)

    user.go("#settings").type(real_cards=True).go("#table")  # A dealt card may change the order.

    with part(user, "Two encounters", 8):
        user.follow("Bestiary").open_panel("Make a foe quickly")
        user.type(name="Shocktrooper", skill=10, toughness=9, damage=14).tap(
            "Add it to the bestiary"
        )
        user.type(name="Ruhl", kind="Stormer", skill=12, toughness=10, damage=15).tap(
            "Add it to the bestiary"
        )
        user.type(how_many=3).tap("Make a scene: Shocktrooper").tap("Close")
        user.tap("Make a scene: Ruhl").tap("Add to scene: Shocktrooper")

    with part(user, "A mixed zone", 5):
        user.follow("Calculators").follow("Mixed zones").type(second="Nippon Tech").tap(
            "Move the table"
        ).tap("Undo")
        user.type(second="Nile Empire").tap("Move the table")
        expect(user.page.locator("#place")).to_contain_text("4 packets")  # 3 and 4, rounded up.

    with part(user, "The fight", 29):
        user.follow("Play").tap("Start Fight 1").tap("Undo").tap("Start Fight 2")
        user.tap_on(user.row("Ruhl")).type(damage=15).tap("Set it")
        user.throw(13).tap("Undo").throw(3).sees("Failure").tap("Spend a Possibility").throw(15)
        # 18 is +5, and 15 + 5 - 10 is 10 points. Its wound, K and 4 shock are 4 packets.
        user.tap("Deal the blow").sees("1 wound, a K/O result and 4 shock").tap("Buy it off")
        has(user, "Marta Quill", 3)
        has(user, "Ruhl", 9)
        shows(user.row("Ruhl"), "0 of 10 shock", "unwounded")
        # 19 is +6, and a Strength of 12 + 6 - 9 is 9 points on an ord.
        user.tap("Unarmed combat").tap_on(trooper).throw(19).tap("Deal the blow")
        shows(trooper, "5 of 9 shock", "wounded")
        # 17 is +4, and 15 + 4 - 9 is 10 points.
        user.tap_on(marta).throw(17).tap("Deal the blow").tap("Take all of it")
        shows(marta, "4 of 9 shock", "wounded")
        user.tap("Undo").tap("Buy it off")
        shows(marta, "0 of 9 shock", "unwounded")
        has(user, "Marta Quill", 2)
        # 18 is +5, and 14 + 5 - 11 is 8 points: a knockdown, a K and 3 shock.
        user.tap_on(oswin).throw(18).tap("Deal the blow").tap("Take all of it")
        shows(oswin, "3 of 11 shock", "unwounded")
        user.tap("Menu").tap("End fight").sees("Oswin Reed: recovers; now half knocked out")

    with part(user, "Healing", 3):
        # A K is DN 10, and 12 unskilled. Her Perception is 11, and 14 is +1.
        user.tap("First aid for Oswin Reed").throw(14).tap("Apply the result")
        expect(user.page.locator("#side-log li").first).to_contain_text("now unhurt")

    with part(user, "The act's end", 2):
        user.follow("End act").tap("Give the award").has_balances(4, 2)

    with part(user, "Improving", 7):
        user.follow("Marta Quill").tap("Improve").tap("fire combat 3").tap("Buy fire combat 4")
        user.sees("With 0 Possibilities").tap("Undo").tap("dodge 2").tap("Buy dodge 3")

    user.reload().go("#table").has_balances(1, 2)


def test_torglike_on_a_phone_alone_with_the_dark_scheme(arrive, url):
    user = arrive(color_scheme="dark").visit(url)
    user.is_brisk = True
    sefa = user.row("Sefa")

    with part(user, "From the front page to a hero", 4):
        user.tap_on(user.page.get_by_role("radio", name="Torglike"))
        user.follow("Party").follow("Import").type(text=SEFA)
        with user.within(1):
            user.tap("Import 1 character").has_balances(7)

    with part(user, "A roll from the sheet", 7):
        user.follow("Sefa").tap("Athletics").tap("Spend a Possibility to roll d6s").sees("6d6").tap(
            "Undo"
        )
        user.type(real_sets="2x7").tap("Use these sets").sees("Success: 2x7").follow("Party")
        user.follow("Party")  # The first tap leads back to the sheet.

    with part(user, "An encounter", 5):
        user.follow("Bestiary").open_panel("Make a foe quickly").type(name="Raider", pool=5, body=3)
        user.tap("Add it to the bestiary").type(how_many=2).tap("Make a scene").tap(
            "Start", exact=True
        )

    with part(user, "The fight", 23), user.within(23):
        user.tap_on(user.row("Raider 2")).tap("Undo").tap_on(user.row("Raider 1"))
        user.tap_on(sefa).tap("Declare it").tap("Spend a Possibility to roll d6s").tap(
            "Roll", exact=True
        )
        expect(user.page.locator(".thrown .die.d6")).to_have_count(7)
        user.tap("Undo").tap("3x6").tap("No set").tap("3x4")
        # Fists do their width in shock, and a plain weapon 2 fewer in killing besides.
        user.tap("Deal 3 shock").tap("Deal 3 shock, 1 killing").tap("Take all of it")
        shows(sefa, "3 of 4 shock", "1 killing")
        user.tap("Undo").tap("Buy it off")
        shows(sefa, "3 of 4 shock", "0 killing")
        has(user, "Sefa", 5)
        user.tap("Next round").tap_on(user.row("Raider 2")).tap_on(sefa)
        user.tap("3x9").tap("2x2").tap("Deal 3 shock").sees("None of the foes is left")
        user.tap("End fight").sees("Sefa: 1 shock")  # Half of 3 goes, rounded up.

    with part(user, "Healing", 1):
        user.tap("Heal Sefa")

    with part(user, "The act's end", 2):
        user.follow("End act").tap("Give the award").has_balances(7)

    with part(user, "Improving", 4):
        user.follow("Sefa").tap("Improve").tap("brawling 3").tap("Buy brawling 4")

    user.reload().go("#table").has_balances(3)
    user.go("#sheet").sees("Shock 0 of 4")
    expect(user.button("Brawling 8d")).to_be_visible()
