"""Checks on errors and warnings by their codes and values, so that their words stay free."""

from contextlib import contextmanager

import pytest

from fab.core.errors import InputError, InvalidValueError


def codes(problems):
    return [problem.code for problem in problems]


@contextmanager
def refused(code, **values):
    """`with refused("bad-number", high=9) as found:` and then `found[0]` is that problem."""
    found = []
    with pytest.raises((InputError, InvalidValueError)) as raised:
        yield found
    error = raised.value
    problems = error.problems if isinstance(error, InputError) else [error.problem]
    found += [problem for problem in problems if problem.code == code]
    assert found, (codes(problems), str(error))
    assert str(found[0]) and values.items() <= found[0].values.items(), found[0].values
