"""`#share?data=...`: what a link from someone else holds. Nothing changes until the user agrees."""

from collections.abc import Callable

from stormtable.formats import sharing
from stormtable.formats.fields import Draft
from stormtable.formats.sheets import statblock
from stormtable.game import roster, world
from stormtable.game.character import Character
from stormtable.game.commands import GameMove
from stormtable.game.differences import cosm_facts, differences, sheet_differences
from stormtable.game.journal import Journal
from stormtable.game.state import Game, Table
from stormtable.game.world import TableSetup
from stormtable.rules.cosms import COSMS
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View


def _choices(*buttons: Node) -> Node:
    return w.buttons(buttons, h.a(class_="button", href="#table")["No, thanks"])


def _update(changes: list[str], do: Callable[[str], None]) -> Node:
    if not changes:
        return [w.hint("You have this already, and nothing differs."), _choices()]
    update = w.button("Update", do, style="primary", note="Undo takes it back")
    return [h.h2["What would change"], w.bullets(changes), _choices(update)]


def _arrival(character: Character, replaces: str = "") -> roster.BringIn:
    return roster.BringIn((roster.Arrival(character, replaces),), "a link")


class LinkReceivedView(View):
    name, title = "share", "Shared with you"
    parameters = ("data", "v")

    def enter(self, carried: Draft) -> None:
        if not self.app.storage.trouble:
            self.app.later(self.app.storage.list_slots())

    def answer(self, screen: Screen) -> Node:
        shared = sharing.read(self.app.link)
        if shared.character:
            return self._character(shared.character)
        return shared.setup and self._setup(shared.setup)

    def _twin(self, character: Character) -> Character | None:
        twin = self.game.characters.get(character.id) or roster.named(self.game, character.name)
        return twin if twin and twin.system == character.system else None

    def _character(self, character: Character) -> Node:
        game, twin = self.game, self._twin(character)
        block = h.pre[statblock.write(character)]
        add = w.button(f"Add to {game.table.name}", self.do_add, style="" if twin else "primary")
        offer: Node = _choices(add)
        if twin:
            offer = _update(sheet_differences(twin, character), self.do_update)
            offer = [offer, twin.id != character.id and w.buttons(add)]
        elif game.characters and character.system != game.table.system:
            system = SYSTEM_NAMES[character.system]
            offer = _choices(
                w.button(f"Start a {system} table with them", self.do_new_table, style="primary")
            )
        return [w.headline(character.name), block, offer]

    def _setup(self, setup: TableSetup) -> Node:
        game, theirs = self.game, world.game_from(setup)
        title = w.headline(f"The set-up of {setup.name}")
        if setup.id == game.table.id:
            return [title, _update(world.setup_differences(game, theirs), self.do_update)]
        about = [f"{SYSTEM_NAMES[setup.system]}, in {theirs.zone.name}, at Cant {theirs.cant}"]
        about += [setup.rulings.describe(name) for name, _ in setup.rulings.changed]
        about += differences(cosm_facts(COSMS), cosm_facts(setup.cosms))
        if slots := self.app.storage.in_play(setup.id):
            compare = w.button("Open that table to compare", self.do_open, slots[0].name, "primary")
            return [
                title,
                w.bullets(about),
                w.hint("You have this table already."),
                _choices(compare),
            ]
        fits = not game.characters or game.table.system == setup.system
        return [
            title,
            w.bullets(about),
            _choices(
                fits
                and w.button(
                    "Use it at my table",
                    self.do_update,
                    style="primary",
                    note="Your characters stay",
                ),
                w.button("Start a new table with it", self.do_new_table),
            ),
        ]

    def _finish(self, move: GameMove) -> None:
        self.app.send(move)
        self.app.go("#table")

    def do_add(self, _: str) -> None:
        if character := sharing.read(self.app.link).character:
            self._finish(_arrival(character))

    def do_update(self, _: str) -> None:
        character, setup = sharing.read(self.app.link)
        if setup:
            self._finish(world.AdoptSetup(setup))
        elif character and (twin := self._twin(character)):
            self._finish(_arrival(character._replace(gm_notes=twin.gm_notes), twin.id))

    def do_new_table(self, _: str) -> None:
        character, setup = sharing.read(self.app.link)
        journal = Journal(world.game_from(setup) if setup else Game(Table(self.app.host.new_id())))
        if character:
            journal.apply(self.app.command(_arrival(character), journal.game), self.app.host.now())
        self.app.later(self.app.storage.add(journal), "The new table is open.", "#table")

    def do_open(self, slot: str) -> None:
        self.app.later(self.app.storage.open(slot))
