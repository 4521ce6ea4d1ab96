"""Opens the app's sockets, and gives the addresses at which they are reached."""

import socket

LOOPBACK = "127.0.0.1"

# A browser remembers a user's designs by the port. So the next few are tried first, which are
# likelier to be the same tomorrow than one that the system picks.
_NEXT_PORTS = 10
_LAST_PORT = 65535


def listen(port: int) -> socket.socket:
    """Listen on this port if it is free, or else on another. With 0 the system chooses."""
    for tried in range(port, min(port + _NEXT_PORTS, _LAST_PORT + 1)):
        try:
            return socket.create_server((LOOPBACK, tried))
        except OSError:
            continue
    return socket.create_server((LOOPBACK, 0))


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def local_address(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"
