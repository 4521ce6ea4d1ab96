"""The folder, private to this user, in which the app notes what must outlast its process."""

import os
from pathlib import Path
from typing import TypeVar

import platformdirs
from pydantic import BaseModel, ValidationError

Record = TypeVar("Record", bound=BaseModel)


def state_folder() -> Path:
    chosen = os.environ.get("FAB_STATE_FOLDER")
    return Path(chosen) if chosen else platformdirs.user_data_path("fab-games", appauthor=False)


def read_record(path: Path, model: type[Record]) -> Record | None:
    """Return None if the file is missing or damaged."""
    try:
        return model.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def write_record(path: Path, record: BaseModel) -> bool:
    """Write a file that only this user can read, and return whether that was possible."""
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(record.model_dump_json(), encoding="utf-8")
        draft.replace(path)
    except OSError:
        return False
    return True
