"""Importing a character over an existing sheet, which keeps whatever the text does not mention."""

from stormtable.formats.sheets import extras
from stormtable.formats.sheets.assembly import Found, without_duplicate_armour
from stormtable.game.characters.character import Character, Tool
from stormtable.game.characters.links.merging import both_notes


def _updated_tool(old: Tool, new: Tool) -> Tool:
    if new.numbers["damage"]:  # A tool has only one of the three kinds of damage.
        old = old._replace(damage=new.damage, muscle=new.muscle, formula=new.formula)
    if new.axiom:
        old = old._replace(axiom=new.axiom, level=new.level)
    parts = ("ranges", "armour", "power", "skill", "attack", "notes")
    return old._replace(**{part: getattr(new, part) or getattr(old, part) for part in parts})


def updated(old: Character, new: Character, found: Found) -> Character:
    """The old sheet with the scores, tools, notes and state of `new`, which is what was `found`."""
    sheet = old._replace(
        attributes=new.attributes,
        armour=new.armour,
        maxima=old.maxima | new.maxima,
        specialisations=new.specialisations or old.specialisations,
        group=new.group or old.group,
        emblem=new.emblem or old.emblem,
        notes=both_notes(old.notes, new.notes) if new.notes else old.notes,
        gm_notes=both_notes(old.gm_notes, new.gm_notes) if new.gm_notes else old.gm_notes,
    )
    old_tools = {tool.name.casefold(): tool for tool in old.tools}
    for tool in new.tools:
        sheet = sheet.with_tool(_updated_tool(old_tools.get(tool.name.casefold(), tool), tool))
    if found.armoured is not None:
        sheet = without_duplicate_armour(sheet)
    return extras.with_state(sheet, found.state) or sheet
