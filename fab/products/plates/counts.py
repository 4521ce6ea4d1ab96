"""Writes how many of each thing a kit has, for lists of its contents."""

from fab.core.wording import ngettext


def students(count: int) -> str:
    return ngettext("{count:,} student", "{count:,} students", count)


def sets(count: int) -> str:
    return ngettext("{count:,} set", "{count:,} sets", count)


def plates(count: int) -> str:
    return ngettext("{count:,} plate", "{count:,} plates", count)


def cores(count: int, printed: bool = False) -> str:
    if printed:
        return ngettext("{count:,} printed core", "{count:,} printed cores", count)
    return ngettext("{count:,} core", "{count:,} cores", count)


def cubes(count: int, size: float) -> str:
    return ngettext("{count:,} cube of {size:mm}", "{count:,} cubes of {size:mm}", count, size=size)


def boards(count: int) -> str:
    return ngettext("{count:,} board", "{count:,} boards", count)
