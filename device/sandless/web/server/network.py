"""The address by which the room can reach this machine, and a QR code for it."""

import re
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr
import segno

from sandless.box.room import QrCode
from sandless.web.address import Address

INTERNAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg")  # how adapters' names begin


def reached_at(address: Address) -> str | None:
    """None if there is no network at all."""
    if address.host not in ("", "0.0.0.0", "::"):
        return address.host
    try:
        return _own_address()
    except OSError:
        return None


def _own_address() -> str | None:
    """A home's network is the likeliest."""
    found = [
        (adapter.name.startswith(INTERNAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return min(found)[-1] if found else None


def wifi_code(name: str, password: str) -> QrCode:
    name, password = (re.sub(r'[\\;,:"]', r"\\\g<0>", text) for text in (name, password))
    return qr_code(f"WIFI:T:WPA;S:{name};P:{password};;")


@lru_cache(maxsize=4)
def qr_code(text: str) -> QrCode:
    """With no margin."""
    code = segno.make_qr(text, error="L")
    return tuple("".join(map(str, row)) for row in code.matrix)
