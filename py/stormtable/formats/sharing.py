"""Links that carry a character or a table's set-up: `#share?data=...&v=3`."""

import base64
import binascii
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

from stormtable.formats.links import LONGEST_LINK, Link
from stormtable.formats.saves.codec import dumps, from_json, plain, typed
from stormtable.formats.saves.records import TooNew
from stormtable.game.campaign.world import TableSetup, game_from, setup_of
from stormtable.game.characters.character import Character
from stormtable.game.characters.links import merging
from stormtable.game.characters.links.lineage import Lineage
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import check_character, check_id
from stormtable.game.core.validation import check_game
from stormtable.rules.errors import Malformed, Refusal
from stormtable.rules.rulings import Rulings

FORM = "share"
VERSION = 3
LARGEST_UNPACKED = 200_000
_ROOM_FOR_ADDRESS = 500


class Shared(NamedTuple):
    """A set-up, or a character. A character's set-up has only the cosms of the place and home."""

    character: Character | None = None
    setup: TableSetup | None = None
    lineage: Lineage | None = None


def of_character(journal: Journal, who: str, played: int) -> Shared:
    game = journal.game
    character, setup = game.character(who), setup_of(game, played)
    needed = (character.cosm, setup.place.first, setup.place.second)
    setup = setup._replace(cosms=tuple(cosm for cosm in setup.cosms if cosm.name in needed))
    return Shared(character, setup, merging.to_send(game, who, journal.log, played))


def _lean(value: Any, data: Any) -> Any:
    """A value's data without its empty fields and unchanged rulings, since a QR code is small."""
    if isinstance(value, Rulings):
        return dict(value.changed)
    if isinstance(data, list):
        return list(map(_lean, value, data))
    if isinstance(value, dict):
        return {key: _lean(value[key], each) for key, each in data.items()}
    if not isinstance(data, dict) or tuple(data) != getattr(value, "_fields", ()):
        return data
    empty = {name: blank for name, blank in value._field_defaults.items() if not blank}
    held = (pair for pair in value._asdict().items() if pair not in empty.items())
    return {name: _lean(each, data[name]) for name, each in held}


def write(shared: Shared) -> str:
    """The version comes last: a link that has it has not been cut short."""
    if shared.character:
        shared = shared._replace(character=shared.character.to_share())
    text = dumps(_lean(shared, plain(shared))).encode()
    data = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(data) > LONGEST_LINK - _ROOM_FOR_ADDRESS or len(text) > LARGEST_UNPACKED:
        raise Malformed("This is too much for a link. Shorten the notes, or send a backup.")
    return f"#{FORM}?data={data}&v={VERSION}"


def read(link: Link) -> Shared:
    fields = {name: unquote(text).strip() for name, text in link.pairs}
    version = fields.get("v", "")
    if not version or "data" not in fields:
        raise Malformed("This link is cut short. Ask for it again, and copy all of it.")
    if version not in ("1", "2", str(VERSION)):
        if version.isascii() and version.isdigit() and version.strip("0"):
            raise TooNew("This link")
        raise Malformed("This link is damaged: its version cannot be read. Ask for it again.")
    text = _unpacked(fields["data"])
    try:
        return _checked(_shared_in(text, version))
    except Refusal as error:
        raise Malformed(f"This link is damaged: {error}") from error


def _shared_in(text: str, version: str) -> Shared:
    """The migrations are imported late, since few links need them."""
    if version == "1":
        from stormtable.formats.saves.format_1 import migration as format_1

        return Shared(*format_1.shared_in(text))
    if version == "2":
        from stormtable.formats.saves.format_2 import migration as format_2

        return typed(Shared, format_2.link_data_in(text))
    return from_json(Shared, text)


def _unpacked(data: str) -> str:
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(data + "===")
        text = inflater.decompress(packed, LARGEST_UNPACKED + 1)
    except (binascii.Error, ValueError, zlib.error) as error:
        raise Malformed("This link is damaged or cut short. Ask for it again.") from error
    if len(text) > LARGEST_UNPACKED:
        raise Malformed(f"This link unpacks past the limit of {LARGEST_UNPACKED:,} bytes.")
    if not inflater.eof:
        raise Malformed("This link is damaged or cut short. Ask for it again.")
    return text.decode(errors="replace")


def _checked(shared: Shared) -> Shared:
    character, setup, lineage = shared
    if not (character or setup):
        raise Malformed("it holds neither a character nor a set-up.")
    if setup:
        check_game(game_from(setup))
    if character:
        check_id(check_character(character).id)
        systems = {version.sheet.system for version in lineage.versions.values()} if lineage else ()
        if {*systems, setup.system if setup else character.system} != {character.system}:
            raise Malformed("its parts are not of one system.")
    return shared
