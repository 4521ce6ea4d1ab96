"""What the app offers of the board: the board alone, with the odds of its game."""

from fab.products.app_job import LASER_HELP, LASER_SECTION, Alternative, Job, Section, read_example

_TWO_DICE = dict(list(read_example("nrich.yaml")["dice"].items())[:2])
_ALTERNATIVES = (
    Alternative("By a chance", ("chance",)),
    Alternative("By two dice", ("dice",), {"dice": _TWO_DICE}),
)

JOBS = (
    Job(
        "board",
        "A tug-of-war board",
        "The board for the dice game alone, with how long a game lasts and who wins.",
        {},
        (Section("The game", ("squares",), alternatives=_ALTERNATIVES), LASER_SECTION),
        shown="line",
        help=LASER_HELP | {"dice": "Player 1’s die, and then player 2’s."},
    ),
)
