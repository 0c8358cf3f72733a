"""The addresses by which the room can reach this machine, and the QR codes."""

import re
import socket
from functools import lru_cache
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import segno

from sandless.box.room import QrCode
from sandless.web.address import Address

# Adapters by their names on Linux and a Mac, and their descriptions on Windows.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|incusbr|podman|cni|vboxnet|vmnet|vmenet|vnic|u?tun|tap|ppp|wg|zt"
    r"|ham|feth|ipsec|cscotun|gpd)|virtual|vmware|hyper-v|vpn|nordlynx|tailscale|wireguard|wintun|zerotier"
    r"|proton|mullvad|anyconnect|loopback|bluetooth",
    re.IGNORECASE,
)
WI_FI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Interface(NamedTuple):
    address: str
    name: str


def interfaces(listening: Address) -> list[Interface]:
    """Those at which the server can be reached, with the likeliest to be the room's first."""
    if listening.host not in ("", "0.0.0.0", "::"):
        return [Interface(listening.host, "")]
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = (
        Interface(ip.ip, adapter.nice_name)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    )
    return sorted(found, key=_unlikeliness)


def _unlikeliness(interface: Interface) -> tuple[object, ...]:
    """A real adapter comes first, then Wi-Fi, and then a home's range of addresses."""
    address, name = interface
    return bool(VIRTUAL.search(name)), not WI_FI.search(name), not address.startswith("192.168."), address


def local_name() -> str:
    """What a Pi answers to on any network, through avahi."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def join_code(place: str, code: str) -> QrCode:
    """In capitals a QR code holds half as much again, but Android opens only a lower-case scheme."""
    return qr_code("http", f"://{place}/{code}".upper())


def wifi_code(name: str, password: str) -> QrCode:
    name, password = (re.sub(r'[\\;,:"]', r"\\\g<0>", text) for text in (name, password))
    return qr_code(f"WIFI:T:WPA;S:{name};P:{password};;")


@lru_cache(maxsize=4)
def qr_code(*parts: str) -> QrCode:
    """With no margin. Each part is packed as tightly as its own letters allow."""
    code = segno.make_qr(list(parts), error="L")  # type: ignore[arg-type]
    return tuple("".join(map(str, row)) for row in code.matrix)
