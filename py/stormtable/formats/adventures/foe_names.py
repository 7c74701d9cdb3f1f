"""Reads a list of foes, such as `Doctor Scarab, 6 Troopers`, against the names that are known."""

import re
from collections.abc import Iterable, Iterator

from stormtable.formats.adventures.values import COUNT, count_in, in_a_list, items_in, unquoted
from stormtable.game.characters.roster import name_key
from stormtable.game.core.limits import LONGEST_NAME, MOST_FOES_AT_ONCE
from stormtable.game.fight.state import Band
from stormtable.rules.errors import Malformed, quoted

_HIDDEN = re.compile(r" ?\(hidden\)$", re.IGNORECASE)
_COUNT_FIRST = re.compile(rf"(?P<count>{COUNT})(?: ?× ?| ?x | )(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x ?| ?× ?| ?\([x×]?)(?P<count>[0-9]{1,4})\)?")
_ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))


def _spellings(name: str) -> Iterator[str]:
    """The name, and each singular that it may be the plural of: `Priests of Set`."""
    words = name_key(name).replace("’", "'").split()
    yield " ".join(words)
    for at, word in reversed(list(enumerate(words))):
        for plural, singular in _PLURAL_ENDINGS:
            if word.endswith(plural):
                yield " ".join(
                    (*words[:at], word.removesuffix(plural) + singular, *words[at + 1 :])
                )


class FoeNames:
    def __init__(self, *sources: Iterable[str]) -> None:
        """An earlier source of names goes before a later one."""
        self._names: dict[str, str] = {}
        for source in sources:
            names = list(source)
            exact = {next(_spellings(name)): name for name in reversed(names)}
            loose = {each: name for name in names for each in _spellings(_ARTICLE.sub("", name))}
            self._names = loose | exact | self._names

    def find(self, name: str) -> str | None:
        spellings = (*_spellings(name), *_spellings(_ARTICLE.sub("", name)))
        return next((self._names[each] for each in spellings if each in self._names), None)

    def _band(self, item: str) -> Band:
        text = _HIDDEN.sub("", item)
        counted = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
        if counted is None or self.find(text):
            name, count = text, 1
        else:
            name, count = counted["name"], count_in(counted["count"])
        name = unquoted(name.strip())
        if not 1 <= count <= MOST_FOES_AT_ONCE:
            raise Malformed(f"There can be 1 to {MOST_FOES_AT_ONCE} of a foe, and not {count}.")
        if not name or len(name) > LONGEST_NAME:
            raise Malformed(f"{quoted(item)} is not the name of a foe.")
        return Band(self.find(name) or name, count, hidden=text != item)

    def read(self, text: str) -> tuple[Band, ...]:
        """A foe who is known gets that spelling. Any other keeps the name as it was written."""
        bands = []
        for item in items_in(text):
            item = item.removeprefix("and ")
            item = item if self.find(item) else item.removesuffix(".")
            is_one = " and " not in item or '"' in item or self.find(self._band(item).foe)
            bands += [self._band(part) for part in ([item] if is_one else item.split(" and "))]
        return tuple(bands)


def write_foes(bands: Iterable[Band]) -> str:
    return ", ".join(
        (f"{band.how_many} × " if band.how_many > 1 else "")
        + in_a_list(band.foe)
        + (" (hidden)" if band.hidden else "")
        for band in bands
    )
