"""Works out what a pasted text or a file is, and reads it."""

import codecs
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from stormtable.formats import backup, links, sharing
from stormtable.formats.codec import parse_json
from stormtable.formats.sheets import grid, roll20, spreadsheet, statblock
from stormtable.formats.sheets.assembly import Found, Outcome
from stormtable.game.journal import Journal
from stormtable.game.limits import MOST_CHARACTERS
from stormtable.rules.errors import Malformed

LARGEST_FILE = 50_000_000
"""Bytes. Only JSON may be this large. A backup as we wrote it has no limit."""
LARGEST_TEXT = 1_000_000
"""Bytes, as UTF-8."""
MOST_LINES = 60_000
"""Not counting blank ones."""

_AS_CSV = "Save the sheet as CSV, or copy its cells and paste them here."
_AS_TEXT = "Open it, copy the stat block, and paste it here."
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = {
    b"word/document": f"This is a .docx file. {_AS_TEXT}",
    b"opendocument.text": f"This is an .odt file. {_AS_TEXT}",
    "WordDocument".encode("utf-16-le"): f"This is a .doc file. {_AS_TEXT}",
    b"xl/workbook": f"This is an .xlsx file. {_AS_CSV}",
    b"opendocument.spreadsheet": f"This is an .ods file. {_AS_CSV}",
    "Workbook".encode("utf-16-le"): f"This is an .xls file. {_AS_CSV}",
}
"""By the name of a part of the archive that such a file is."""
_EITHER = "Copy the stat block or the cells and paste them here, or save a spreadsheet as CSV."
_WRONG_FILES = {
    b"%PDF": f"This is a PDF. {_AS_TEXT}",
    b"PK\x03\x04": f"This is an .xlsx, .ods, .docx or .zip file. {_EITHER}",
    b"\xd0\xcf\x11\xe0": f"This is an .xls or .doc file. {_EITHER}",
    b"{\\rtf": f"This is a rich text file. {_AS_TEXT}",
    b"\x1f\x8b": "This is a compressed file. Unpack it first.",
    **dict.fromkeys(
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "This is a picture. Type or paste its text here."
    ),
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)
"""As a chat program gives it back."""
_LINK = re.compile(r"[<(]?[^\s#]*#[\w-]+\?\S*")
_LINK_AMONG_WORDS = re.compile(
    r"#share\?data=[\w\s-]+&(?:amp;)?v=\d+|#[a-z-]+\?[\w-]+=[^\s\"<>\[\]“”]*(?<![,;:'’*`])"
)
"""Mail may have broken a sharing link over several lines."""
_JSON = re.compile(r'[\ufeff\s]*(?:```\w*\s+)?(?:\{\s*["}]|\[\s*[{\]]|\[\[\[)')
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
"""As a terminal's output has them, when it is saved to a file."""
_FILLED_LINE = re.compile(r"\w.*")


class Characters(NamedTuple):
    found: tuple[Found, ...]
    notices: tuple[str, ...] = ()


Contents = Characters | Journal | links.Link
"""A `Journal` is the table in a backup."""


class _NoCharacter(Malformed):
    pass


def check_size(size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise Malformed(
            f"This is too large: the limit is {LARGEST_TEXT // 10**6} MB of text, or "
            f"{LARGEST_FILE // 10**6} MB of JSON. Import a part of it at a time."
        )


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """A file's text, and a notice if its encoding had to be guessed."""
    check_size(len(data))
    for start, message in _WRONG_FILES.items():
        if data.startswith(start):
            parts = _DOCUMENTS if start in _ARCHIVES else {}
            raise Malformed(next((parts[part] for part in parts if part in data), message))
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:400].count(0) > len(data[:400]) // 4:
        big_endian = data[:400:2].count(0) > data[1:400:2].count(0)
        encoding = "utf-16-be" if big_endian else "utf-16-le"
    try:
        return data.decode(encoding), ()
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Malformed(f"This file is not text, or is cut short. {_AS_CSV}") from None
    name, title = "cp1252", "Windows Western"
    if b"\r" in data and b"\n" not in data:
        name, title = "mac_roman", "Mac Roman"
    notice = f"The file is not UTF-8, and was read as {title}: check any accented letters."
    return data.decode(name, errors="replace"), (notice,)


def read_file(data: bytes) -> Contents:
    if backup.is_as_written(data):
        return _read_json(data.decode(errors="replace"))
    text, notices = decode(data)
    contents = read_text(text)
    if isinstance(contents, Characters):
        return contents._replace(notices=notices + contents.notices)
    return contents


def read_text(text: str) -> Contents:
    text = _COLOUR_CODE.sub("", text)
    is_json = _JSON.match(text)
    if not text.startswith(backup.START):
        check_size(len(text.encode(errors="replace")), LARGEST_FILE if is_json else LARGEST_TEXT)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    stripped = text.strip()
    if not stripped:
        raise Malformed("There is nothing to import: it is empty.")
    if is_json:
        return _read_json(stripped)
    if "\0" in text:
        raise Malformed(f"This file is not text. {_AS_CSV}")
    if _LINK.fullmatch(stripped):
        return links.parse(stripped)
    if any(islice(_FILLED_LINE.finditer(text), MOST_LINES, None)):
        raise Malformed(f"This has more than {MOST_LINES:,} lines. Import a part of it at a time.")
    rows = None if stripped.startswith("Name: ") else spreadsheet.read(text)
    try:
        return _characters(rows or statblock.read(grid.form_as_text(text)))
    except _NoCharacter:
        if link := _link_among_words(text):
            return link
        raise


def _link_among_words(text: str) -> links.Link | None:
    found = {links.parse("".join(link.split())) for link in _LINK_AMONG_WORDS.findall(text)}
    if len(found) > 1:
        raise Malformed(f"This has {len(found)} links. Paste one at a time.")
    return next(iter(found), None)


def characters_in(contents: Contents) -> Characters:
    """The characters in anything that can be imported."""
    if isinstance(contents, Journal):
        return Characters(tuple(Found(each) for each in contents.game.characters.values()))
    if isinstance(contents, links.Link):
        character = sharing.read(contents).character if contents.form == sharing.FORM else None
        if character is None:
            raise Malformed("This link holds no character. Open it in a browser.")
        return Characters((Found(character),))
    return contents


def _characters(items: Iterable[Outcome]) -> Characters:
    found: list[Found] = []
    notices: list[str] = []
    objection = None
    for item in items:
        if isinstance(item, Found):
            found.append(item)
        else:
            notices.append(str(item))
            objection = objection or (item if isinstance(item, Malformed) else None)
        if len(found) > MOST_CHARACTERS:
            raise Malformed(f"This has more than {MOST_CHARACTERS} characters. Import fewer.")
    if not found:
        raise objection or _NoCharacter(
            "No character was found. A stat block needs attributes with their scores, such as "
            "“DEX 10” or “Body 3”; a spreadsheet needs a header that names them, and a row below."
        )
    return Characters(tuple(found), tuple(notices))


def _read_json(text: str) -> Contents:
    data = parse_json(text)
    if backup.is_backup(data):
        return backup.read(data)
    exports = data if isinstance(data, list) else [data]
    if not exports or not all(map(roll20.is_export, exports)):
        raise Malformed("This JSON is neither a Stormtable backup nor a Roll20 character export.")
    return _characters(map(roll20.read, exports))
