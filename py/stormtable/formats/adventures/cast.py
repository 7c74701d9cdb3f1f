"""Finds a stat block for each foe that an adventure names."""

from collections.abc import Iterable, Mapping

from stormtable.content.foes import stock_foe
from stormtable.formats.adventures.foe_names import write_foes
from stormtable.formats.adventures.reading import ParsedAdventure
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.manuscripts import ImportAdventure
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight.state import Band
from stormtable.rules.skills import System


def _names_with_blocks(game: Game, blocks: Iterable[Character]) -> set[str]:
    return {each.name for each in (*blocks, *game.bestiary.values())}


def stock_foes_among(
    game: Game, system: System, bands: Iterable[Band], blocks: Iterable[Character] = ()
) -> tuple[Character, ...]:
    """Those that are named, and have no stat block in the file or the bestiary."""
    known = _names_with_blocks(game, blocks)
    names = dict.fromkeys(band.foe for band in bands if band.foe not in known)
    return tuple(filter(None, (stock_foe(name, system) for name in names)))


def missing_foes(reading: ParsedAdventure, game: Game) -> list[str]:
    """The names, as they were written, that stand for no stat block and no stock foe."""
    written = reading.manuscript
    known = _names_with_blocks(game, written.stat_blocks)
    names = dict.fromkeys(band.foe for scene in written.scenes for band in scene.foes)
    return [name for name in names if name not in known and not stock_foe(name, reading.system)]


def recast(scene: Scene, stand_ins: Mapping[str, str]) -> Scene:
    """A foe whose stand-in is `""` goes from the scene's foes into its notes."""
    left_out = [band for band in scene.foes if stand_ins.get(band.foe) == ""]
    kept = (band for band in scene.foes if stand_ins.get(band.foe) != "")
    notes = (scene.notes, f"Foes: {write_foes(left_out)}" if left_out else "")
    return scene._replace(
        foes=tuple(band._replace(foe=stand_ins.get(band.foe, band.foe)) for band in kept),
        notes="\n\n".join(filter(None, notes)),
    )


def importing(
    reading: ParsedAdventure, game: Game, chosen: Mapping[str, str], updates: str = ""
) -> ImportAdventure:
    """`chosen` names a stand-in for missing foes. One who has none is left in the scene's notes.

    A stock foe who stands in lends its numbers, and the foe keeps the name that was written.
    """
    written, system = reading.manuscript, reading.system
    known, stand_ins, lent = _names_with_blocks(game, written.stat_blocks), {}, []
    for name in missing_foes(reading, game):
        stand_ins[name] = chosen.get(name, "")
        if stand_ins[name] not in known and (block := stock_foe(stand_ins[name], system)):
            stand_ins[name] = name
            lent.append(block._replace(name=name))
    acts = tuple(
        act._replace(scenes=tuple(recast(scene, stand_ins) for scene in act.scenes))
        for act in written.acts
    )
    blocks = (*written.stat_blocks, *lent)
    bands = (band for act in acts for scene in act.scenes for band in scene.foes)
    blocks += stock_foes_among(game, system, bands, blocks)
    return ImportAdventure(written._replace(acts=acts, stat_blocks=blocks), system, updates)
