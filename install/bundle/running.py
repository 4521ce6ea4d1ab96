"""Unpacks a bundle as a user would, starts it by its launcher, and makes its page's calls."""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from install.bundle import wine
from install.bundle.systems import WINDOWS, System
from install.set_up import ROOT

_AWKWARD_FOLDER = "Zoë's games & más (1)"
_SECONDS_TO_ANSWER = 600
_NOBODY = 65534


class App:
    """A running fab."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        printed = ""
        for line in process.stdout or ():
            if line.startswith("fab is at "):
                self.address = line.split()[-1]
                return
            printed += line
        sys.exit(f"fab did not start.\n{printed}")

    def ask(self, path: str, body: bytes | None = None) -> bytes:
        opener = build_opener(ProxyHandler({}))
        with opener.open(self.address + path, body, _SECONDS_TO_ANSWER) as response:
            return bytes(response.read())

    def upload(self, name: str, content: bytes) -> Any:
        return json.loads(self.ask(f"api/uploads?name={quote(name)}", content))

    def design(self, product: str, config: dict[str, Any]) -> Any:
        """Return the last event of a build: its `result`, or why there is none."""
        design = json.dumps({"product": product, "config": config}).encode()
        return json.loads(self.ask("api/make", design).splitlines()[-1])

    def make(self, product: str, config: dict[str, Any]) -> zipfile.ZipFile:
        last = self.design(product, config)
        if "result" not in last:
            sys.exit(f"fab made no {product} of {config}: {last}")
        return zipfile.ZipFile(io.BytesIO(self.ask(f"api/builds/{last['result']['build']}.zip")))


class UnpackedBundle:
    """A read-only copy in an awkward folder, for a new user with no Python on the path."""

    def __init__(self, system: System, scratch: Path) -> None:
        self.system, self.folder = system, scratch / _AWKWARD_FOLDER / "fab"
        self.home = scratch / "home"
        self.home.mkdir()
        with zipfile.ZipFile(ROOT / "dist" / f"fab-{system.name}.zip") as archive:
            for entry in archive.infolist():
                file = Path(archive.extract(entry, self.folder.parent))
                file.chmod((entry.external_attr >> 16) & 0o555)

        self.under_wine = system is WINDOWS and os.name != "nt"
        self.environment = {"PYTHONHOME": "no-such-python", "PATH": str(self.home)}
        for name in ("HOME", "USERPROFILE", "LOCALAPPDATA", "TEMP", "FAB_STATE_FOLDER"):
            self.environment[name] = str(self.home)
        if os.name == "nt":
            self.environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
        if self.under_wine:
            self.environment = wine.make_environment(self.home)
            wine.mend_python(self.folder / "python")

        for folder in self.folder.glob("**/"):
            folder.chmod(0o555)
        # Root can write anywhere, so another user runs it.
        self.user = _NOBODY if os.name != "nt" and os.geteuid() == 0 else None
        if self.user:
            scratch.chmod(0o755)
            os.chown(self.home, self.user, self.user)

    def run(self, program: Path, *arguments: str) -> subprocess.Popen[str]:
        command: str | list[str] = [str(program), *arguments]
        if self.under_wine:
            command = wine.make_command(program, arguments)
        elif program.suffix == ".bat":
            # The outer quotes are cmd's own. It would otherwise take the & for a second command.
            command = f'"{os.environ["COMSPEC"]}" /s /c ""{program}" {" ".join(arguments)}"'
        return subprocess.Popen(
            command,
            cwd=self.home,
            env=self.environment,
            user=self.user,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def launch(self) -> subprocess.Popen[str]:
        return self.run(self.folder / self.system.launcher, "--no-browser")

    @contextmanager
    def start_app(self) -> Iterator[App]:
        """Start fab, and afterwards quit it as its page does."""
        process = self.launch()
        app = App(process)
        try:
            yield app
        finally:
            app.ask("api/quit", b"{}")
            printed, _ = process.communicate(timeout=_SECONDS_TO_ANSWER)
            if process.returncode or "Traceback" in printed:
                sys.exit(f"fab ended with status {process.returncode}.\n{printed}")
