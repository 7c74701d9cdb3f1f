"""Format 2 had prepared encounters. Each is now a scene that belongs to no adventure."""

from typing import Any

from stormtable.formats.saves.format_2.saved_table import EVERY, SavedTable

_FIELDS = {"name": "title", "bands": "foes", "cosm": "place"}


def _place(cosm: str) -> dict[str, str] | None:
    return {"first": cosm} if cosm else None


def _scene(encounter: dict[str, Any]) -> dict[str, Any]:
    scene = {_FIELDS.get(field, field): value for field, value in encounter.items()}
    return scene | {"place": _place(encounter.get("cosm", ""))}


def upgrade_table(saved: SavedTable) -> None:
    saved.rewrite(("encounters", EVERY), _scene)
    saved.game["scenes"] = saved.game.pop("encounters")
    for edit in (edit for step in saved.steps for edit in step["edits"]):
        path = edit[0]
        if path[0] == "encounters":
            if path[2:] == ["cosm"]:
                edit[1:3] = map(_place, edit[1:3])
            edit[0] = ["scenes", *path[1:2], *(_FIELDS.get(field, field) for field in path[2:])]
