"""The link by which other computers reach fab. Its key and its port outlast a restart."""

import secrets
import socket
from pathlib import Path

from pydantic import BaseModel, Field

from fab.app import messages
from fab.app.addresses import listen, listen_exactly, port_of
from fab.app.state_folder import read_record, state_folder, write_record
from fab.core.errors import InputError

USUAL_SHARED_PORT = 8440
# A key may have to be typed from a projector, so no two of its letters look alike. It has 79 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_GROUPS, _GROUP_LENGTH = 4, 4


class Link(BaseModel):
    key: str = Field(pattern=r"^[a-z0-9-]{19,}$")
    port: int = Field(ge=1, le=65535)


def open_link(host: str, port: int | None, renew: bool) -> tuple[Link, socket.socket]:
    """Listen for the saved link, or for a new one, and save it.

    A link that was handed out keeps its port, unless `port` names another, or is 0 for any.
    """
    saved = read_record(_path(), Link)
    kept = None if renew else saved
    if port:
        listener = listen_exactly(port, host)
    elif kept and port is None:
        listener = listen_exactly(kept.port, host, messages.LINK_PORT_TAKEN)
    else:
        usual = USUAL_SHARED_PORT if port is None else 0
        listener = listen(saved.port if saved else usual, host)
    link = Link(key=kept.key if kept else _make_key(), port=port_of(listener))
    if link != saved and not write_record(_path(), link):
        listener.close()
        raise InputError(messages.CANNOT_SAVE_LINK(folder=str(state_folder())))
    return link, listener


def _make_key() -> str:
    def group() -> str:
        return "".join(secrets.choice(_LETTERS) for _ in range(_GROUP_LENGTH))

    return "-".join(group() for _ in range(_GROUPS))


def _path() -> Path:
    return state_folder() / "link.json"
