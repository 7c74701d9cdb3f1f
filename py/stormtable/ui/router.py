"""Finds the view for an address, hands it the page's events, and gathers the `Screen`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, cast

from stormtable.formats import links
from stormtable.formats.fields import Draft
from stormtable.formats.saves.codec import move_from_json
from stormtable.game.core.commands import Undo
from stormtable.rules.errors import Refusal, quoted
from stormtable.rules.skills import System
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import refusals
from stormtable.ui.layout import navigation, top_bar
from stormtable.ui.layout.notices import Notices
from stormtable.ui.markup import html
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.calculators.scratch import Scratch

if TYPE_CHECKING:
    from stormtable.ui.host import Host
    from stormtable.ui.views.transfer.importing import ImportView

VIEWS = {
    "start": "start.StartView",
    "fight": "fight.screen.d20.view.D20FightView",
    "adventure": "adventure.contents.AdventureView",
    "scene": "adventure.editor.SceneEditor",
    "bestiary": "fight.bestiary.BestiaryView",
    "calculators": "calculators.menu.CalculatorsView",
    "roll": "fight.roll.RollView",
    "pool": "fight.pool.PoolView",
    "buyoff": "fight.buyoff.BuyOffView",
    "pool-buyoff": "fight.pool_buyoff.PoolBuyOffView",
    "result": "calculators.result.ResultView",
    "zone": "calculators.zone.ZoneView",
    "improve": "calculators.improve.ImproveView",
    "odds": "calculators.odds.OddsView",
    "many": "calculators.many.ManyView",
    "aid": "calculators.aid.AidView",
    "threat": "calculators.threat.ThreatView",
    "value": "calculators.value.ValueView",
    "build": "calculators.build.BuildView",
    "campaign": "campaign.new_campaign.NewCampaignView",
    "table": "campaign.party.PartyView",
    "sheet": "campaign.sheet.SheetView",
    "cards": "campaign.cards.CardsView",
    "edit": "campaign.edit.EditView",
    "reference": "campaign.reference.ReferenceView",
    "log": "campaign.log.LogView",
    "settings": "campaign.settings.SettingsView",
    "cosms": "campaign.cosms.CosmsView",
    "print": "campaign.print.PrintView",
    "more": "campaign.more.MoreView",
    "tables": "transfer.saved_tables.SavedTablesView",
    "import": "transfer.importing.ImportView",
    "export": "transfer.export.ExportView",
    "send": "transfer.link_to_send.LinkToSendView",
    "share": "transfer.link_received.LinkReceivedView",
    "live": "live.sharing.SharingView",
    "seat": "live.seat.SeatView",
    "join": "live.joining.JoinView",
}
"""Under `ui/views`. Each is imported when it is first needed."""
SCRATCHES = {
    "roll": "calculators.roll.RollScratch",
    "pool": "calculators.pool.PoolScratch",
    "buyoff": "calculators.buyoff.BuyOffScratch",
    "pool-buyoff": "calculators.buyoff.PoolBuyOffScratch",
    "result": "calculators.result.ResultScratch",
    "zone": "calculators.zone.ZoneScratch",
    "improve": "calculators.improve.ImproveScratch",
    "odds": "calculators.odds.OddsScratch",
    "many": "calculators.many.ManyScratch",
    "aid": "calculators.aid.AidScratch",
    "threat": "calculators.threat.ThreatScratch",
    "value": "calculators.value.ValueScratch",
    "build": "calculators.build.BuildScratch",
}
"""For an address with fields."""
_WHILE_JOINING = {
    "build": "live.joining_builder.JoiningBuilder",
    "import": "transfer.joining_import.JoiningImport",
}
"""For someone who has opened an invitation. Their hero goes to that table."""
_FIGHT_VIEWS = {"d20": VIEWS["fight"], "pool": "fight.screen.pool.view.PoolFightView"}
_THROWING_ACTIONS = ("face", "roll", "sets", "typed-faces", "typed-sets")


class Router:
    def __init__(self, host: "Host", repaint: Callable[[], None]) -> None:
        self.app = App(host, self.open, repaint)
        self.notices = Notices(self.app)
        self._views: dict[str, View] = {}
        self._unknown_fields: tuple[str, ...] = ()
        self._link_error: Refusal | None = None
        self._path = VIEWS["more"]
        self._throws_shown = 0
        self._from_sheet = ""
        self._opened_system: System | None = None
        """That of the last roll or buy-off opened, until the table has taken it."""

    @property
    def view(self) -> View:
        """Each system has its own view of a fight. One can begin while `#fight` is open."""
        game = self.app.game
        is_fight = self._path == VIEWS["fight"] and game.fight
        return self.view_at(_FIGHT_VIEWS[game.table.system] if is_fight else self._path)

    def view_at(self, path: str) -> View:
        if path not in self._views:
            module, _, name = f"stormtable.ui.views.{path}".rpartition(".")
            self._views[path] = getattr(import_module(module), name)(self.app)
        return self._views[path]

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.app.say("")
            self.app.refusal = refusal

    def open(self, fragment: str, carried: Draft | None = None) -> None:
        app = self.app
        app.refusal = self._link_error = None
        try:
            link = self._resolved(links.parse(fragment))
        except Refusal as refusal:
            link, self._link_error = links.Link("more"), refusal
        is_scratch = link.pairs or (app.seat and link.form != "improve")
        paths = SCRATCHES if is_scratch and link.form in SCRATCHES else VIEWS
        if app.newcomer and link.form in _WHILE_JOINING:
            paths = _WHILE_JOINING
        self._from_sheet = navigation.sheet_behind(app.game, app.link, link, self._from_sheet)
        app.link, self._path = link, paths[link.form]
        known = self.view.parameters
        self._unknown_fields = tuple(name for name in dict(link.pairs) if name not in known)
        if isinstance(self.view, Scratch):
            carried, self._unknown_fields, repeated = links.fill(link, self.view.fields)
            self._link_error = links.repetition(repeated[0]) if repeated else None
            carried = app.seat.setting if app.seat and not link.pairs else carried
        with self._guarded():
            self._carry_system()
            self.view.enter(carried or {})

    def _resolved(self, link: links.Link) -> links.Link:
        """The link with the form that it leads to just now. A seat's link takes that seat."""
        app, is_first = self.app, not self.app.link.form
        if is_first:
            app.resume()
        if link.form and link.form not in VIEWS:
            raise links.unknown_form(link.form)
        if link.form == "seat" and link.pairs:
            app.sit(link)
        if link.form == "join" and link.pairs and not app.seat:
            app.join(link)
        if app.newcomer and not link.form:
            return links.Link("join")
        if app.seat:
            return app.seat.resolved(link, link.form in SCRATCHES)
        if not link.form or (link.form == "start" and is_first and app.game.characters):
            return link._replace(form=navigation.default_view(app.game))
        return link

    def _carry_system(self) -> None:
        """An empty table takes the system that was opened, but not while in a scratch."""
        game = self.app.game
        system = navigation.SYSTEM_OF.get(self.app.link.form, self._opened_system)
        is_scratch = isinstance(self.view, Scratch)
        self._opened_system = system if is_scratch and not game.characters else None
        if (
            system
            and system != game.table.system
            and not (game.characters or is_scratch or self.app.seat)
        ):
            from stormtable.game.campaign.world import SetSystem

            self.app.send(SetSystem(system), quiet=True)

    def follow_link(self, fragment: str) -> None:
        """The user has gone elsewhere, and so is done with the last message."""
        self.app.say("")
        self.open(fragment)

    def type(self, name: str, text: str, finished: bool = True, section: str = "") -> None:
        """A field's change can arrive after its view was left, so `section` says whose it is."""
        self.app.refusal = None
        if not finished:
            self.app.say("")
        if self._link_error and self._link_error.field == name:
            self._link_error = None
        view = self.view if section in ("", self.view.name) else self.view_at(VIEWS[section])
        with self._guarded():
            view.typed(name, text, finished)

    def press(self, action: str, argument: str = "", section: str = "") -> None:
        """A button with `data-do`. One that nothing answers is a fault of ours, and raises."""
        if section not in ("", self.view.name):
            return  # Its view was left as the finger came down.
        method = f"do_{action.replace('-', '_')}"
        handler = getattr(self.notices, method, None) or getattr(self.view, method)
        if action == "clear":
            self._link_error = None
        with self._pressing(throws=action in _THROWING_ACTIONS or argument in ("roll", "roll-all")):
            handler(argument)

    def press_move(self, text: str) -> None:
        """A button that carries a move. Those around the view are always the table's."""
        from stormtable.game.core.moves import rollers_of

        move = move_from_json(text)
        with self._pressing(throws=bool(rollers_of(move))):
            if isinstance(move, Undo):
                with suppress(Refusal):
                    self.view.finish_typing()
            self.view.make(move)

    @contextmanager
    def _pressing(self, throws: bool) -> Iterator[None]:
        app = self.app
        app.refusal = None
        app.say("")
        with self._guarded():
            yield
            app.throws += throws and not app.seat  # A seat's dice land when the table answers.
        if throws and app.refusal:
            app.refusal = refusals.of_a_throw(app.refusal)

    def receive(self, file_name: str, size: int, data: bytes) -> None:
        """A file that was chosen, or dropped on any view."""
        self.app.go("#import")
        if self.app.seat is None:
            cast("ImportView", self.view).receive(file_name, size, data)

    def bare_screen(self) -> Screen:
        """What surrounds the view, for when the view itself has failed."""
        return self._surrounded(Screen(self.view.name, self.view.title))

    def screen(self) -> Screen:
        view = self.view
        screen = Screen(view.name, view.title)
        view.controls(screen)
        try:
            if self._link_error:
                raise self._link_error
            answer: str = html(view.answer(screen))
        except Refusal as refusal:
            screen.invalid.append(refusal.field)
            is_linked = refusal.field in dict(self.app.link.pairs)  # So the link is to be mended.
            words = str(refusal) if is_linked else refusals.worded(refusal)
            answer = html(h.p(class_="alert", role="alert")[words])
        for name in view.outputs:
            if f'<output name="{name}"' not in answer:
                answer += f'<output name="{name}" hidden></output>'
        screen.regions = {f"{view.name}-answer": answer, **screen.regions}
        if self._unknown_fields:
            names = listed(map(quoted, self._unknown_fields[:10]))
            screen.put("link-notice", h.p[f"Ignored, since this form has no such field: {names}."])
        return self._surrounded(screen)

    def _surrounded(self, screen: Screen) -> Screen:
        app = self.app
        screen.flag(self._opened_system or app.game.table.system)
        navigation.paint_party_tab(screen, app.game, self._from_sheet)
        screen.flag("party", app.game.characters)
        screen.flag("fighting", app.game.fight)
        screen.flag("awake", app.storage.drafts.get("settings", {}).get("awake") == "yes")
        screen.flag("can-share", app.host.can_share)
        screen.flag("thrown", app.throws != self._throws_shown)
        self._throws_shown = app.throws
        if app.throws % 2 and screen.regions.get("announcement"):
            screen.regions["announcement"] += "\xa0"  # A screen reader tells only of a change.
        screen.reveals, app.reveals = app.reveals, ""
        if app.newcomer and app.link.form in _WHILE_JOINING:
            top_bar.paint_while_joining(screen)
        elif "scratch" not in screen.flags:
            top_bar.paint(screen, app.journal)
        self.notices.paint(screen)
        if app.seat:
            import_module("stormtable.ui.layout.seat_bar").paint(screen, app, app.seat)
        elif app.shared:
            import_module("stormtable.ui.layout.sharing_bar").paint(
                screen, app.shared, app.game, app.wide
            )
        if (
            app.wide
            and "arena" not in screen.flags
            and (app.game.characters or app.journal.log or app.seat)
        ):
            import_module("stormtable.ui.layout.side_panel").paint(screen, app)
        return screen
