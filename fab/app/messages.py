"""The app's own errors: in a request, in a design that is opened or saved, and in a worker."""

from fab.core.problem import Message

# Requests

FOREIGN_PAGE = Message(
    "foreign-page", "fab answers only its own page. Open the address that `fab app` printed."
)
BAD_REQUEST = Message("bad-request", "fab cannot read this request: reload the page")
REQUEST_TOO_LARGE = Message("request-too-large", "this is over the limit of {megabytes} MB")
NO_SUCH_PAGE = Message("not-found", "there is no such page")
NO_SUCH_JOB = Message("not-found", "fab makes no {name:quoted}")
NO_SUCH_BUILT_FILE = Message("not-found", "This design has no such file.")
BUILD_EXPIRED = Message(
    "build-expired",
    "These files are no longer kept, or are another browser's. Go back to fab's page for new ones.",
)
NO_GAUGES = Message("no-gauges", "this has no gauges to read")

# Sharing

WRONG_LINK = Message(
    "wrong-link",
    "This link to fab is mistyped or out of date. Ask whoever shares fab for the link.",
)
NOT_SHARED = Message(
    "not-shared", "This fab is not shared. To serve it through a proxy, run `fab app --public`."
)
SERVER_FULL = Message(
    "server-full",
    "fab has no room for more files just now. It drops each after {minutes} minutes, so try later.",
)
PORT_TAKEN = Message("port-taken", "port {port} is taken or not allowed: give another with --port")
LINK_PORT_TAKEN = Message(
    "port-taken",
    "the link's port, {port}, is taken, perhaps by a fab that is sharing already. Stop that, or "
    "ask for a new link",
)
NOT_MY_ADDRESS = Message(
    "not-my-address", "{host:quoted} is no address of this computer: mend --host, or leave it out"
)
NO_NETWORK = Message(
    "no-network", "this computer is on no network. Join the one that the others use, and try again"
)
CANNOT_SAVE_LINK = Message(
    "cannot-save-link",
    "fab cannot keep its link in {folder}. Let it write there, or name another folder in the "
    "environment variable FAB_STATE_FOLDER",
)

# Opening and saving

TOO_MANY_FILES = Message("too-many-files", "this holds over {most} files: is it right?")
SEVERAL_DESIGNS = Message(
    "several-designs", "there are several designs here ({names:list}): open one at a time"
)
NO_DESIGN = Message(
    "no-design", "there are no settings here: open a .yaml config, a report.json, or a zip from fab"
)
OLD_REPORT = Message(
    "old-report",
    "an earlier fab wrote this report, and left the settings out of it. Open the .yaml config "
    "that it was made from, or else start from the gallery",
)
NOT_A_REPORT = Message("not-a-report", "this is not a report.json that fab wrote")
FOREIGN_CONFIG = Message("foreign-config", "this is not the config of anything that fab makes")
CANNOT_SAVE = Message("cannot-save", "mend this before you save.")

# Workers

INTERNAL_ERROR = Message(
    "internal-error",
    "fab ran into a fault of its own ({exception}). The window that started it has the details.",
)
WORKER_CRASHED = Message(
    "worker-crashed",
    "the work stopped unexpectedly, perhaps for lack of memory. Try again, or ask for less.",
)
SERVER_STOPPED = Message(
    "server-stopped", "fab was stopped, or is no longer shared. This browser still has your design."
)
QUEUE_FULL = Message(
    "queue-full", "fab is busy with too many jobs. Close its other tabs, and try again."
)
OUT_OF_MEMORY = Message(
    "out-of-memory",
    "this needs more than the {gigabytes:g} GB of memory that a shared fab gives one job. Ask for "
    "less, or make it in a fab of your own.",
)
TIMED_OUT = Message(
    "timed-out", "this was stopped after {minutes:g} minutes. The command line has no limit."
)
