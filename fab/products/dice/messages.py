"""The errors of `fab dice`."""

from fab.core.problem import Message

ONLY_ONE_DIE = Message(
    "only-one-die", "give a second die to compare this one with, or a sum for its best reply"
)
TOO_MANY_SUMS = Message(
    "too-many-dice", "where dice are added up, compare up to {most}, not {count:,}."
)
TOO_MANY_TOTALS = Message(
    "too-many-totals",
    "these rolls can have {count:,} totals between them, and the limit is {most:,}: compare fewer "
    "at once.",
)

# The search

SEARCH_WITH_DICE = Message("search-with-dice", "a search designs its own dice: leave out the dice.")
SEARCH_WITH_PUZZLE = Message(
    "search-with-dice", "a search designs its own dice: leave out the puzzle."
)
SEARCH_WITH_TIMES = Message(
    "search-with-times",
    "a search designs dice to roll one at a time: find them first, then compare.",
)
NEEDS_A_SEARCH = Message(
    "needs-a-search", "this only limits a search: set `find` to 3, 4 or 5, or remove it"
)
NO_SET_EXISTS = Message(
    "no-set-exists",
    "there is no nontransitive set of {dice} dice of {faces} faces within these limits: allow "
    "larger faces or a larger sum.",
)
NO_SET_FOUND = Message(
    "no-set-found",
    "the search found no nontransitive set of {dice} dice of {faces} faces within these limits: "
    "allow larger faces or a larger sum.",
)
ALLOW_TIES = Message("allow-ties", "You can also allow ties.")
