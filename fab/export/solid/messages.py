"""The errors in writing solids."""

from fab.core.problem import Message

CADQUERY_DID_NOT_LOAD = Message(
    "cadquery-did-not-load",
    "STEP files need cadquery, which did not load ({reason}). On Debian or Ubuntu run "
    "`sudo apt-get install libgl1`; on Fedora, `sudo dnf install mesa-libGL`; elsewhere, "
    "`pip install --force-reinstall cadquery`",
)
