"""`fab board`."""

from pathlib import Path

import click

from fab.cli.common import config_argument, out_option, run, setting, show_examples
from fab.cli.laser import laser_options


@click.command(
    epilog=show_examples(
        "fab board --chance 0.55",
        "fab board --squares 13 --die 1,1,3,3,3,3 --die 1,2,2,2,2,5",
    )
)
@config_argument
@setting("--squares", "squares", "N", "An odd number. Default: 9.")
@setting("--chance", "chance", "P", "That player 1 wins a roll, ties rerolled.", clears=("dice",))
@setting(
    "--die",
    "dice",
    "FACES",
    "Give it twice: player 1's, then 2's.",
    multiple=True,
    clears=("chance",),
)
@laser_options
@out_option
def command(config: Path | None, out: Path | None) -> None:
    """Cut a random-walk board, and give the game's odds.

    A token starts in the middle, and the winner of each roll pulls it one square their way.
    """
    from fab.plates.board import build
    from fab.plates.spec import BoardSpec

    run(BoardSpec, build, config, out)
