"""Format 2 had `yes` as the default of the ruling `pool-stagger`, and stored it as if chosen.

It becomes `no`, except from the moment at which the log shows that someone chose `yes`.
"""

from typing import Any

from stormtable.formats.saves.format_2.saved_table import SavedTable

_RULING = "pool-stagger"
_CHOSEN = "Hit before acting, with pools: A waiting set loses a die"
"""How format 2 logged the choice of `yes`."""


def _turn_off(data: Any) -> None:
    """In every set of rulings within the JSON: a table's, and those that rolls carry."""
    if isinstance(data, dict):
        if isinstance(data.get("rulings"), dict) and _RULING in data["rulings"]:
            data["rulings"][_RULING] = "no"
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            _turn_off(item)


def _changed_rulings(pairs: list[list[str]], is_chosen: bool) -> list[list[str]]:
    """An Undo step lists only the rulings that differ from the default."""
    others = [pair for pair in pairs if pair[0] != _RULING]
    was_yes = others == pairs
    return sorted([*others, [_RULING, "yes"]]) if was_yes and is_chosen else others


def upgrade_table(saved: SavedTable) -> None:
    choices = [
        (place, entry["undone"])
        for place, entry in enumerate(saved.log)
        if entry["text"].startswith(_CHOSEN) and not entry["who"]
    ]
    if all(is_undone for _, is_undone in choices):
        _turn_off(saved.game)
    # A choice that is undone comes back with Redo, for as long as its step is kept.
    kept = {place for step in saved.steps for place in range(step["start"], step["stop"])}
    chosen_at = min(
        (place for place, is_undone in choices if not is_undone or place in kept),
        default=len(saved.log),
    )
    for step in saved.steps:
        is_chosen_before, is_chosen_after = chosen_at < step["start"], chosen_at < step["stop"]
        for edit in step["edits"]:
            path, before, after, at = edit
            if path[-2:] == ["rulings", "changed"]:
                before = _changed_rulings(before, is_chosen_before)
                edit[:] = path, before, _changed_rulings(after, is_chosen_after), at
            elif not is_chosen_after:
                _turn_off(edit)


def upgrade_link(link: dict[str, Any]) -> None:
    """A link has no log, and so nothing that shows a choice."""
    _turn_off(link)
