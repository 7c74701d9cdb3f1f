"""Links that carry a character or a table's set-up: `#share?data=...&v=2`."""

import base64
import binascii
import zlib
from typing import NamedTuple
from urllib.parse import unquote

from stormtable.formats.codec import from_json, to_json
from stormtable.formats.links import LONGEST_LINK, Link
from stormtable.formats.records import TooNew
from stormtable.game.character import Character
from stormtable.game.limits import check_character, check_game, check_id
from stormtable.game.world import TableSetup, game_from
from stormtable.rules.errors import Malformed, Refusal

FORM = "share"
VERSION = 2
LARGEST_UNPACKED = 200_000
_ROOM_FOR_ADDRESS = 500


class Shared(NamedTuple):
    """Holds exactly one of the two."""

    character: Character | None = None
    setup: TableSetup | None = None


def write(shared: Shared) -> str:
    """The version comes last: a link that has it has not been cut short."""
    if shared.character:
        shared = Shared(shared.character._replace(gm_notes=""))
    text = to_json(shared).encode()
    data = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(data) > LONGEST_LINK - _ROOM_FOR_ADDRESS or len(text) > LARGEST_UNPACKED:
        raise Malformed("This is too much for a link. Shorten the notes, or send a backup.")
    return f"#{FORM}?data={data}&v={VERSION}"


def read(link: Link) -> Shared:
    fields = {name: unquote(text).strip() for name, text in link.pairs}
    version = fields.get("v", "")
    if not version or "data" not in fields:
        raise Malformed("This link is cut short. Ask for it again, and copy all of it.")
    if version not in ("1", str(VERSION)):
        if version.isascii() and version.isdigit() and version.strip("0"):
            raise TooNew("This link")
        raise Malformed("This link is damaged: its version cannot be read. Ask for it again.")
    text = _unpacked(fields["data"])
    try:
        if version == "1":
            from stormtable.formats.format_1 import migration  # Late, since few links need it.

            return _checked(Shared(*migration.shared_in(text)))
        return _checked(from_json(Shared, text))
    except Refusal as error:
        raise Malformed(f"This link is damaged: {error}") from error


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
    if shared.character and not shared.setup:
        check_id(check_character(shared.character).id)
    elif shared.setup and not shared.character:
        check_game(game_from(shared.setup))
    else:
        raise Malformed("it holds neither one character nor one set-up.")
    return shared
