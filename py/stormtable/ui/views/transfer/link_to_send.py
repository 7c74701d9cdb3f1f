"""`#send`: a link and a QR code for the table's set-up, or with `?who=` for a character."""

from stormtable.formats import sharing
from stormtable.game.campaign import world
from stormtable.ui.components import widgets as w
from stormtable.ui.components.qr_codes import qr_code
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

LONGEST_IN_A_CODE = 1500
"""Past this, a phone's camera can hardly read the code off another phone."""


class LinkToSendView(View):
    name, title = "send", "Send a link"
    parameters = ("who",)

    def _link(self) -> tuple[str, str]:
        """What is sent, and the link."""
        game, who = self.game, dict(self.app.link.pairs).get("who")
        played = self.app.storage.last_played
        if who:
            name, shared = (
                game.character(who).name,
                sharing.of_character(self.app.journal, who, played),
            )
        else:
            name = f"The set-up of {game.table.name}"
            shared = sharing.Shared(setup=world.setup_of(game, played))
        return name, self.app.address_of(sharing.write(shared))

    def answer(self, screen: Screen) -> Node:
        name, link = self._link()
        screen.values["link"] = link
        screen.flag("link")
        if not self.app.host.address:
            code = w.warning(
                "This copy does not know a hosted address, so the link cannot be opened with a "
                "tap. Whoever gets it can paste it into Import."
            )
        elif len(link) > LONGEST_IN_A_CODE:
            code = w.hint("This is too long for a QR code. Copy the link, or shorten the notes.")
        else:
            code = qr_code(link)
        return [w.headline(name), code]

    def do_copy(self, _: str) -> None:
        self.app.copy(self._link()[1], "link")

    def do_share(self, _: str) -> None:
        self.app.host.share(*self._link())
