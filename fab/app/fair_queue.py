"""A queue in which visitors take turns, however many jobs each has waiting."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class Ticket:
    visitor: str
    admitted: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    """Admits `slots` jobs at a time, and no more than `slots_each` of one visitor's."""

    def __init__(self, slots: int, slots_each: int) -> None:
        self._slots, self._slots_each = slots, slots_each
        self._waiting: list[Ticket] = []
        self._running: list[Ticket] = []

    def __len__(self) -> int:
        return len(self._waiting) + len(self._running)

    @contextmanager
    def join(self, visitor: str) -> Iterator[Ticket]:
        """Hold a place in the queue, and then a slot, for as long as this lasts."""
        self._waiting.append(ticket := Ticket(visitor))
        self._admit()
        try:
            yield ticket
        finally:
            if ticket.admitted.is_set():
                self._running.remove(ticket)
                # Having had a turn, this visitor goes behind all the others.
                self._waiting.sort(key=lambda each: each.visitor == visitor)
            else:
                self._waiting.remove(ticket)
            self._admit()

    def place(self, ticket: Ticket) -> int:
        """Return a waiting ticket's place, from 1. Each visitor ahead of it counts once."""
        ahead = self._waiting[: self._waiting.index(ticket)]
        return 1 + len({each.visitor for each in ahead})

    def count_waiting(self, visitor: str) -> int:
        return sum(each.visitor == visitor for each in self._waiting)

    def _admit(self) -> None:
        for ticket in list(self._waiting):
            if len(self._running) == self._slots:
                return
            if sum(each.visitor == ticket.visitor for each in self._running) < self._slots_each:
                self._waiting.remove(ticket)
                self._running.append(ticket)
                ticket.admitted.set()
