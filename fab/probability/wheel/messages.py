"""The errors in one entry of a wheel's `sectors`."""

from fab.core.problem import Message

MISSING_LABEL = Message(
    "missing-key",
    "this key is missing: add it, or give the sector a `picture`",
    form="this is needed: fill it in, or give the sector a `picture`",
)
BAD_PICTURE_NAME = Message(
    "bad-picture-name", "this file's name will not do as the name of a result: add a `label`"
)
