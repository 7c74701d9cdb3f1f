"""The moves of a sheet, for the tests that play at random."""

from stormtable.game.characters import sheet, specialisations
from stormtable.game.characters.character import EMBLEMS, Power, Skill, Tool
from stormtable.game.systems import readying


def sheet_moves(character, dice):
    who, stat, yes = character.id, dice.choice([*character.attributes]), dice.random() < 0.5
    return [
        sheet.SetText(who, dice.choice(("notes", "gm_notes", "group")), dice.choice(("", "Thug"))),
        sheet.SetCount(who, dice.choice(("possibilities", "shock", "armour")), dice.randint(0, 2)),
        sheet.SetScore(who, stat, dice.randint(0, 9)),
        sheet.SetMaximum(who, stat, dice.choice((None, 15))),
        *[sheet.SetMark(who, dice.choice(("disconnected", "out", "k")), yes)] * 2,
        sheet.SetKind(who, dice.choice(("ord", "high-lord")), yes),
        sheet.SaveSkill(
            who, Skill("juggling", stat, 1), next((s.name for s in character.skills), "")
        ),
        sheet.SaveTool(who, Tool("club", 12, "tech", 2)),
        sheet.SaveTool(who, Tool("hex", power=Power(stat, 5, "It itches."))),
        sheet.EndDefence(who),
        sheet.SetEmblem(who, dice.choice(EMBLEMS)),
        readying.ReadyRoll(
            who,
            dice.choice([stat, *(skill.name for skill in character.skills)]),
            dice.choice(["", *(tool.name for tool in character.tools)]),
        ),
    ]


def any_specialisation_move(game, dice):
    character = dice.choice([*game.characters.values()])
    who, tool = character.id, dice.choice([tool.name for tool in character.tools] or [""])
    skill = dice.choice([skill.name for skill in character.skills] or [""])
    moves = [specialisations.Specialise(who, skill, tool, dice.choice(("", "clubs", "jeeps")))]
    for each in character.specialisations:
        moves.append(specialisations.SetOfType(who, each.name, tool, dice.random() < 0.5))
        moves.append(specialisations.DropSpecialisation(who, each.name))
    return dice.choice(moves)
