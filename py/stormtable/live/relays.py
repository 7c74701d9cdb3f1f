"""The relays at which a table's devices meet, and the check of their addresses."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from stormtable.rules.errors import Malformed, quoted

MOST_RELAYS = 5
_ADDRESS = re.compile(r"wss?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:\d+)?(/[^\s#]*)?")
_EXAMPLE = "such as wss://broker.example.org/mqtt"


class Relays(NamedTuple):
    """MQTT brokers that are all used at once, with one login."""

    address: str = ""
    """Several are separated by spaces."""
    user: str = ""
    password: str = ""

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.rstrip(",") for each in self.address.split()))


def _is_well_formed(address: str) -> bool:
    try:
        return bool(_ADDRESS.fullmatch(address)) and urlsplit(address).port != 0
    except ValueError:
        return False


def check_relays(relays: Relays, page: str, field: str = "relay") -> Relays:
    """`page` is the address of the page that is to connect."""
    if not relays.addresses:
        raise Malformed(f"give its address, {_EXAMPLE}.", field)
    if len(relays.addresses) > MOST_RELAYS:
        raise Malformed(f"a table can use at most {MOST_RELAYS} relays.", field)
    for address in relays.addresses:
        if not _is_well_formed(address):
            raise Malformed(f"{quoted(address)} is not a relay's address, {_EXAMPLE}.", field)
        if page.startswith("https:") and not address.startswith("wss:"):
            raise Malformed("a page at an https address can reach only one at wss.", field)
    return relays
