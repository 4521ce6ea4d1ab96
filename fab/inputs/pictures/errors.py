"""The error that any step in reading or drawing a picture raises."""

from fab.core.problem import Message


class PictureError(Exception):
    """A picture that cannot be used. Its message still lacks `name`, which the catcher knows."""

    def __init__(self, message: Message, **values: object) -> None:
        super().__init__(message.code)
        self.message, self.values = message, values
