"""Opens the app's sockets, and gives the addresses at which they are reached."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

from fab.app import messages
from fab.core.errors import InputError
from fab.core.problem import Message

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"

# A browser remembers a user's designs by the port. So the next few are tried first, which are
# likelier to be the same tomorrow than one that the system picks.
_NEXT_PORTS = 10
_LAST_PORT = 65535
# The networks of virtual machines, containers and VPNs, which a class is seldom on.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tun|utun|veth|virbr|wg|zt)|tailscale|vbox|virtual|vmnet|vpn", re.I
)


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Listen on this port if it is free, or else on another. With 0 the system chooses."""
    for tried in range(port, min(port + _NEXT_PORTS, _LAST_PORT + 1)) if port else ():
        with suppress(InputError):
            return listen_exactly(tried, host)
    return listen_exactly(0, host)


def listen_exactly(port: int, host: str, if_taken: Message = messages.PORT_TAKEN) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # the latter for text that no host's name could be
        # Windows denies access to a port that it has reserved.
        taken = getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES)
        raise InputError(
            if_taken(port=port) if taken else messages.NOT_MY_ADDRESS(host=host)
        ) from None
    # Connections inherit this. Without it, each small event waits for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def local_address(port: int) -> str:
    return web_address(LOOPBACK, port)


def web_address(host: str, port: int, key: str | None = None) -> str:
    origin = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return f"{origin}/{key}/" if key else f"{origin}/"


def reachable_hosts(host: str) -> list[str]:
    """Return what others may call a server that listens on `host`, the likeliest first."""
    if host != EVERY_ADDRESS:
        return [host]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.search(name)), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    if not (hosts := [str(address) for _, address in found if not address.is_loopback]):
        raise InputError(messages.NO_NETWORK())
    return hosts
