"""Which question a hero gets: a counter first, then a blow, then their own action."""

from stormtable.game import secrecy
from stormtable.game.counters import Spend, open_spends
from stormtable.game.state import Game
from stormtable.live.prompts import blows, d20, pool
from stormtable.live.prompts.prompt import Answer, Menu, Place
from stormtable.live.seats import Pause, Sharing
from stormtable.rules.words import sentence


def menu_for(game: Game, sharing: Sharing, who: str) -> Menu:
    menu, spends = Menu(game, who), open_spends(game)
    theirs = [each for each in spends if any(move.by == who for move in each.counters)]
    theirs = [each for each in theirs if secrecy.is_seen(game, each.who)]
    pauses = {each.id: sharing.pauses.get(each.id, Pause()) for each in spends}
    if asked := next((each for each in theirs if who in pauses[each.id].awaited), None):
        _ask(menu, asked, pauses[asked.id])
        return menu
    if blows.fill(menu):
        return menu
    if menu.sheet.standing:
        (d20 if game.table.system == "d20" else pool).fill(menu)
    else:
        menu.say(headline=sentence(menu.sheet.state), tone="bad")
    if game.fight and who not in game.combatants:
        menu.say(working=f"{menu.sheet.name} is not in this fight until the gamemaster says so.")
    if any(each.who == who and pauses[each.id].awaited for each in spends):
        menu.say(is_paused=True)
    for spend in theirs:
        _add_counter(menu, "steps", f"Counter {game.name_of(spend.who)}", spend)
    if who in sharing.unasked:
        menu.add("more", "Ask me about counters", Answer("ask"))
    return menu


def _add_counter(menu: Menu, place: Place, label: str, spend: Spend) -> None:
    move = next(each for each in spend.counters if each.by == menu.who)
    note = f"Spend one of your {menu.sheet.possibilities}"
    menu.add(place, label, move, note=note, style="spend", key=f"counter {spend.id}")


def _ask(menu: Menu, spend: Spend, pause: Pause) -> None:
    what = "plays a card" if spend.is_card else "spends a Possibility"
    menu.say(about=spend.id, title=f"{menu.game.name_of(spend.who)} {what}", calls=True)
    menu.say(headline="Counter it?", tone="waiting", is_question=True)
    _add_counter(menu, "steps", "Counter it", spend)
    menu.add("steps", "Let it go", Answer("let-go", spend.id))
    if menu.who in pause.holding:
        menu.say(aside="The table waits for you")
    else:
        menu.say(aside="The dice fall in a moment")
        menu.add("choices", "Hold on", Answer("hold-on", spend.id), note="let me think")
    menu.add("choices", "Do not ask again", Answer("do-not-ask"), note="in this fight")
