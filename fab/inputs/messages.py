"""The errors and warnings about a file as a whole."""

from fab.core.problem import Message

NO_SUCH_FILE = Message("no-such-file", "there is no such file: check its name and folder")
NOT_A_FILE = Message("not-a-file", "this is a folder: name a file in it")
CANNOT_READ = Message("cannot-read", "cannot read this file: {reason}")
FILE_TOO_LARGE = Message(
    "file-too-large", "this file is over the limit of {limit}: is it the right one?"
)
UPLOAD_MISSING = Message(
    "upload-missing", "fab does not have the file {name:quoted}: choose it again"
)
DAMAGED_ARCHIVE = Message("damaged-archive", "this file is damaged: save it again")
ARCHIVE_TOO_LARGE = Message(
    "archive-too-large", "this file unpacks to more than the limit of {megabytes} MB"
)

NOT_TEXT = Message("not-text", "this is not a text file: save it as plain text, in UTF-8")
WRONG_ENCODING = Message(
    "wrong-encoding",
    "this is not text in the encoding {encoding:quoted}: save it as plain text, in UTF-8",
)
UNKNOWN_ENCODING = Message(
    "unknown-encoding",
    "{name:quoted} is not an encoding: write one such as utf-8, windows-1252, windows-1250 or "
    "mac-roman",
)
ENCODING_GUESSED = Message(
    "encoding-guessed", "this is not Unicode, and was read as {encoding}: {words:quoted list}"
)
MORE_WORDS = Message("more-words", "It has more such words.")
