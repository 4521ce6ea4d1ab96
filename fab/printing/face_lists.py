"""Lists faces by their numbers, in the summary and in warnings."""

from collections.abc import Iterable
from typing import Any

from fab.core.problem import Message, Problem
from fab.core.wording import _, ngettext
from fab.printing import messages

_MOST_LISTED = 12


def list_faces(numbers: list[int]) -> str:
    """Return an entry for a table, such as `faces 3, 8`."""
    listed, others = numbers[:_MOST_LISTED], len(numbers) - _MOST_LISTED
    if others > 0:
        return _("faces {faces:list} and {others} more", faces=listed, others=others)
    return ngettext("face {faces:list}", "faces {faces:list}", len(numbers), faces=listed)


def warn_of_faces(message: Message, faces: Iterable[int], **values: Any) -> Problem:
    """Fill in a message with the first few of these faces, which are counted from 0."""
    numbers = [int(face) + 1 for face in faces]
    warning = message(count=len(numbers), faces=numbers[:_MOST_LISTED], **values)
    others = len(numbers) - _MOST_LISTED
    return warning.then(messages.MORE_FACES(others=others)) if others > 0 else warning
