"""The group of commands: one for each product, and `app` and `init`."""

import click

from fab import __version__
from fab.cli import app, init
from fab.cli.product import ProductCommand, show_examples
from fab.cli.style import TerminalStyle
from fab.core.errors import InputError
from fab.core.wording import _
from fab.products import PRODUCTS

_MOST_PROBLEMS = 25


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrder,
    commands=[app.command, *map(ProductCommand, PRODUCTS.values()), init.command],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=show_examples(
        "fab app                            design it in your browser",
        "fab wheel --machine glowforge      a prize wheel, split to fit the bed",
        "fab plates --sum 14 --students 30  designer dice for a class",
        "fab fairdie --sides 7              a seven-sided die to print",
        "fab init                           example configs to edit",
        "fab wheel --help                   one command's options",
    ),
)
@click.version_option(__version__, prog_name="fab")
@click.pass_context
def cli(context: click.Context) -> None:
    """Turn a short YAML file into games of chance that can be built."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def show_error(error: InputError, command: str) -> None:
    """Print each fault, with the options of the command that was run."""
    known = cli.commands.get(command)
    style = known.style if isinstance(known, ProductCommand) else TerminalStyle({})
    with error.problems[0].use_own_language():
        for problem in error.problems[:_MOST_PROBLEMS]:
            click.echo(_("error: {message}", message=problem.in_full(style)), err=True)
        if (more := len(error.problems) - _MOST_PROBLEMS) > 0:
            click.echo(_("and {count} more", count=more), err=True)
