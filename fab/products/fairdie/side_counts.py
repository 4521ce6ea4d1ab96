"""Reads and writes the key `sides`: a number, a range, or a list of those."""

import re

from fab.core.errors import InvalidValueError
from fab.inputs.config.fields import ValueType, quantity_schema
from fab.products.fairdie import messages

FEWEST_SIDES, MOST_SIDES = 2, 60
# A d10 for the tens, which is rolled with one for the units.
PERCENTILE = 100

# A d7 is a W7 in German.
_ITEM = re.compile(r"[dw]?(\d{1,9})(?:-[dw]?(\d{1,9}))?", re.ASCII)


def is_range(counts: tuple[int, ...]) -> bool:
    return counts[-1] - counts[0] == len(counts) - 1


def _read(text: str) -> tuple[int, ...]:
    dashed = re.sub(r" ?(?:-|–|to) ?", "-", " ".join(text.lower().split()))
    counts: set[int] = set()
    for item in re.split(r" ?[,;] ?| ", dashed.replace("d%", f"d{PERCENTILE}")):
        found = _ITEM.fullmatch(item)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not (FEWEST_SIDES <= first <= last <= MOST_SIDES or first == last == PERCENTILE):
            problem = messages.BAD_SIDES(low=FEWEST_SIDES, high=MOST_SIDES, text=text)
            raise InvalidValueError(problem)
        counts.update(range(first, last + 1))
    return tuple(sorted(counts))


def _write(counts: tuple[int, ...]) -> int | str:
    if len(counts) == 1:
        return counts[0]
    return f"{counts[0]}-{counts[-1]}" if is_range(counts) else ",".join(map(str, counts))


SIDE_COUNTS = ValueType(
    _read,
    quantity_schema("whole", FEWEST_SIDES, PERCENTILE)
    | {"type": ["integer", "string", "array"], "x-kind": "range"},
    _write,
    lambda items: _read(",".join(items)),
)
