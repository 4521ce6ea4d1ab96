"""What one listening socket serves from: its visitors' files, and who does their work."""

from dataclasses import dataclass

from fab.app.scheduling import Scheduler
from fab.app.visitors import Visitors


@dataclass
class Backend:
    visitors: Visitors
    scheduler: Scheduler
