"""What follows a label, such as `Nile / Nippon` or `find 12`. The scene editor reads it too."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from stormtable.content.skills import suggested_skills
from stormtable.game.campaign.adventure import LONGEST_DESCRIPTION, PreparedRoll, Role
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.game.core.place import Place
from stormtable.game.fight.state import MOST_TASK_ROUNDS, Task, TaskStep
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.attitudes import ATTITUDES
from stormtable.rules.cosms import BARE_REALMS, Cosm, find_cosm
from stormtable.rules.errors import Malformed, check_range, quoted
from stormtable.rules.skills import (
    ATTRIBUTES,
    D20_ATTRIBUTES,
    SKILLS,
    System,
    without_speciality,
)
from stormtable.rules.words import listed
from stormtable.rules.zone import Zone

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
COUNT = rf"[0-9]{{1,4}}|{'|'.join(NUMBER_WORDS)}"

_MOST_WORDS_IN_A_SKILL = 3
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "dramatic"), True),
    **dict.fromkeys(("no", "n", "false", "standard"), False),
}
_OTHER_SPELLINGS = {
    "intimidate": "intimidation",
    "lockpicking": "lock picking",
    "manoeuvre": "maneuver",
    "persuade": "persuasion",
    "vigour": "vigor",
}
_ZONE_KIND = re.compile(r"[,(]? ?\b(pure|mixed|dominant)(?: zone)?\b\)?", re.IGNORECASE)
_PICKED_CANT = re.compile(r"(?:, ?|\()cant ([0-9])\)?", re.IGNORECASE)
_SKILL_AND_DN = re.compile(
    r"(?P<skill>[^0-9:]+?)[ ,(]*(?:\b(?:dn|difficulty|vs\.?|against|at)[ :=]*){0,2}"
    r"(?<![-+−])(?P<dn>[0-9]{1,4})\)?(?:\.?$|[,;:.]? (?P<rest>.*))",
    re.IGNORECASE,
)
_DESCRIPTION_ENDS = re.compile(r"(?<!\bdn)(?<!difficulty): | [-–—] ", re.IGNORECASE)
_ROLL_MARK = re.compile(r"(?:, ?| ?\()(secret|dn shown|shown)\)?\.?$", re.IGNORECASE)
_ROUNDS = re.compile(rf"(?:^|[,;:(] ?| [-–—] | in | )({COUNT}) rounds?\)?\.?$", re.IGNORECASE)
_FOR_THE_FOES = re.compile(r"(?:, ?| ?\()(?:for the )?foes\)?\.?$", re.IGNORECASE)
_ITEM = re.compile(r"(?:\"[^\"]*\"|\([^()]*\)|[^,;])+")


def count_in(text: str) -> int:
    return NUMBER_WORDS.get(text.casefold()) or int(text)


def items_in(text: str) -> list[str]:
    """A list is divided at commas and semicolons, but not within brackets or quotation marks."""
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def in_a_list(name: str) -> str:
    """A name in quotation marks, if it could be misread as a list or as a number of foes."""
    is_safe = re.fullmatch(r"[^\W\d][\w '’-]*", name) and " and " not in name
    return name if '"' in name or (is_safe and not name[-1].isdigit()) else f'"{name}"'


def unquoted(text: str) -> str:
    """A name from a list. It may have a nickname in quotation marks, as in `"Lucky" Jim`."""
    if whole := re.fullmatch(r'"([^"]*)"', text):
        return whole[1].strip()
    if '"' in text and not re.fullmatch(r"""[^\W\d_]?(?:[\w '’-]|"[\w '’-]+")+(?<!\d)""", text):
        raise Malformed(f"The quotation marks in {quoted(text)} are not understood.")
    return text


def _fitting(text: str, longest: int) -> str:
    if len(text) > longest:
        raise Malformed(f"{quoted(text)} is longer than {longest} characters.")
    return text


def read_yes_or_no(text: str) -> bool:
    answer = _ANSWERS.get(text.casefold().rstrip(".!"))
    if answer is None:
        raise Malformed("Write yes or no.")
    return answer


def _cosm_called(name: str, cosms: tuple[Cosm, ...]) -> Cosm:
    bare = (realm for realm in BARE_REALMS if name.casefold() == f"cant {realm.name}")
    cosm = find_cosm(name, cosms) or next(bare, None)
    if cosm is None:
        raise Malformed(f"This table has no cosm called {quoted(name)}. Add it under Cosms.")
    return cosm


def read_place(text: str, cosms: tuple[Cosm, ...]) -> Place:
    if cosm := find_cosm(text, cosms):
        return Place(cosm.name)
    kinds = {kind.casefold() for kind in _ZONE_KIND.findall(text)}
    pick = _PICKED_CANT.search(text)
    names = _ZONE_KIND.sub("", _PICKED_CANT.sub("", text)).strip(" .,:")
    parts = [names] if find_cosm(names, cosms) else re.split(r"[/+&]| and ", names)
    realms = [_cosm_called(part.strip(), cosms) for part in parts]
    if len(realms) > 2 or len({realm.name for realm in realms}) < len(realms):
        raise Malformed("A mixed zone has two different cosms.")
    if "mixed" in kinds and len(realms) < 2:
        raise Malformed("Name both cosms of a mixed zone, as in Nile / Nippon.")
    second = realms[1] if realms[1:] else None
    zone = Zone(realms[0], second, int(pick[1]) if pick else None, "pure" in kinds).checked()
    return Place(zone.first.name, second.name if second else "", zone.pick, zone.pure)


def write_place(place: Place) -> str:
    names = (f"Cant {name}" if name.isdigit() else name for name in (place.first, place.second))
    pure, pick = ", pure" if place.pure else "", f", Cant {place.pick}" if place.pick else ""
    return " / ".join(filter(None, names)) + pure + pick


def read_people(text: str) -> tuple[Role, ...]:
    people = []
    for item in items_in(re.sub(r"\) and ", "), ", text)):
        item = item.removeprefix("and ").removesuffix(".")
        marked = re.fullmatch(r"(.*?) ?(?:\(([^()]*)\)|(?::| [-–—]) (\w+))", item)
        name, word = (marked[1], marked[2] or marked[3] or "") if marked else (item, "")
        attitude = next((each for each in ATTITUDES if each == word.strip().casefold()), None)
        if marked and attitude is None:
            raise Malformed(f"{quoted(word)} is not {listed(ATTITUDES, 'or')}.")
        if name.casefold() in ATTITUDES:
            raise Malformed("Put an attitude in brackets after the name.")
        if not (name := unquoted(name.strip())):
            raise Malformed("A person needs a name.")
        people.append(Role(_fitting(name, LONGEST_NAME), attitude))
    return tuple(people)


def write_people(people: Iterable[Role]) -> str:
    return ", ".join(
        in_a_list(each.name) + (f" ({each.attitude})" if each.attitude else "") for each in people
    )


class SkillNames:
    """The skills and attributes that a roll can name at a table."""

    def __init__(self, system: System, on_sheets: Iterable[str] = ()) -> None:
        self.system = system
        self._suggested = suggested_skills(system)
        known = (*on_sheets, *self._suggested, *ATTRIBUTES[system])
        self._names = {part.casefold(): name for name in known for part in name.split("/")}
        self._names |= {name.casefold(): name for name in known}
        for short, full in D20_ATTRIBUTES.items():
            if short in ATTRIBUTES[system]:
                self._names[full.casefold()] = short

    def _spelled(self, name: str) -> str:
        name = name.casefold()
        return self._names.get(name) or self._names.get(_OTHER_SPELLINGS.get(name, "")) or name

    def read(self, text: str) -> str:
        """In the usual spelling. A skill that only some sheets have falls back on its stat."""
        text = re.sub(r" (?:roll|check|test)$", "", text.strip(" ,"), flags=re.IGNORECASE)
        names = [self._spelled(part.strip()) for part in text.split(" or ")]
        if not all(0 < len(without_speciality(n).split()) <= _MOST_WORDS_IN_A_SKILL for n in names):
            raise Malformed(f"{quoted(text)} does not look like a skill.")
        rare = (name for name in names if name not in SKILLS[self.system])
        stats = [self._suggested[name] for name in rare if name in self._suggested]
        return _fitting(" or ".join(dict.fromkeys(names + stats)), LONGEST_NAME)

    def doubt_about(self, skill: str) -> str:
        """What to tell the gamemaster, if no hero may be able to roll it."""
        for name in skill.split(" or "):
            if not {name.casefold(), without_speciality(name).casefold()} & self._names.keys():
                near = get_close_matches(name, self._names, 1, 0.8)
                guess = f" Did you mean {self._names[near[0]]}?" if near else ""
                return f"Only a hero who has {quoted(name)} on their sheet can roll it.{guess}"
        return ""


def _skill_and_dn(text: str, skills: SkillNames) -> tuple[str, int | None, str]:
    """With the description, which may stand before them or after."""
    cuts = [(0, 0), *(each.span() for each in _DESCRIPTION_ENDS.finditer(text))]
    for start, stop in reversed(cuts):
        if match := _SKILL_AND_DN.fullmatch(text[stop:]):
            skill, rest = skills.read(match["skill"]), (match["rest"] or "").lstrip("-–— ")
            if rest and skills.doubt_about(skill):
                break
            dn, highest = int(match["dn"]), TRAITS[skills.system].highest_dn
            if dn > highest:
                raise Malformed(f"{dn} is too high: at this table the most is {highest}.")
            description = " ".join(filter(None, (text[:start].strip(), rest)))
            return skill, dn, _fitting(description, LONGEST_DESCRIPTION)
    start, stop = cuts[-1]
    if not re.search("[0-9]", text[stop:]) and text[stop:].strip("."):
        skill = skills.read(text[stop:].rstrip("."))
        if not skills.doubt_about(skill):
            return skill, None, _fitting(text[:start].strip(), LONGEST_DESCRIPTION)
    raise Malformed("Write a skill and then a number, as in “Search the desk: find 12”.")


def _read_roll(text: str, skills: SkillNames) -> PreparedRoll:
    mark = _ROLL_MARK.search(text)
    word = mark[1].casefold() if mark else ""
    skill, dn, description = _skill_and_dn(text[: mark.start()] if mark else text, skills)
    return PreparedRoll(skill, dn, description, word == "secret", word.endswith("shown"))


def read_rolls(text: str, skills: SkillNames) -> tuple[PreparedRoll, ...]:
    """One roll, or a list in which every item is a roll with its number."""
    try:
        several = tuple(_read_roll(item, skills) for item in items_in(text))
    except Malformed:
        several = ()
    is_a_list = all(each.dn is not None and not skills.doubt_about(each.skill) for each in several)
    if len(several) > 1 and is_a_list and not several[-1].description.count(":"):
        return several
    return (_read_roll(text, skills),)


def _described(description: str, skill: str, dn: int | None) -> str:
    return (f"{description}: " if description else "") + skill + ("" if dn is None else f" {dn}")


def write_roll(roll: PreparedRoll) -> str:
    mark = " (secret)" if roll.is_secret else " (shown)" if roll.is_dn_shown else ""
    return _described(roll.description, roll.skill, roll.dn) + mark


def read_step(text: str, skills: SkillNames) -> TaskStep:
    skill, dn, description = _skill_and_dn(text, skills)
    if dn is None:
        raise Malformed(f"The step {quoted(text)} needs a number after its skill.")
    return TaskStep(skill, dn, description)


def write_step(step: TaskStep) -> str:
    return _described(step.description, step.skill, step.dn)


def read_task(text: str, steps: tuple[TaskStep, ...], is_chase: bool) -> Task:
    """`Stop the pump, 5 rounds`, and perhaps `for the foes` after that."""
    text = text.rstrip(" ,.:")
    is_for_foes = not is_chase and _FOR_THE_FOES.search(text)
    text = text[: is_for_foes.start()] if is_for_foes else text
    clock = _ROUNDS.search(text)
    rounds = check_range(count_in(clock[1]), 1, MOST_TASK_ROUNDS, "rounds") if clock else 0
    name = (text[: clock.start()] if clock else text).strip(" ,.:")
    return Task(
        _fitting(name, LONGEST_NAME) or ("The chase" if is_chase else "The task"),
        steps,
        side="foes" if is_for_foes else "heroes",
        rounds=rounds,
        is_chase=is_chase,
    )


def write_task(task: Task) -> str:
    clock = f", {task.rounds} round{'' if task.rounds == 1 else 's'}" if task.rounds else ""
    return task.name + clock + (", for the foes" if task.side == "foes" else "")
