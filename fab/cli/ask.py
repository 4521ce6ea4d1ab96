"""Asks a question about a table at the terminal."""

import sys

import click

from fab.cli.style import TerminalStyle
from fab.core.errors import InputError
from fab.core.wording import Remedy, _


def ask_question(error: InputError, style: TerminalStyle) -> tuple[Remedy, ...]:
    """Return the settings of the user's answer to the error's question.

    Raises:
        InputError: The same error, if it holds no question or there is nobody to ask.
    """
    problem = next((each for each in error.problems if each.question), None)
    if not (problem and problem.question and sys.stdin and sys.stdin.isatty()):
        raise error
    answers = problem.question.answers
    click.echo(f"{problem.in_full(style)}\n", err=True)
    with problem.use_own_language():
        settings = answers[_ask_for_number(len(answers)) - 1].settings
        remedies = ", ".join(map(style.remedy, settings))
        click.echo(_("To skip this question, add {settings}", settings=remedies) + "\n", err=True)
    return settings


def _ask_for_number(highest: int) -> int:
    """Ask until one is given. click would refuse a wrong answer in English."""
    numbers = [str(number) for number in range(1, highest + 1)]
    prompt = f"{_('Which is right?')} ({', '.join(numbers)})"
    while (typed := click.prompt(prompt, err=True).strip()) not in numbers:
        click.echo(_("Type {numbers:or}.", numbers=numbers), err=True)
    return int(typed)
