"""The errors in a config's bought parts."""

from fab.core.problem import Message

BEARING_NAME_AND_SIZES = Message(
    "bearing-name-and-sizes", "give the bearing's name or its sizes, not both."
)
BEARING_SIZE_MISSING = Message(
    "bearing-size-missing",
    "give all three sizes, like {{bore: 10 mm, outside: 26 mm, width: 8 mm}}",
    form="give all three sizes",
)
BEARING_TOO_THIN = Message(
    "bearing-too-thin", "the outside must be at least {least:mm} over the bore."
)
NO_BOLT_FITS = Message("no-bolt-fits", "no bolt fits a {bore:mm} bore: choose one for {bolts:list}")
