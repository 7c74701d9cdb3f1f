"""This machine's address on the LAN, and a QR code of it. It needs the extra `relay`."""

from io import StringIO
from ipaddress import ip_address

import ifaddr
import segno

from stormtable.rules.errors import Illegal


def own_addresses() -> list[str]:
    """The likeliest first: home routers hand out 192.168, and containers and VPNs use the rest."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(each) for each in found if isinstance(each, str)]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise Illegal("This machine is on no network. Join a Wi-Fi or a phone's hotspot first.")
    return sorted(
        usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."))
    )


def qr_code(address: str) -> str:
    text = StringIO()
    segno.make(address, micro=False).terminal(text, compact=True)
    return text.getvalue()
