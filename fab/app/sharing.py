"""What the Share button does: it runs a second server, for other computers, beside the owner's."""

import asyncio
from dataclasses import dataclass
from typing import Any

import segno

from fab.app.addresses import reachable_hosts, web_address
from fab.app.backend import Backend
from fab.app.link import open_link
from fab.app.shared_app import SharedServer
from fab.app.visitors import MINUTES_KEPT


@dataclass(frozen=True)
class _Running:
    server: SharedServer
    serving: asyncio.Task[None]
    addresses: list[str]


class Sharing:
    """While it is on, the owner's jobs queue with everyone's, so that they hold up no class."""

    def __init__(self, owner: Backend, host: str) -> None:
        self._owner, self._host = owner, host
        self._own_scheduler = owner.scheduler
        self._running: _Running | None = None
        self._changing = asyncio.Lock()

    @property
    def is_on(self) -> bool:
        return self._running is not None

    def describe(self) -> dict[str, Any]:
        """Return the link at each of this computer's addresses, or none while sharing is off."""
        addresses = self._running.addresses if self._running else []
        links = [{"address": each, "code": _draw_qr_code(each)} for each in addresses]
        return {"links": links, "minutes": MINUTES_KEPT}

    async def start(self, renew: bool) -> None:
        async with self._changing:
            if self._running and not renew:
                return
            await self._stop()
            hosts = reachable_hosts(self._host)
            link, listener = open_link(self._host, None, renew)
            server = SharedServer(link.key)
            server.handles_signals = False
            addresses = [web_address(host, link.port, link.key) for host in hosts]
            self._running = _Running(
                server, asyncio.create_task(server.serve([listener])), addresses
            )
            self._owner.scheduler = server.scheduler

    async def stop(self) -> None:
        async with self._changing:
            await self._stop()

    async def _stop(self) -> None:
        if running := self._running:
            self._running = None
            self._owner.scheduler = self._own_scheduler
            running.server.stop()
            await running.serving


def _draw_qr_code(address: str) -> str:
    return str(segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True))
