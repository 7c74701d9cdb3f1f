"""Weapons and armour as people write them: `knife, damage value STR+3/17; vest (TOU+3), rope`."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from stormtable.formats.sheets.accounting import Account
from stormtable.formats.sheets.tool_numbers import RANGES, read_numbers
from stormtable.formats.sheets.vocabulary import LABELS, plain_words, words_pattern
from stormtable.game.characters.character import Tool
from stormtable.game.core.limits import LONGEST_NAME
from stormtable.rules.cosms import AXIOMS
from stormtable.rules.errors import Malformed

GUN = words_pattern(
    r"\w*gun, pistol, revolver, rifle, carbine, musket, automatic, smg, uzi, derringer, magnum, "
    "blaster, laser, cannon, launcher, crossbow, grenade, taser, flamethrower"
)
_HAND_WEAPON = words_pattern(
    r"\w*sword, \w*blade, \w*knife, \w*axe?, \w*bow, \w*staff, \w*hammer, dagger, spear, club, "
    "mace, katana, sabre, saber, rapier, cutlass, machete, whip, baton, lance, pike, halberd, "
    "flail, javelin, sling, hatchet, bat, cudgel, knuckles, bite, claws?, fangs?, teeth, talons?, "
    "horns?, tail, tusks?, hooves, beak, jaws, sting, stinger, tentacles?, fists?, punch, kick"
)
_ARMOUR = words_pattern(
    r"armou?r, \w*mail, \w*plate, \w*coat, \w*suit, vest, jacket, leathers?, hides?, kevlar, "
    "scales, shell, carapace, skin, furs?, jerkin, cuirass"
)
_NUMBER = r"\d\d?(?![\w/%]|[.-]\d)"
_MAXIMUM = r"max(?:imum)?\.?(?: (?:damage|armou?r))?(?: value)?:? ?"
_ADDS = rf"[+-] ?\d\d?(?:(?: ?[/=(] ?|,? ?\(?{_MAXIMUM})\d\d?)?(?![\w/])"
_DAMAGE = r"\b(?:damage|dmg|dam|dv)(?![a-z])\.?(?: val(?:ue)?\b\.?| adds\b)?(?: of)?[ :=]{0,3}"
_PROTECTION = (
    r"(?:\barmou?r (?:val(?:ue)?\b\.?|adds?\b|bonus|rating)|\bav\b"
    r"|(?:^|(?<=[(,;:])|(?<=[,;:] ))armou?r\b)(?: of)?[ :=]{0,3}"
)
_WIDTH = r"\b(?:w|width)(?: ?[+-] ?\d\d?)?"
_HARM = r" (?:in )?(?:shock|killing)\b(?: and (?:shock|killing)\b)?"
_FACTS = {
    "formula": rf"(?:{_DAMAGE})?{_WIDTH}{_HARM}(?:(?:,| and| \+) (?:{_WIDTH}|\d\d?){_HARM})?",
    "muscle": rf"(?:{_DAMAGE})?\bstr(?:ength)? ?(?=\+|-\d){_ADDS}(?: damage\b)?|{_DAMAGE}{_ADDS}"
    rf"|{_DAMAGE}str(?:ength)?\b|{_ADDS} (?:damage|dmg)\b",
    "armour": rf"(?:{_PROTECTION})?\btou(?:gh(?:ness)?)? ?(?=\+){_ADDS}(?: armou?r\b)?"
    rf"|{_PROTECTION}(?:{_ADDS}|{_NUMBER})|{_ADDS} (?:to )?(?:armou?r|tou(?:ghness)?)\b",
    "damage": rf"{_DAMAGE}{_NUMBER}|(?<![\w.+-])\d\d? (?:damage|dmg|dv)\b(?! val|[ :]*[\d+]| str)",
    "range": rf"(?:\b(?:ranges?|rng)[ .:=]{{0,3}})?(?<![\w/.+]){RANGES}(?![\w/])",
    "axiom": r"\b(?:axiom:? )?(?:tech|magic|social|spirit(?:ual)?|axiom)(?: axiom)?(?: level)?"
    rf"[ :=]{{0,3}}{_NUMBER}",
    "maximum": rf"\b{_MAXIMUM}{_NUMBER}",
    "other": r"\b(?:ammo|ammunition|shots|cost|price|weight|rof|range|speed|value|fatigue)\b"
    r"(?: value| penalty)?[ :=$]{0,3}(?=\d|$|[,;)])|\b\d{1,4} (?:shots|rounds|charges)\b",
}
_MAIN_FACTS = frozenset(("formula", "muscle", "armour", "damage"))
_FACT = re.compile("|".join(f"(?P<{kind}>{text})" for kind, text in _FACTS.items()), re.I)
_BARE = re.compile(
    rf"(?P<mark>[ ,:=(\[-]+?) ?(?P<number>(?=\+){_ADDS}|{_NUMBER})[ ,()\[\]]*$", re.I
)
_PART = re.compile(
    r"(?:\([^()\n]{0,200}\)|\[[^\[\]\n]{0,200}\]|(?<=\d),(?=\d{3}\b)"
    r"|(?!(?<=[\d)])(?:\.| and| &| /) (?!\d)"
    r"|(?:(?<=\w[a-z]{3})|(?<=\d[km])|(?<=\dkm))\. [A-Z])[^,;|\n])+"
)
_LEADING = re.compile(r"^[\s•*/-]*(?:(?:and|&|an?|the) )*")
_TRAILING = re.compile(r"(?:[ ,:=(\[-]| (?:does|doing|deals|gives|with|for|at)\b)+$")
_TALK = words_pattern("he, she, they, it, who, is, was, has, had, gets, takes, took")
_LIKELY_DAMAGE = range(7, 41)
"""A smaller number beside a weapon is more likely a count, and a larger one a calibre."""
_MOST_WORDS_IN_NAME = 6
_LONGEST_ITEM = 400


def starts_with_a_fact(text: str) -> bool:
    return bool(_FACT.match(text.lstrip(" ([")))


def has_numbers(text: str) -> bool:
    """Whether the text plainly gives a damage value or armour."""
    return any(fact.lastgroup in _MAIN_FACTS for fact in _FACT.finditer(text))


def title_of(text: str) -> str:
    """The `Gear` of `Gear: rope`, or the `Spells` of `Spells: fireball`. `Claws: 12` has none."""
    title, colon, rest = text.partition(":")
    if not colon or plain_words(title) in LABELS:
        return title if colon else ""
    a_thing = GUN.search(title) or _HAND_WEAPON.search(title) or _ARMOUR.search(title)
    a_name_follows = re.match(r" [^\W\d]", rest) and not starts_with_a_fact(rest)
    plural = re.fullmatch(r"[A-Z][A-Za-z ]{2,20}s", title)
    return title if plural and a_name_follows and not a_thing else ""


def read(text: str, scores: Mapping[str, int], account: Account | None = None) -> list[Tool]:
    """A list, which may have its title before it. What is no tool is kept as a note."""
    account, text = account or Account(), text.replace("\t", " ")
    title = title_of(text)
    label = LABELS.get(plain_words(title), "")
    tools, plain = [], []
    for item in chain.from_iterable(map(_parted, items(text.removeprefix(f"{title}:")))):
        try:
            tools.append(_tool(item, label, scores, account))
        except Malformed:
            plain.append(item)
    if plain or (not tools and text.removeprefix(f"{title}:").strip()):
        account.keep((f"{title}: " if title else "") + ", ".join(plain) if tools else text)
    return tools


def _parted(item: str) -> Iterator[str]:
    """A second damage value with a name before it starts another item, whatever parts them."""
    start = end = 0
    has_damage = False
    for fact in _FACT.finditer(item):
        is_damage = fact.lastgroup in _MAIN_FACTS - {"armour"}
        name = re.search(r"(?<![\w(])(?!or\b|and\b)\d*[^\W\d]{2}", item[end : fact.start()])
        is_in_brackets = item.count("(", 0, end) > item.count(")", 0, fact.start())
        if is_damage and has_damage and name and not is_in_brackets:
            yield item[start : end + name.start()].rstrip(" ,.")
            start = end + name.start()
        has_damage, end = has_damage or is_damage, fact.end()
    yield item[start:]


def items(text: str) -> Iterator[str]:
    """Commas part items, but also an item from its numbers."""
    parts: list[str] = []
    for match in _PART.finditer(text.replace("–", "-").replace("−", "-")):
        part = " ".join(_LEADING.sub("", match[0]).split()).rstrip(".")
        about_the_last = starts_with_a_fact(part) or re.fullmatch(r"[\d+/() -]*", part)
        if parts and not about_the_last:
            yield ", ".join(parts)
            parts = []
        parts += [part] if part else []
    if parts:
        yield ", ".join(parts)


def _tool(item: str, label: str, scores: Mapping[str, int], account: Account) -> Tool:
    """The name ends at the first fact, or at a bare number whose meaning is plain."""
    if len(item) > _LONGEST_ITEM:
        raise Malformed("This is prose.")
    if label == "armour":  # `12 (leather)`
        item = re.sub(r"^(\+?\d+) \((\D+)\)$", r"\2 \1", item)
    elif _HAND_WEAPON.search(item):  # `dirk 3/17`
        item = re.sub(r"(?<=[a-z] )(?=\d/\d\d$)", "+", item)
    first = _FACT.search(item)
    head, details = (item[: first.start()], item[first.start() :]) if first else (item, "")
    kinds = {fact.lastgroup for fact in _FACT.finditer(details)} - {"other", "maximum"}
    bare = None if kinds & _MAIN_FACTS else _BARE.search(head)
    if bare and (word := _word_for(bare, label, "range" in kinds)):
        head, details = head[: bare.start()], f", {word} {bare['number']}, {details}"
        account.taken.append(bare["number"].lstrip("+"))
    elif not kinds:
        raise Malformed("This is no tool.")
    if head.count("(") > head.count(")"):
        head, _, opened = head.rpartition("(")
        details = opened + details
    name = _TRAILING.sub("", head) or ("armour" if "armour" in kinds else "weapon")
    if len(name) > LONGEST_NAME or len(name.split()) > _MOST_WORDS_IN_NAME or _TALK.search(name):
        raise Malformed("This is prose.")
    return described(name, details, scores, account)


def _word_for(bare: re.Match[str], label: str, ranged: bool) -> str | None:
    """What a number with no word before it is, to judge by the thing's name and the list's."""
    name, number = bare.string[: bare.start()], bare["number"]
    weapon = ranged or GUN.search(name) or _HAND_WEAPON.search(name)
    if label == "armour" or (not weapon and _ARMOUR.search(name)):
        return "armour" if label == "armour" or number[0] == "+" or "armo" in name.lower() else None
    among_weapons = label in ("weapons", "natural tools")
    if number[0] == "+":
        return "damage" if (weapon or among_weapons) and not GUN.search(name) else None
    set_off = label == "weapons" and bare["mark"].strip()
    return "damage" if (weapon or set_off) and int(number) in _LIKELY_DAMAGE else None


def described(name: str, details: str, scores: Mapping[str, int], account: Account) -> Tool:
    """A tool from the first fact of each kind in the details. The rest is kept as a note."""
    facts: dict[str, str] = {}
    for fact in _FACT.finditer(details):
        facts.setdefault(fact.lastgroup or "", fact[0])
    tool = _with_facts(name, facts, scores)
    if tool.muscle and "muscle" not in facts:
        account.notices.append(f"The damage of {name} is read as {tool.numbers['damage']}.")
    is_used = {"other": False, "muscle": tool.muscle, "maximum": tool.muscle or tool.armour}
    used = [text for kind, text in facts.items() if is_used.get(kind, True)]
    account.taken += [name, *used]
    for text in used:
        details = details.replace(text, "", 1)
    remarks = (remark.strip(" :=-/") for remark in re.split(r"[,;()\[\]](?!\d{3})", details))
    if rest := ", ".join(filter(None, remarks)):
        account.keep(f"{name}: {rest}")
    return tool


def _with_facts(name: str, facts: Mapping[str, str], scores: Mapping[str, int]) -> Tool:
    """Only the numbers and signs of each fact matter."""

    def numbers(kind: str) -> list[str]:
        return re.findall(r"[+-]?\d+", facts.get(kind, "").replace(" ", ""))

    def boost(kind: str) -> str:
        return "/".join([*(numbers(kind) or ["+0"]), *numbers("maximum")][:2])

    texts = {"range": re.sub(r"^\D+", "", facts.get("range", ""))}
    fixed = [abs(int(number)) for number in numbers("damage")]
    is_weak = fixed and _HAND_WEAPON.search(name) and fixed[0] < scores.get("STR", 0)
    may_be_adds = is_weak or "maximum" in facts or "adds" in facts.get("damage", "")
    if fixed and fixed[0] < (10 if may_be_adds else _LIKELY_DAMAGE.start) and "STR" in scores:
        # So small a number is what the weapon adds to Strength.
        facts, fixed = {"muscle": f"+{fixed[0]}", **facts}, []
    if "formula" in facts:
        texts["damage"] = re.sub(_DAMAGE, "", facts["formula"], flags=re.I)
    if "muscle" in facts:
        texts["damage"] = f"STR{boost('muscle')}"
    if "armour" in facts:
        texts["armour"] = adds = boost("armour")
        toughness = scores.get("TOU")
        if toughness is not None and adds.isdigit() and int(adds) >= toughness:
            texts["armour"] = f"+{int(adds) - toughness}/{adds}"
    tool = Tool(name)
    if "axiom" in facts:
        named = [each for each in AXIOMS if each in facts["axiom"].lower()]
        tool = Tool(name, axiom=named[0] if named else "tech", level=int(numbers("axiom")[0]))
    tool = read_numbers(tool, texts)
    dealt = tool.muscle.on(scores.get("STR", 0)) if tool.muscle else None
    if fixed and fixed[0] != dealt:
        return read_numbers(tool, texts | {"damage": str(fixed[0])})
    return tool._replace(name=name.removesuffix(f" {dealt}"))  # As in `sword 14 (STR+6)`.
