"""The tool with which a migration of format 2 changes a table and its Undo steps alike."""

from stormtable.formats.saves.format_2.saved_table import EVERY, SavedTable


def test_a_value_is_rewritten_in_the_game_and_in_every_edit_that_holds_it():
    def table(sword, knife):
        ann = {"name": "ann", "tools": [{"name": sword}]}
        edits = [
            [["characters", "a"], None, ann, 0],
            [["characters", "a", "tools"], [{"name": knife}], [{"name": sword}], None],
            [["characters", "a", "name"], "an", "ann", None],
            [["bestiary", "b", "tools"], [], [{"name": "claw"}], None],
        ]
        return SavedTable({"characters": {"a": ann}, "fight": None}, [], [{"edits": edits}])

    saved = table("sword", "knife")
    saved.rewrite(("characters", EVERY, "tools", EVERY, "name"), str.upper)
    assert saved == table("SWORD", "KNIFE")
