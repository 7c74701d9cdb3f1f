"""What the players have asked of the gamemaster: a seat, or a change to a sheet."""

from collections.abc import Iterator
from difflib import get_close_matches

from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import Arrival, BringIn, free_name, name_key
from stormtable.game.core.state import Game
from stormtable.game.fight.lifecycle import Join
from stormtable.live import proposals
from stormtable.live.invitation import Request
from stormtable.live.table import SharedTable
from stormtable.rules.cosms import COSMS
from stormtable.rules.creation import HeroPlan, assess, starting_possibilities
from stormtable.rules.errors import Illegal, quoted
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node

_GONE = "That request has been changed or taken back."


def _button(label: str, word: str, about: str, whose: str, style: str | None = None) -> Node:
    button = h.button(type="button", class_=style, data_do="request", data_arg=f"{word} {about}")
    return button(aria_label=f"{label}: {whose}")[label]


def _remarks_on(game: Game, hero: Character) -> list[str]:
    """What the gamemaster should know before accepting. A sheet does not say which is its tag."""
    rulings, skills = game.table.rulings, {each.name: each.adds for each in hero.skills}
    tag = max(skills, key=skills.__getitem__, default="")
    plan = HeroPlan(hero.system, game.cosm(hero.cosm) or COSMS[0], hero.attributes, skills, tag)
    remarks = list(assess(plan, rulings).problems)
    if remarks:
        remarks.insert(0, "By this table's rules for a new hero, the player would have to:")
    if hero.possibilities != starting_possibilities(rulings):
        remarks.append(f"They start with {counted(hero.possibilities, 'Possibility')}.")
    if (name := free_name(game, hero.name)) != hero.name:
        remarks.append(f"That name is taken, so they would join as {name}.")
    return remarks


def _new_hero(game: Game, about: str, hero: Character, in_full: bool, into_the_fight: bool) -> Node:
    from stormtable.formats.sheets import statblock  # Late, since it brings the whole importer.

    remarks = " ".join(_remarks_on(game, hero)) or "The hero keeps to this table's budget."
    home = f" of {hero.cosm}" if hero.cosm else ""
    sheet = h.details[h.summary["The sheet"], h.pre(tabindex=0)[statblock.write(hero)]]
    label, word = (
        ("Accept into the fight", "accept-and-join") if into_the_fight else ("Accept", "accept")
    )
    return h.div(class_="request")[
        w.notice(
            f"{hero.name}{home} asks to join. {remarks}",
            "status",
            _button(label, word, about, hero.name, "primary"),
            _button("Decline", "decline", about, hero.name),
        ),
        in_full and sheet,
    ]


def _likeliest(game: Game, typed: str) -> Character | None:
    heroes, wanted = {name_key(each.name): each for each in game.party}, name_key(typed)
    found = [wanted] if wanted in heroes else [name for name in heroes if wanted in name]
    found = found or get_close_matches(wanted, list(heroes))
    return heroes[found[0]] if len(found) == 1 else None


def _claim(table: SharedTable, game: Game, about: str, typed: str) -> Node:
    likeliest, present = _likeliest(game, typed), table.switchboard.present
    offers = (
        _button(
            f"Accept as {each.name}", "accept", f"{about} {each.id}", typed, likeliest and "primary"
        )
        for each in ([likeliest] if likeliest else game.party)
    )
    text = f"A player asks for the hero {quoted(typed)}."
    if likeliest and likeliest.id in present:
        text += " Someone is at that seat already, and they would share it."
    return w.notice(text, "status", offers, _button("Decline", "decline", about, typed))


def how_many(table: SharedTable, game: Game) -> int:
    return len(table.switchboard.reception.requests) + len(proposals.waiting(game, table.sharing))


def notices(
    table: SharedTable, game: Game, in_full: bool, into_the_fight: bool = False
) -> Iterator[Node]:
    for who, request in table.switchboard.reception.requests.items():
        about = f"{who} {request.number}"
        if request.hero:
            yield _new_hero(game, about, request.hero, in_full, into_the_fight)
        else:
            yield _claim(table, game, about, request.claim)
    for proposal, effect in proposals.waiting(game, table.sharing).items():
        text = f"{game.name_of(proposal.hero)} proposes: {effect}"
        accept = _button("Accept", "accept-change", proposal.id, text, "primary")
        decline = _button("Decline", "decline-change", proposal.id, text)
        yield w.notice(f"{text}.", "status", accept, decline)


def answer(app: App, argument: str) -> None:
    """Does what one of the buttons above says."""
    word, _, about = argument.partition(" ")
    if word.endswith("-change"):
        _answer_proposal(app, about, is_accepted=word == "accept-change")
        return
    table, (who, number, *claimed) = app.share(), about.split()
    request = table.switchboard.reception.requests.get(who, Request())
    if str(request.number) != number:  # The gamemaster accepts only the hero that they saw.
        raise Illegal(_GONE)
    if word == "decline":
        table.decline(who, request.number)
    elif request.hero:
        app.send(BringIn((Arrival(request.hero),), "an invitation"))
        newcomer = next(reversed(app.game.characters))
        table.admit(who, newcomer)
        if word == "accept-and-join" and app.game.fight:
            app.send(Join(newcomer, "heroes"))
    else:
        table.admit(who, claimed[0])
        app.say(f"That player now has the seat of {app.game.name_of(claimed[0])}.")


def _answer_proposal(app: App, id: str, is_accepted: bool) -> None:
    table = app.share()
    proposal = next((each for each in table.sharing.proposals if each.id == id), None)
    if proposal is None:
        raise Illegal(_GONE)
    if is_accepted:
        app.send(proposals.move_of(proposal))
    table.answer_proposal(id, is_accepted)
