"""Works out what a pasted text or a file is, and reads it."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from stormtable.formats import links, sharing
from stormtable.formats.saves import backup
from stormtable.formats.saves.codec import parse_json
from stormtable.formats.sheets import blocks, roll20
from stormtable.formats.sheets.assembly import Found, Outcome
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import MOST_CHARACTERS
from stormtable.rules.errors import Malformed

LARGEST_FILE = 50_000_000
"""Bytes. Only JSON may be this large. A backup as we wrote it has no limit."""
LARGEST_TEXT = 1_000_000
"""Bytes, as UTF-8."""
MOST_LINES = 60_000
"""Not counting blank ones."""

_AS_CSV = "Save the sheet as CSV, or copy its cells and paste them here."
_AS_TEXT = "Open it, copy the stat block, and paste it here."
_DOCUMENTS = {
    b"word/document": f"This is a .docx file. {_AS_TEXT}",
    b"opendocument.text": f"This is an .odt file. {_AS_TEXT}",
    b"xl/workbook": f"This is an .xlsx file. {_AS_CSV}",
    b"opendocument.spreadsheet": f"This is an .ods file. {_AS_CSV}",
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
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Without Mac Roman, for which a quarter of short Windows files would be mistaken.

The library settles for plausible UTF-8 only once it has tried ASCII.
"""
_NOT_UNICODE = "The file is not UTF-8, and was read as Windows Western: check any accented letters."
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)
"""As a chat program gives it back."""
_LINK = re.compile(r"[<(]?[^\s#]*#[\w-]+\?\S*")
_LINK_AMONG_WORDS = re.compile(
    r"#share\?data=[\w\s-]+&(?:amp;)?v=\d+|#[a-z-]+\?[\w-]+=[^\s\"<>\[\]“”]*(?<![,;:'’*`])"
)
"""Mail may have broken a sharing link over several lines."""
_JSON = re.compile(r'[\ufeff\s]*(?:```\w*\s+)?(?:\{\s*["}]|\[\s*[{\]]|\[\[\[)')
_JSON_COMMENT = re.compile(
    r"""(?:(?://|/\*|\#)(?=[^{\[]{0,1000}[{\[]\s*["{])
    | [{\[](?=[\s{]*["/]) (?:[^"/]++|"(?:[^"\\]++|\\.)*+")*+ /[/*])""",
    re.VERBOSE,
)
"""Up to the first comment, whether that is before the data or in it."""
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
"""As a terminal's output has them, when it is saved to a file."""
_FILLED_LINE = re.compile(r"\w.*")


class Characters(NamedTuple):
    found: tuple[Found, ...]
    notices: tuple[str, ...] = ()


Contents = Characters | Journal | links.Link
"""A `Journal` is the table in a backup."""


def check_size(size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise Malformed(
            f"This is too large: the limit is {LARGEST_TEXT // 10**6} MB of text, or "
            f"{LARGEST_FILE // 10**6} MB of JSON. Import a part of it at a time."
        )


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """A file's text, and a notice if it is not Unicode."""
    from charset_normalizer import from_bytes  # Late, since only a file needs it.

    check_size(len(data))
    for start, message in _WRONG_FILES.items():
        if data.startswith(start):
            raise Malformed(next((_DOCUMENTS[p] for p in _DOCUMENTS if p in data), message))
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise Malformed(
            "This file is not text, or its encoding is not clear. Save it as UTF-8 text or CSV, "
            "or copy its text and paste it here."
        )
    return str(match), (_NOT_UNICODE,) if match.encoding == "cp1252" else ()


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
    if comment := _JSON_COMMENT.match(stripped[:100_000]):
        line = stripped.count("\n", 0, comment.end()) + 1
        raise Malformed(f"This JSON has a comment on line {line}, which JSON forbids. Remove it.")
    if is_json:
        return _read_json(stripped)
    if "\0" in text:
        raise Malformed(f"This file is not text. {_AS_CSV}")
    if _LINK.fullmatch(stripped):
        return links.parse(stripped)
    if any(islice(_FILLED_LINE.finditer(text), MOST_LINES, None)):
        raise Malformed(f"This has more than {MOST_LINES:,} lines. Import a part of it at a time.")
    characters = _characters(blocks.read(text))
    return characters if characters.found else _link_among_words(text)


def _link_among_words(text: str) -> links.Link:
    found = {links.parse("".join(link.split())) for link in _LINK_AMONG_WORDS.findall(text)}
    if len(found) > 1:
        raise Malformed(f"This has {len(found)} links. Paste one at a time.")
    if not found:
        raise Malformed(f"No character was found. {blocks.why_nobody(text)}")
    return found.pop()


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
    if objection and not found:
        raise objection
    return Characters(tuple(found), tuple(notices))


def _read_json(text: str) -> Contents:
    data = parse_json(text)
    if backup.is_backup(data):
        return backup.read(data)
    exports = data if isinstance(data, list) else [data]
    if not exports or not all(map(roll20.is_export, exports)):
        raise Malformed("This JSON is neither a Stormtable backup nor a Roll20 character export.")
    return _characters(map(roll20.read, exports))
