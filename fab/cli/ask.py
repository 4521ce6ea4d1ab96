"""Asks a question about a table at the terminal."""

import sys

import click

from fab.cli.style import TerminalStyle
from fab.core.errors import InputError
from fab.core.wording import Remedy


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
    numbers = click.Choice([str(number) for number in range(1, len(answers) + 1)])
    settings = answers[int(click.prompt("Which is right?", type=numbers, err=True)) - 1].settings
    click.echo(f"To skip this question, add {', '.join(map(style.remedy, settings))}\n", err=True)
    return settings
