"""Buying a specialisation, and saying which of a character's things it is for."""

from typing import NamedTuple

from stormtable.game.characters.character import Specialisation, Tool
from stormtable.game.characters.links.stamping import with_purchases
from stormtable.game.characters.roster import edit
from stormtable.game.core import ledger
from stormtable.game.core.limits import check_character, check_name
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import Specialised
from stormtable.rules.advancement import SPECIALISATION_COSTS
from stormtable.rules.errors import Illegal, quoted


class Specialise(NamedTuple):
    who: str
    skill: str
    tool: str = ""
    """The trademark item, or one thing of the type."""
    type_of_thing: str = ""
    """Such as `pistols`. Empty for a trademark item."""

    def apply(self, game: Game, _: Supply) -> Game:
        sheet, is_trademark = game.character(self.who), not self.type_of_thing
        if self.who in game.combatants:
            raise Illegal("Nobody improves in the middle of a fight.")
        if not any(each.name == self.skill and each.adds for each in sheet.skills):
            raise Illegal(f"{sheet.name} needs an add in the skill first.")
        if (self.tool or is_trademark) and sheet.tool(self.tool) is None:
            raise Illegal("Choose an item that is on the sheet.")
        name = check_name(self.type_of_thing or self.tool, "type")
        new = Specialisation(name, self.skill, (self.tool or name,), is_trademark)
        for old in sheet.specialisations:
            if old.name.casefold() == name.casefold():
                raise Illegal(f"{sheet.name} has a specialisation in {quoted(old.name)} already.")
            if old.is_trademark == is_trademark and old.applies(self.skill, new.tools[0]):
                raise Illegal(f"{old.name} gives this item its +{old.bonus} already.")
        cost = SPECIALISATION_COSTS[new.bonus]
        why = Specialised(self.skill, name, is_trademark)
        game = ledger.spend(game, self.who, cost, why, about="improvement")
        game = with_purchases(game, self.who, f"specialisations/{name}", [(new.bonus, cost)])
        sheet = game.character(self.who)
        if sheet.tool(new.tools[0]) is None:
            # A type such as "jeeps" becomes a tool, which gives the sheet a button to roll it.
            sheet = sheet.with_tool(Tool(name, skill=self.skill))
        sheet = sheet._replace(specialisations=(*sheet.specialisations, new))
        return game.with_character(check_character(sheet))


class SetOfType(NamedTuple):
    """Says whether a tool is of a type that the character has specialised in. It costs nothing."""

    who: str
    type_of_thing: str
    tool: str
    on: bool

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        types = {each.name: each for each in sheet.specialisations if not each.is_trademark}
        if self.type_of_thing not in types or sheet.tool(self.tool) is None:
            raise Illegal("That is no longer on the sheet.")
        old = types[self.type_of_thing]
        others = tuple(name for name in old.tools if name != self.tool and sheet.tool(name))
        new = old._replace(tools=(*others, self.tool) if self.on else others)
        changed = tuple(new if each == old else each for each in sheet.specialisations)
        return edit(game, sheet._replace(specialisations=changed))


class DropSpecialisation(NamedTuple):
    """A correction by hand, which refunds nothing."""

    who: str
    name: str

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        kept = tuple(each for each in sheet.specialisations if each.name != self.name)
        return edit(game, sheet._replace(specialisations=kept))
