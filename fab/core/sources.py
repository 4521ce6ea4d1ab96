"""An input file: one on disk, or one that was handed over in memory."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Upload:
    """A file's content. Its name is for messages only, and is never opened."""

    name: str
    content: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


Source = Path | Upload
