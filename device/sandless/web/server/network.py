"""The address by which the room can reach this machine, and a QR code for it."""

from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr
import segno

INTERNAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg")  # how adapters' names begin


def own_address() -> str | None:
    """A home's network is the likeliest. None if there is no network at all."""
    found = [
        (adapter.name.startswith(INTERNAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return min(found)[-1] if found else None


@lru_cache(maxsize=4)
def qr_code(text: str) -> tuple[str, ...]:
    """Rows of 1 for dark and 0 for light, with no margin."""
    code = segno.make_qr(text, error="L")
    return tuple("".join(map(str, row)) for row in code.matrix)
