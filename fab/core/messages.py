"""The errors about lengths and the output folder."""

from fab.core.problem import Message

DID_YOU_MEAN = Message("did-you-mean", "Did you mean {meant:or}?")
AMBIGUOUS_NUMBER = Message(
    "ambiguous-number", "{text:quoted} could mean two things: write {readings:or}"
)
LENGTH_TOO_SMALL = Message(
    "length-too-small",
    "{length} is too small: write {low:number} to {high:number} mm.",
    form="{length} is too small: write {low:mm} to {high:mm}.",
)
LENGTH_TOO_LARGE = Message(
    "length-too-large",
    "{length} is too large: write {low:number} to {high:number} mm.",
    form="{length} is too large: write {low:mm} to {high:mm}.",
)
NOT_A_LENGTH = Message(
    "not-a-length", "{text:quoted} is not a length: write one like 6 mm, 45.7 cm or 1/4 in"
)
NOT_A_SIZE = Message(
    "not-a-size", "{text:quoted} is not a size: write one like 495 x 279 mm or 24 x 12 in"
)

NOT_A_FOLDER = Message(
    "not-a-folder",
    "this is a file: choose a folder",
    terminal="this is a file: choose a folder with --out",
)
READ_ONLY_FOLDER = Message("read-only-folder", "this folder is read-only.")
CANNOT_WRITE = Message("cannot-write", "cannot write here ({reason}), so nothing was changed.")
FOLDER_BUSY = Message("folder-busy", "another fab is writing here: let it finish.")
FILE_LOCKED = Message(
    "file-locked",
    "this file is locked, so nothing was changed: close the program that has it open.",
)
CANNOT_UNDO = Message(
    "cannot-undo",
    "a run was cut short here, and could not be undone ({reason}). The earlier files are safe in "
    "{kept}: mend that and run again.",
)
WOULD_REPLACE_INPUT = Message(
    "would-replace-input", "this run reads this file, and would replace it: move it."
)
FILE_IN_THE_WAY = Message(
    "file-in-the-way", "this is in the way, and fab has no record of writing it: move it."
)
FILE_EDITED = Message("file-edited", "this file was edited after fab wrote it: move it.")
ANOTHER_FOLDER = Message(
    "another-folder",
    "You can also choose another folder.",
    terminal="You can also choose another folder with --out.",
)
