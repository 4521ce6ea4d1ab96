"""The errors that belong to no one product."""

from fab.core.problem import Message

UNKNOWN_PRODUCT = Message(
    "unknown-product", "fab makes no {name:quoted}: write one of {products:list}"
)
NO_CAD_LIBRARY = Message("missing-library", "STEP files need {library}, which is not installed.")
NO_COMPILER_LIBRARY = Message(
    "missing-library", "simulated rolls need {library}, which is not installed."
)
USE_FULL_INSTALL = Message(
    "use-full-install",
    "It comes with the full install of fab: download fab's source, and run "
    "`python install/set_up.py` in its folder",
)
USE_OLDER_PYTHON = Message(
    "use-older-python",
    "It is not made for the newest Python: install fab under Python 3.13, with `make clean` and "
    "then `make PYTHON=python3.13 setup`",
)
TABLE_AS_CONFIG = Message(
    "table-as-config", "this is a table, not a config: put {option} before it"
)
