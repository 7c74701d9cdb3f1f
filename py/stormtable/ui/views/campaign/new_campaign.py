"""`#campaign`: the few choices with which a campaign starts, and then the ways to get a party."""

from stormtable.formats.fields import Draft, OneOf, Text
from stormtable.game.campaign.beginning import StartCampaign, is_unused
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game, Table, new_table
from stormtable.rules.cosms import COSMS, Cosm
from stormtable.rules.rulings import DEFAULT_RULINGS, PLAY_RULINGS
from stormtable.rules.skills import SYSTEM_NAMES, System
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import meaning
from stormtable.ui.components.rulings import ruling_field
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

NAME, PLACE = Text("name"), Text("place")
SYSTEM = OneOf[System]("system", tuple(SYSTEM_NAMES))
CARDS = OneOf[str]("cards", ("dealt", "real"))
_FIRST_RULINGS: dict[System, tuple[str, ...]] = {
    "d20": ("edition", "knockdown-packet"),
    "pool": ("pool-threat", "pool-buyoff"),
}
"""Those that change the first fight most. The rest are folded away."""


class NewCampaignView(View):
    name, title = "campaign", "Start a campaign"
    inputs = (NAME, SYSTEM, PLACE, CARDS)
    parameters = ("step",)

    def enter(self, carried: Draft) -> None:
        self.forget([SYSTEM.name])  # The front page has just chosen it.

    @property
    def _base(self) -> Game:
        """The open table if it is unused, and otherwise a new one."""
        return self.game if is_unused(self.game) else Game(Table(""))

    @property
    def _system(self) -> System:
        return SYSTEM(self.draft) if self.draft.get(SYSTEM.name) else self.game.table.system

    @property
    def _cosm(self) -> Cosm:
        cosms, wanted = self._base.cosms or COSMS, PLACE(self.draft) or self._base.table.place.first
        return next((each for each in cosms if each.name == wanted), cosms[0])

    @property
    def _rulings(self) -> dict[str, str]:
        usual = self._base.table.rulings
        return {name: self.draft.get(name) or usual.of(name) for name in PLAY_RULINGS}

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        if dict(self.app.link.pairs).get("step") == "party":
            screen.flag("campaign-started")
            screen.title = self.game.table.name
            screen.put("campaign-title", f"{self.game.table.name} is ready")
            return
        system, cosm = self._system, self._cosm
        first = _FIRST_RULINGS[system]
        screen.put("campaign-title", self.title)
        screen.values |= self._rulings | {SYSTEM.name: system, PLACE.name: cosm.name}
        places = ((each.name, each.name) for each in self._base.cosms)
        screen.regions["campaign-place"] = w.options(tuple(places))
        rulings = DEFAULT_RULINGS.having("hand-at-2", self._rulings["hand-at-2"])
        screen.put(
            "campaign-cant",
            f"{cosm.name} is Cant {cosm.cant}: {meaning(cosm.cant, system, rulings)}.",
        )
        screen.put("campaign-rulings", [ruling_field(self.name, name) for name in first])
        others = [ruling_field(self.name, name) for name in PLAY_RULINGS if name not in first]
        screen.put("campaign-other-rulings", others)
        if not is_unused(self.game):
            kept = f"This starts a new table. {self.game.table.name} is kept, under More, Tables."
            screen.put("campaign-kept", kept)

    def do_start(self, _: str) -> None:
        name, usual = check_name(NAME(self.draft) or "My campaign"), self._base.table.rulings
        changed = tuple(each for each in self._rulings.items() if each[1] != usual.of(each[0]))
        move = StartCampaign(
            name, self._system, self._cosm.name, changed, CARDS(self.draft) == "dealt"
        )

        async def start() -> None:
            self.keep({})
            if not is_unused(self.game):
                await self.app.storage.add(Journal(Game(new_table(self.app.host.new_id(), name))))
            self.app.send(move, quiet=True)

        self.app.later(start(), then="#campaign?step=party")
