"""The builder's screen, `forms/build.html`. It needs no table.

A subclass says where the finished hero goes, in `deliver`, and what the hero is made for, in
`setting`. The draft holds the fields of a `#build` link.
"""

from contextlib import suppress
from typing import NamedTuple

from stormtable.calculators import build
from stormtable.calculators.build import COSM, EMBLEM, GEAR, NAME, SCORES, SKILLS, SYSTEM, TAG
from stormtable.content.templates import templates
from stormtable.formats.fields import Text, by_name
from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import name_key
from stormtable.rules.cosms import COSMS, Cosm, find_cosm
from stormtable.rules.creation import LOWEST_SCORE
from stormtable.rules.errors import Illegal, Refusal, quoted
from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import System
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import emblem
from stormtable.ui.hero_builder import panels
from stormtable.ui.hero_builder.draft import HeroDraft, blank_fields, template_fields
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

OWN_SKILL, OWN_GEAR = Text("own-skill"), Text("own-gear")
_USUAL_MAXIMA = {build.MAXIMA.name: "", build.ONE_HIGHER.name: ""}


class Setting(NamedTuple):
    """The table that the hero is for. What it leaves out is read from the draft."""

    system: System | None = None
    is_system_fixed: bool = False
    cosms: tuple[Cosm, ...] | None = None
    rulings: Rulings | None = None
    taken_names: tuple[str, ...] = ()


class HeroBuilder(View):
    name, title = "build", "Make a hero"
    finish_label = "Add to my table"
    """Empty where the hero has nowhere to go."""
    keeps_the_draft = False
    """After the hero has been delivered."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.fields |= by_name((*build.CALCULATOR.own_fields, OWN_SKILL, OWN_GEAR))
        self.outputs = build.CALCULATOR.outputs
        self._skill_tab = self._gear_tab = ""
        self._is_choosing_again = False

    def setting(self) -> Setting:
        return Setting()

    def deliver(self, hero: Character) -> None:
        """Takes the finished hero, who has no id. If it raises a refusal, the draft is kept."""
        raise NotImplementedError

    def introduction(self) -> Node:
        """What stands under the heading."""
        return None

    @property
    def asked(self) -> dict[str, str]:
        """The draft as a link would put it, with the setting's system, rulings and cosm."""
        setting = self.setting()
        fields = {name: text for name, text in self.draft.items() if text.strip()}
        if setting.system:
            if (
                setting.is_system_fixed
                and fields.get(SYSTEM.name, setting.system) != setting.system
            ):
                fields = {}  # It was begun before the table had its system.
            fields.setdefault(SYSTEM.name, setting.system)
        if setting.rulings:
            fields |= dict(setting.rulings.changed)
        if setting.cosms:
            home = find_cosm(COSM(fields) or COSMS[0].name, setting.cosms) or setting.cosms[0]
            fields |= build.cosm_fields(home)
        return fields

    @property
    def hero(self) -> HeroDraft:
        return HeroDraft(self.asked)

    def _change(self, fields: dict[str, str]) -> None:
        """A change that would leave the draft unreadable is refused."""
        changed = {SYSTEM.name: SYSTEM(self.asked)} | fields
        HeroDraft(self.asked | changed)
        self.fill(changed)

    def _name_problem(self, hero: HeroDraft) -> str:
        if name_key(hero.name) in map(name_key, self.setting().taken_names):
            return f"The table has a {quoted(hero.name)} already. Choose another name."
        return ""

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == SYSTEM.name:
            self.keep(self._without_the_sheet() | {name: text})
        elif name == COSM.name:
            self.fill({name: text} | _USUAL_MAXIMA)
        else:
            self.fill({name: text})

    def _without_the_sheet(self) -> dict[str, str]:
        sheet = (SCORES.name, SKILLS.name, TAG.name, GEAR.name, EMBLEM.name)
        return {name: text for name, text in self.draft.items() if name not in sheet}

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values = self.shown(self.asked) | {NAME.name: self.draft.get(NAME.name, "")}
        screen.flag("any-system", not self.setting().is_system_fixed)
        screen.put("build-introduction", self.introduction())
        hero = None
        with suppress(Refusal):  # `answer` shows it.
            hero = self.hero
        if hero and hero.plan.scores and not self._is_choosing_again:
            self._paint_sheet(screen, hero)
        else:
            screen.flag("has-draft", self._is_choosing_again)
            system = hero.system if hero else SYSTEM.default
            screen.put("build-templates", panels.template_cards(system))

    def _paint_sheet(self, screen: Screen, hero: HeroDraft) -> None:
        cosms, cosm = self.setting().cosms or COSMS, hero.plan.cosm
        homes = {cosm.name: cosm} | {each.name: each for each in cosms}
        hue = accent(cosm.name)
        screen.flag("building")
        screen.flag("has-tag", hero.assessment.adds_left is not None)
        screen.values[COSM.name] = cosm.name
        screen.regions["build-cosm"] = w.options(tuple((name, name) for name in sorted(homes)))
        screen.put("build-portrait", hero.emblem and h.span(data_accent=hue)[emblem(hero.emblem)])
        screen.put("build-emblems", h.div(class_="emblems", data_accent=hue)[panels.emblems(hero)])
        screen.put("build-scores", panels.score_rows(hero))
        screen.put("build-skill-tabs", panels.skill_tabs(hero, self._skill_tab))
        screen.put("build-skills", panels.skill_rows(hero, self._skill_tab))
        screen.put("build-gear-tabs", panels.gear_tabs(self._gear_tab))
        screen.put("build-gear", panels.gear_rows(hero, self._gear_tab, homes[cosm.name]))
        stat, skill = (int(hero.rulings.of(name)) for name in ("stat-cost", "skill-cost"))
        costs = f"A die of a stat costs {counted(stat, 'point')}, and a die of a skill {skill}."
        screen.put("build-costs", costs)
        if problems := self._problems(hero):
            screen.put("build-problems", [h.h2["Still to do"], w.bullets(problems)])
        if self._name_problem(hero):
            screen.invalid.append(NAME.name)

    def _problems(self, hero: HeroDraft) -> list[str]:
        unnamed = "" if hero.name else "Give your hero a name."
        return [*filter(None, (self._name_problem(hero), *hero.assessment.problems, unnamed))]

    def answer(self, screen: Screen) -> Node:
        """The bar that stays in view: what is left, the first thing to do, and the last button."""
        hero, outputs = self.hero, build.outputs(self.asked)
        is_legal, problems = hero.assessment.is_legal, self._problems(hero)
        verdict = w.named(outputs, "legal", "Legal." if is_legal else "Not legal yet.")
        if "building" not in screen.flags:
            return h.div(class_="budget", hidden=not hero.skills or self._is_choosing_again)[
                panels.totals(outputs), verdict
            ]
        left = (f"{text} {name.replace('-', ' ')}" for name, text in outputs.items() if "-" in name)
        screen.put("announcement", ", ".join(left))
        finish = self.finish_label and w.button(
            self.finish_label,
            self.do_finish,
            style="primary" if is_legal else "",
            note=None if is_legal else "as it is",
        )
        return h.div(class_="budget")[
            panels.totals(outputs),
            finish,
            h.p(class_="next")[verdict, " ", problems[0] if problems else "Ready to play."],
        ]

    def _begin(self, fields: dict[str, str]) -> None:
        try:
            kept = self._without_the_sheet() | {SYSTEM.name: self.hero.system}
        except Refusal:  # The link was bad, and the user starts afresh.
            kept = {SYSTEM.name: SYSTEM.default}
        self.keep(kept | fields)
        self._skill_tab = self._gear_tab = ""
        self._is_choosing_again = False
        self.app.reveals = "top"

    def _system_on_show(self) -> System:
        with suppress(Refusal):
            return self.hero.system
        return SYSTEM.default

    def do_template(self, name: str) -> None:
        template = templates(self._system_on_show())[name]
        self._begin(template_fields(template) | _USUAL_MAXIMA)

    def do_blank(self, _: str) -> None:
        self._begin(blank_fields(self._system_on_show()))

    def do_choose_again(self, _: str) -> None:
        """Shows the templates, or goes back from them. The draft stays until one is picked."""
        self._is_choosing_again = not self._is_choosing_again
        self.app.reveals = "top"

    def _step_score(self, name: str, step: int) -> None:
        scores = self.hero.plan.scores
        changed = scores | {name: max(LOWEST_SCORE, scores[name] + step)}
        self._change(SCORES.holding(tuple(changed.values())))

    def do_raise_score(self, name: str) -> None:
        self._step_score(name, 1)

    def do_lower_score(self, name: str) -> None:
        self._step_score(name, -1)

    def do_raise_skill(self, name: str) -> None:
        hero = self.hero
        self._change(hero.with_skill(name, hero.plan.skills.get(name, 0) + 1))

    def do_lower_skill(self, name: str) -> None:
        hero = self.hero
        adds = max(0, hero.plan.skills.get(name, 0) - 1)
        untagged = {TAG.name: ""} if name == hero.plan.tag and not adds else {}
        self._change(hero.with_skill(name, adds) | untagged)

    def do_tag(self, name: str) -> None:
        hero = self.hero
        self._change(hero.with_skill(name, int(hero.rulings.of("tag-adds"))) | {TAG.name: name})

    def do_goes_with(self, choice: str) -> None:
        name, _, attribute = choice.partition(":")
        hero = self.hero
        self._change(hero.with_skill(name, hero.plan.skills[name], attribute))

    def do_show_skills(self, attribute: str) -> None:
        self._skill_tab = attribute
        self._drop_unchosen_skills()

    def _drop_unchosen_skills(self) -> None:
        self._change(SKILLS.holding(tuple(s for s in self.hero.skills.values() if s.adds)))

    def do_show_gear(self, kind: str) -> None:
        self._gear_tab = kind

    def _typed_name(self, field: Text) -> str:
        text = field(self.draft)
        if not text or "," in text or ":" in text:
            raise Illegal("type one name, with no comma or colon in it.", field.name)
        return text

    def do_add_skill(self, _: str) -> None:
        name, hero = build.skill_name(self._typed_name(OWN_SKILL)), self.hero
        attribute = "" if hero.attribute_of(name) else self._skill_tab
        adds = hero.plan.skills.get(name) or 1
        self._change(hero.with_skill(name, adds, attribute) | {OWN_SKILL.name: ""})
        self._skill_tab = ""

    def do_add_gear(self, _: str) -> None:
        names = (*self.hero.gear, self._typed_name(OWN_GEAR))
        self._change({GEAR.name: ",".join(names), OWN_GEAR.name: ""})
        self._gear_tab = ""

    def do_gear(self, name: str) -> None:
        carried = list(self.hero.gear)
        names = [each for each in carried if each != name] if name in carried else [*carried, name]
        self._change({GEAR.name: ",".join(names)})

    def do_emblem(self, name: str) -> None:
        self._change({EMBLEM.name: name})

    def do_copy_link(self, _: str) -> None:
        self.app.copy_link(build.CALCULATOR.link(self.asked))

    def do_finish(self, _: str) -> None:
        hero = self.hero
        if not hero.name or self._name_problem(hero):
            self.app.reveals = "top"
            raise Illegal(self._name_problem(hero) or "Give your hero a name.")
        self.deliver(hero.character())
        if not self.keeps_the_draft:
            self.keep({})
