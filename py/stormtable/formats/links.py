"""A calculator's state as a link that people can read: `#roll?cant=3&value=14&dice=10,4`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from stormtable.formats.fields import UNROLLED, BoughtDice, BoughtDie, Draft, Field
from stormtable.rules.errors import Malformed, quoted

LONGEST_LINK = 20_000
_CHAT_TAIL = re.compile(r"(?:[.)\]>!\s]|%(?:20|29|5D|3E|2E))", re.IGNORECASE)
Fields = Mapping[str, Field[Any]]


class Link(NamedTuple):
    form: str
    pairs: tuple[tuple[str, str], ...] = ()
    """Each field's name in lower case, and its text, still percent-encoded."""


def parse(fragment: str) -> Link:
    """Splits a fragment, or a whole address, into its form and fields."""
    if len(fragment) > LONGEST_LINK:
        raise Malformed(f"This link is longer than {LONGEST_LINK:,} characters.")
    text = _without_tail(fragment.partition("#")[2] if "#" in fragment else fragment)
    if "=" not in text and "%3d" in text.lower():
        text = _without_tail(unquote(text))
    form, _, query = re.sub("%3F", "?", text, count=1, flags=re.IGNORECASE).partition("?")
    parts = (part.partition("=") for part in query.replace("&amp;", "&").split("&"))
    pairs = ((unquote(name).strip().lower(), value) for name, _, value in parts)
    return Link(unquote(form).strip().lower(), tuple(pair for pair in pairs if any(pair)))


def _without_tail(text: str) -> str:
    """Drops the punctuation that a chat program takes into a link."""
    end = len(text)
    while end:
        size = next((n for n in (1, 3) if _CHAT_TAIL.fullmatch(text, max(0, end - n), end)), 0)
        if not size:
            break
        end -= size
    return text[:end]


class Filled(NamedTuple):
    draft: dict[str, str]
    unknown: tuple[str, ...]
    repeated: tuple[str, ...]
    """Fields that may be given only once. The draft holds the first."""


def fill(link: Link, fields: Fields) -> Filled:
    draft: dict[str, str] = {}
    unknown, repeated = [], []
    for name, raw in link.pairs:
        field = fields.get(name)
        if field is None:
            unknown.append(name)
            continue
        text = unquote(field.spaced(raw)).strip()
        if isinstance(field, BoughtDie | BoughtDice):
            text = text or UNROLLED
        if name not in draft:
            draft[name] = text
        elif isinstance(field, BoughtDice):
            draft[name] += ";" + text
        else:
            repeated.append(name)
    return Filled(draft, tuple(dict.fromkeys(unknown)), tuple(repeated))


def repetition(name: str) -> Malformed:
    return Malformed("the link gives it more than once.", name)


def unknown_form(name: str) -> Malformed:
    return Malformed(f"This link asks for the form {quoted(name)}, and there is no such form.")


def write(form: str, draft: Draft, fields: Fields) -> str:
    """The fragment for a draft. It always has a field, so that it opens as a scratch."""
    pairs = []
    for name, field in fields.items():
        value = field(draft)
        if value != field.default:
            for text in field.show(value).split(";" if isinstance(field, BoughtDice) else "\0"):
                pairs.append(f"{name}={'' if text == UNROLLED else _encoded(field, text)}")
    if not pairs:
        name, field = next(iter(fields.items()))
        pairs.append(f"{name}={'' if field.default is None else field.show(field.default)}")
    return f"#{form}?{'&'.join(pairs)}"


def _encoded(field: Field[Any], text: str) -> str:
    return quote(text, safe=",/: ").replace(" ", "+" if field.spaced("+") == " " else "%20")


def rewritten(link: Link) -> str:
    return f"#{link.form}?{'&'.join(f'{quote(name)}={raw}' for name, raw in link.pairs)}"
