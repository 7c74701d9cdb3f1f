"""What differs between two sheets or two set-ups, in words, for the log and for previews."""

from collections.abc import Iterable, Mapping

from stormtable.game.characters.character import KIND_NAMES, Character
from stormtable.game.events.parts import FactChange
from stormtable.rules.cosms import Cosm
from stormtable.rules.errors import quoted


def changes(old: Mapping[str, object], new: Mapping[str, object]) -> tuple[FactChange, ...]:
    def text(facts: Mapping[str, object], label: str) -> str | None:
        return str(facts[label]) if label in facts else None

    found = (FactChange(label, text(old, label), text(new, label)) for label in {**old, **new})
    return tuple(each for each in found if each.before != each.after)


def differences(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [str(each) for each in changes(old, new)]


def sheet_changes(old: Character, new: Character) -> tuple[FactChange, ...]:
    both = {tool.name for tool in old.tools} & {tool.name for tool in new.tools}
    found = list(changes(_sheet_facts(old, both), _sheet_facts(new, both)))
    found += [FactChange("", str(tool), None) for tool in old.tools if tool.name not in both]
    found += [FactChange("", None, str(tool)) for tool in new.tools if tool.name not in both]
    if old.notes != new.notes:
        found.append(FactChange("notes", "", quoted(new.notes)))
    if old.picture != new.picture:
        found.append(FactChange("picture", None, None))
    if old.gm_notes != new.gm_notes:
        found.append(FactChange("gamemaster's notes", None, None))
    return tuple(found)


def sheet_differences(old: Character, new: Character) -> list[str]:
    return [str(each) for each in sheet_changes(old, new)]


def _sheet_facts(character: Character, tool_names: set[str]) -> dict[str, object]:
    tools = (tool for tool in character.tools if tool.name in tool_names)
    return {
        "name": character.name,
        "kind": KIND_NAMES[character.kind],
        "home": character.cosm or "none",
        "name for the players": character.alias or "none",
        "group": character.group or "none",
        "emblem": character.emblem or "none",
        "Possibilities": character.possibilities,
        **character.attributes,
        **{f"{name} maximum": most for name, most in character.maxima.items()},
        **{f"skill {s.name}": f"{s.attribute} +{s.adds}" for s in character.skills},
        **{f"specialisation {each.name}": str(each) for each in character.specialisations},
        "armour": character.armour,
        **{f"{'power' if t.power else 'tool'} {t.name}": str(t) for t in tools},
        "damage": character.state,
        "conditions": ", ".join(character.conditions) or "none",
        **{f"active {s or 'defence'}": f"+{bonus}" for s, bonus in character.guards.items()},
        "bubble seconds": character.bubble,
        **{f"{kind} cards": cards for kind, cards in character.hand._asdict().items()},
    }


def cosm_facts(cosms: Iterable[Cosm]) -> dict[str, object]:
    facts: dict[str, object] = {}
    for cosm in cosms:
        facts[f"{cosm.name}: Cant"] = f"{cosm.cant}{' (assumed)' if cosm.assumed else ''}"
        facts[f"{cosm.name}: axioms"] = ", ".join(map(str, cosm.axioms or ["none"]))
        higher = ", any one higher" if cosm.one_higher else ""
        facts[f"{cosm.name}: maxima"] = " ".join(map(str, cosm.maxima)) + higher
    return facts
