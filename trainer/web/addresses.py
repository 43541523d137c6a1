"""Where the server is reached, and which Host and Origin headers it accepts."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from content.errors import Refusal
from content.i18n import _

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
PORT = 8010
# Adapters of containers, virtual machines and VPNs, which a tablet in the room cannot reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "wg")


@dataclass(frozen=True)
class Address:
    host: str = LOOPBACK
    port: int = PORT
    public_url: str | None = None  # what children open, when that is a proxy or a name of the school's own

    @property
    def is_loopback(self) -> bool:
        ip = _as_ip(self.host)
        return ip.is_loopback if ip else self.host == "localhost"

    @property
    def is_stranded(self) -> bool:
        """Meant for the network, on a machine that is on none."""
        return self.host == EVERY_NETWORK and not own_addresses()

    def urls(self) -> list[str]:
        """What to open in a browser, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        ip = _as_ip(self.host)
        hosts = (list(own_addresses()) or [LOOPBACK]) if ip and ip.is_unspecified else [self.host]
        return [f"http://{f'[{host}]' if ':' in host else host}:{self.port}" for host in hosts]

    def answers_to(self, host_header: str) -> bool:
        """Against DNS rebinding: another site can point its name here, but that name is never an IP address."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        machine = socket.gethostname().lower()
        own = {"localhost", self.host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        return bool(_as_ip(name)) or name in own or name == urlsplit(self.public_url or "").hostname

    def is_own_page(self, origin: str, host_header: str) -> bool:
        return origin.lower() in (f"http://{host_header.lower()}", self.public_url)


def read_public_url(typed: str) -> str:
    """In the form of a browser's Origin header."""
    try:
        url = urlsplit(typed.strip().lower())
        if url.scheme in ("http", "https") and url.hostname and not (url.path.strip("/") or url.query or url.username):
            usual = url.port == {"http": 80, "https": 443}[url.scheme]
            place = url.netloc.rpartition(":")[0] if usual else url.netloc
            return f"{url.scheme}://{place.encode('idna').decode()}"
    except ValueError:
        pass
    raise Refusal(_("Write --public-url as https://NAME or https://NAME:PORT, with nothing after it."))


def own_addresses() -> dict[str, str]:
    """This machine's IP addresses, the likeliest first, each with its adapter's name."""
    import psutil

    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = [
        # Windows may call a virtual adapter "Ethernet 2", but the host is then that network's first machine.
        (name.lower().startswith(VIRTUAL), number.packed[-1] == 1, not number.is_private, str(number), name)
        for name, entries in psutil.net_if_addrs().items()
        for number in (IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if name in working and not (number.is_loopback or number.is_link_local)
    ]
    return {number: name for *_rank, number, name in sorted(found)}


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
