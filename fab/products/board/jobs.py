"""What the app offers of the board: the board alone, with the odds of its game."""

from fab.core.wording import N_
from fab.products.app_job import LASER_HELP, LASER_SECTION, Alternative, Job, Section, read_example

_TWO_DICE = dict(list(read_example("nrich.yaml")["dice"].items())[:2])
_ALTERNATIVES = (
    Alternative(N_("By a chance"), ("chance",)),
    Alternative(N_("By two dice"), ("dice",), {"dice": _TWO_DICE}),
)

JOBS = (
    Job(
        "board",
        N_("A tug-of-war board"),
        N_("The board for the dice game alone, with how long a game lasts and who wins."),
        {},
        (Section(N_("The game"), ("squares",), alternatives=_ALTERNATIVES), LASER_SECTION),
        shown="line",
        help=LASER_HELP | {"dice": N_("Player 1’s die, and then player 2’s.")},
    ),
)
