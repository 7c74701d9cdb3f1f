"""The names of characters who would otherwise share one."""

import pytest

from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game, Table


@pytest.mark.parametrize(
    ("taken", "name", "numbered", "free"),
    [
        ([], "Unit 731", False, "Unit 731"),
        ([], "Unit 731", True, "Unit 731 1"),
        (["Unit 731 1"], "Unit 731", True, "Unit 731 2"),
        (["Unit 731"], "Unit 731", False, "Unit 731 2"),
        (["Unit 731 1"], "Unit 731 1", False, "Unit 731 2"),
        (["Agent 47"], "Agent 47", False, "Agent 47 2"),
        (["K9"], "K9", False, "K9 2"),
        (["13"], "13", False, "13 2"),
        (["Thug 1", "Thug 2"], "Thug 1", False, "Thug 3"),
        (["Thug", "Thug 2"], "Thug 2", False, "Thug 3"),
        (["Thug 4", "Thug 5"], "Thug 5", False, "Thug 2"),
    ],
)
def test_a_number_that_is_part_of_a_name_stays(taken, name, numbered, free):
    game = Game(Table("t"), characters={each: Character(each, each, {}) for each in taken})
    assert roster.free_name(game, name, numbered) == free
