"""What the d20 and pool forms share: who acts on whom, the dice tray, and who counters."""

import re
from collections.abc import Mapping

from stormtable.formats.fields import FieldList, Flag, Number, Text, whole_number
from stormtable.game import deeds
from stormtable.game.character import Character
from stormtable.game.play import GROUP, Deed
from stormtable.game.state import Game
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.errors import Illegal, Malformed
from stormtable.ui import casting
from stormtable.ui.app import App
from stormtable.ui.calculator import CONTRADICTION, WHO, Calculator
from stormtable.ui.memo import LastMemo
from stormtable.ui.screen import Screen

ACTIONS = Number("actions", 1, MOST_ACTIONS, 1)
COUNTERED = Flag("countered")
RECONNECT = Flag("reconnect")
DIE = Text("die")
ACTING_INPUTS: FieldList = (
    WHO,
    RECONNECT,
    DIE,
    *map(Text, ("skill", "tool", "target", "counter-by")),
)
_MOST_TYPED_FACES = 100
_HABITS = "habits"
_ATTACKS = ("combat", "weapons", "magic", "weaponskill", "brawling", "martial arts")
_ELSEWHERE = "elsewhere"
_FROM_THE_SHEETS = {
    "who": (
        "value",
        "size",
        "damage",
        "dn",
        "toughness",
        "reconnect",
        "counter-by",
        "against",
        "contest",
    ),
    "skill": ("value", "size", "dn", "reconnect"),
    "tool": ("damage", "contradiction"),
    "target": ("dn", "toughness", "table", "other-dns", "counter-by"),
}
"""When one of these is chosen, the numbers that were typed in place of the last one's go."""


def deed_draft(deed: Deed) -> dict[str, str]:
    chosen = {"who": deed.who, "skill": deed.skill, "tool": deed.tool}
    flags = RECONNECT.holding(deed.reconnect) | CONTRADICTION.holding(deed.contradiction)
    return {**chosen, "target": ",".join(deed.targets), **flags}


def _best_attack(actor: Character | None) -> str:
    skills = actor.skills if actor else ()
    best = max(skills, key=lambda skill: (skill.name.endswith(_ATTACKS), skill.adds), default=None)
    return best.name if best else ""


class ActingView(Calculator):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.has_rolled = False
        """Since the targets were last touched. The next tap on one then starts a new choice."""
        self._deed, self._controls = LastMemo(self._read_deed), LastMemo(self._paint_controls)

    def deed_in_play(self) -> Deed | None:
        raise NotImplementedError

    @property
    def character(self) -> Character | None:
        """For a group, its first member who stands."""
        who = self.draft.get("who", "")
        if not (self.has_characters and who.startswith(GROUP)):
            return super().character
        members = (c for c in self.game.characters.values() if GROUP + c.group == who)
        return next((member for member in members if member.standing), None)

    def _form_inputs(self) -> tuple[object, ...]:
        """All that the form's choices depend on. The dice are not among it."""
        game, held = self.game, self.deed_in_play()
        order = [*game.characters]  # Two dicts are equal whatever their order.
        at_table = (game.table, game.cosms, game.characters, order)
        return (self.draft, self.is_scratch, held and held.targets, *at_table)

    def deed(self) -> Deed:
        """The form's choices, without those that are no longer at the table."""
        return self._deed.given(self._form_inputs())

    def _read_deed(self) -> Deed:
        draft, actor = self.draft, self.character
        contradiction = CONTRADICTION(draft)
        if not self.has_characters:
            return Deed(contradiction=contradiction)
        who = draft.get("who", "") if actor else ""
        skill, tool = draft.get("skill", ""), draft.get("tool", "")
        return Deed(
            who,
            skill if actor and actor.skill(skill) else "",
            tool if actor and actor.tool(tool) else "",
            self._targets(who),
            bool(actor) and RECONNECT(draft),
            contradiction,
        )

    def _targets(self, who: str) -> tuple[str, ...]:
        held = self.deed_in_play()
        ids = self.draft.get("target", "").split(",")
        found = filter(None, map(self.game.characters.get, ids))
        return tuple(
            c.id for c in found if c.id != who and (c.standing or (held and c.id in held.targets))
        )

    def typed(self, name: str, text: str, finished: bool) -> None:
        old = self.draft.get(name, "")
        if name == "target":
            text = self._retargeted(text)
        if name == "counter-by":
            text = text or _ELSEWHERE
        if name in _FROM_THE_SHEETS and text != old:
            self.fill(dict.fromkeys(_FROM_THE_SHEETS[name], ""))
            if name == "who":
                self.choose(text)
                return
        self.fill({name: text})
        who = self.draft.get("who", "")
        if name == "skill":
            self._store(_HABITS, {**self._habits, who: text})
            self.fill({"tool": self._usual_tool(text)})
        elif name == "tool":  # A space is the habit of using none.
            habit = f"{who} {self.draft.get('skill', '')}"
            self._store(_HABITS, {**self._habits, habit: text or " "})

    def _retargeted(self, ticked: str) -> str:
        """In the order of ticking, which is the order of the actions."""
        old = [token for token in self.draft.get("target", "").split(",") if token]
        now = [token for token in ticked.split(",") if token]
        new = [token for token in now if token not in old]
        kept = [] if new and self.has_rolled else [token for token in old if token in now]
        self.has_rolled = False
        return ",".join(kept + new)

    def choose(self, who: str, more: Mapping[str, str] | None = None) -> None:
        """Chooses the actor, with the skill and tool that they used last."""
        was_hero = self._heroes_act
        self.fill({**dict.fromkeys(_FROM_THE_SHEETS["who"], ""), "who": who, "contradiction": ""})
        skill = self._habits.get(who, _best_attack(self.character))
        target = self.draft.get("target", "") if was_hero == self._heroes_act else ""
        self.fill({"skill": skill, "tool": self._usual_tool(skill), "target": target})
        self.fill(more or {})

    @property
    def _habits(self) -> dict[str, str]:
        """Each actor's last skill, and their last tool with each skill."""
        return self.app.storage.drafts.get(_HABITS, {})

    def _usual_tool(self, skill: str) -> str:
        actor, habit = self.character, self._habits.get(f"{self.draft.get('who')} {skill}")
        if habit is not None or actor is None or not skill.endswith(_ATTACKS):
            return (habit or "").strip()
        weapons = [t.name for t in actor.tools if t.damage is not None or actor.system == "pool"]
        return weapons[0] if weapons and skill == _best_attack(actor) else ""

    @property
    def _heroes_act(self) -> bool:
        actor = self.character
        return actor is None or actor.is_hero

    def controls(self, screen: Screen) -> None:
        painted = self._controls.given(self._form_inputs())
        screen.values |= painted.values
        screen.regions |= painted.regions
        screen.flags |= painted.flags

    def _paint_controls(self) -> Screen:
        screen = Screen(self.name, self.title)
        super().controls(screen)
        if not self.has_characters:
            return screen
        actor, cast = self.character, casting.cast_of(self.game)
        regions, name = screen.regions, self.name
        who = actor.id if actor else ""
        regions[f"{name}-who"] = casting.who_options(cast, groups=True)
        regions[f"{name}-target"] = casting.target_chips(
            f"{name}-target", cast, who, self._heroes_act
        )
        regions[f"{name}-counter-by"] = casting.stormer_options(cast, "Someone elsewhere", who)
        if actor:
            regions[f"{name}-skill"] = casting.skill_options(actor)
            regions[f"{name}-tool"] = casting.tool_options(self.game, actor)
        screen.flag("disconnected", actor and "disconnected" in actor.conditions)
        screen.values |= deed_draft(self.deed()) | {"counter-by": self.counterer()}
        return screen

    def counterer(self) -> str:
        """Who was picked; or else a target, or any opponent, who is able to counter."""
        if not self.has_characters:
            return ""
        sheets, picked = self.game.characters, self.draft.get("counter-by", "")
        if picked:
            return picked if picked in sheets else ""
        heroes_act = self._heroes_act
        for who in (*self._targets(""), *sheets):
            each = sheets[who]
            if each.possibilities and each.is_hero != heroes_act and each.standing:
                return who
        return ""

    def typed_faces(self) -> list[int]:
        texts = re.split(r"[\s,;.]+", DIE(self.draft).strip(" ,;."))
        if texts == [""] or len(texts) > _MOST_TYPED_FACES:
            raise Malformed("type a face, or several with commas between them.", "die")
        return [whole_number(text, 1, 20, "die") for text in texts]

    def note_on_tool(self, game: Game, deed: Deed) -> str:
        actor = self.character
        tool = actor.tool(deed.tool) if actor else None
        if actor and tool and deed.contradiction is None and not deeds.use_of(game, actor, tool):
            return (
                "The axioms of this place or of home are not known: set any contradiction by hand."
            )
        return ""

    def points_left(self, actor: str) -> str:
        return f" ({self.game.characters[actor].possibilities} left)" if actor else ""


def check_alone(deed: Deed) -> None:
    if deed.by_group:
        raise Illegal("A group acts without Possibilities. Choose one of them to spend.")
