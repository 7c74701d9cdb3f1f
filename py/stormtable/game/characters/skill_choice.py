"""Which skill a character rolls, where a call or a task's step allows several."""

from stormtable.game.characters.character import Character

_WORTH_OF_TRAINING = {"d20": 3, "pool": 0}
"""How much less an unskilled value is worth.

In d20 the roll has a higher DN and is stymied, while a pool has no such penalty.
"""


def alternatives_in(skills: str) -> list[str]:
    return skills.split(" or ")


def best_skill(sheet: Character, skills: str) -> str | None:
    """The character's best among alternatives such as `find or tracking`, if they can roll any."""

    def worth(skill: str) -> int:
        penalty = _WORTH_OF_TRAINING[sheet.system] if sheet.is_unskilled_in(skill) else 0
        return (sheet.value(skill) or 0) - penalty

    on_the_sheet = {each.name.casefold(): each.name for each in sheet.skills}
    names = (on_the_sheet.get(each.casefold(), each) for each in alternatives_in(skills))
    return max((name for name in (skills, *names) if sheet.value(name)), key=worth, default=None)
