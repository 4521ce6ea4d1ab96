"""What the server keeps for each browser, in memory alone, and for how long."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fab.app import messages
from fab.app.cache import LruCache, Uploads
from fab.app.tasks import Build
from fab.core.errors import InputError
from fab.products.app_job import LARGEST_UPLOAD

MINUTES_KEPT = 30
SECONDS_BETWEEN_SWEEPS = 10
_MOST_UPLOADS = 1000
_MOST_VISITORS = 5000


@dataclass(frozen=True)
class Allowance:
    """What may be kept. A visitor who passes a limit loses their own oldest, and nobody else's.

    Attributes:
        upload_bytes, build_bytes, builds: For each visitor.
        total_bytes: For all together. Past this, more is refused.
        seconds: How long a file is kept from when it was sent or made.
    """

    upload_bytes: int
    build_bytes: int
    builds: int
    total_bytes: float = math.inf
    seconds: float = math.inf


LOCAL_ALLOWANCE = Allowance(4 * LARGEST_UPLOAD, 300_000_000, 12)
SHARED_ALLOWANCE = Allowance(
    LARGEST_UPLOAD + 10_000_000,
    30_000_000,
    3,
    total_bytes=1e9,
    seconds=60 * MINUTES_KEPT - SECONDS_BETWEEN_SWEEPS,
)


class Visitor:
    def __init__(self, allowance: Allowance) -> None:
        self.uploads = Uploads(LruCache(allowance.upload_bytes, _MOST_UPLOADS))
        self.builds: LruCache[Build] = LruCache(allowance.build_bytes, allowance.builds)

    @property
    def size(self) -> int:
        return self.uploads.cache.size + self.builds.size


class Visitors:
    """Each browser's files, by its ID. Look a visitor up anew after any wait."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._visitors: dict[str, Visitor] = {}
        self._arriving = 0

    def find(self, name: str) -> Visitor:
        if name not in self._visitors:
            if len(self._visitors) >= _MOST_VISITORS:
                raise InputError(messages.SERVER_FULL(minutes=MINUTES_KEPT))
            self._visitors[name] = Visitor(self._allowance)
        return self._visitors[name]

    def forget(self, name: str) -> None:
        self._visitors.pop(name, None)

    def require_room(self, size: int) -> None:
        used = self._arriving + sum(visitor.size for visitor in self._visitors.values())
        if used + size > self._allowance.total_bytes:
            raise InputError(messages.SERVER_FULL(minutes=MINUTES_KEPT))

    @contextmanager
    def receiving(self) -> Iterator[Callable[[int], None]]:
        """Give a function that reserves room for more bytes of a request, while this lasts."""
        reserved = 0

        def reserve(size: int) -> None:
            nonlocal reserved
            self.require_room(size)
            reserved += size
            self._arriving += size

        try:
            yield reserve
        finally:
            self._arriving -= reserved

    def drop_expired(self) -> None:
        for name, visitor in list(self._visitors.items()):
            visitor.uploads.cache.drop_older_than(self._allowance.seconds)
            visitor.builds.drop_older_than(self._allowance.seconds)
            if not visitor.uploads.cache and not visitor.builds:
                self.forget(name)
