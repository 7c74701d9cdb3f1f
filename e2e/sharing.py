"""A gamemaster who shares the fight to try, and the players who open its links."""

from e2e.user import LAPTOP


def start_sharing(arrive, broker, system="d20"):
    gm = arrive(**LAPTOP).visit(broker.page + ("#roll" if system == "d20" else "#pool"))
    gm.go("#fight").tap("Try a fight").row("Doctor Scarab").wait_for()
    gm.go("#live")
    if broker.is_public:
        return gm.tap("Play over the internet")
    if broker.user:
        gm.open_panel("password").type(user=broker.user, password=broker.password)
    return gm.tap("Start sharing")


def with_six_heroes(gm):
    for _ in range(2):
        gm.go("#table").tap("New hero from").go("#fight").tap("Menu").tap("Join", exact=True)
    return gm


def with_scarabs_turn(gm):
    """The next round's card is dealt at random, so the turn is given by hand."""
    return gm.go("#fight").tap("Menu").tap("Doctor Scarab", exact=True).tap("Let them act now")


def links_of(gm):
    """Each hero's in the party's order, and then the one that watches."""
    outputs = gm.go("#live").page.locator("output[name=seat]")
    outputs.first.wait_for()
    return outputs.evaluate_all("(found) => found.map((output) => output.dataset.value)")


def invitation_of(gm):
    return gm.go("#live").page.locator("output[name=invitation]").get_attribute("data-value")


def sit(arrive, link, **options):
    user = arrive(**options).visit(link)
    user.page.locator(":is([data-combatant], .crest):visible").first.wait_for()
    return user
