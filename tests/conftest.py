import importlib
import json
import os
import shutil
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings

from fab.cli import commands, product
from fab.cli.main import execute, set_speed_options

set_speed_options()

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    # An example is often a whole build, so shrinking a failure would take many minutes.
    phases=(Phase.explicit, Phase.generate),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Keeps every test, and whatever it starts, out of the user's own."""
    with patch.dict(os.environ, FAB_STATE_FOLDER=str(tmp_path_factory.mktemp("state"))):
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def samples():
    """The reference dice, and files as people save them."""
    return ROOT / "tests" / "data"


@pytest.fixture
def benchmark_module(monkeypatch):
    """`benchmark_module("blocks")` imports benchmarks/blocks.py."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


@pytest.fixture(scope="session")
def need():
    """`need.module("cadquery")`, `need.program("pdftoppm")`: skip without it, but fail in CI."""

    class Need:
        def module(self, name):
            try:
                return importlib.import_module(name)
            except (ImportError, OSError) as error:
                self.absent(f"{name} cannot be imported: {error}")

        def program(self, name):
            return shutil.which(name) or self.absent(f"{name} is not installed")

        def absent(self, reason):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return Need()


@pytest.fixture(scope="session")
def browser(need):
    """The system's Chromium, driven by Playwright."""
    program = need.program("chromium")
    with need.module("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    folder: Path
    problems: list

    @property
    def codes(self):
        """Those of its errors, or else of its warnings."""
        return [problem.code for problem in self.problems]

    def refused(self, code):
        """Check that it was refused with nothing written, and return the problem of this code."""
        assert self.refusal and code in self.codes, (self.codes, self.stderr)
        return self.problems[self.codes.index(code)]

    @property
    def report(self):
        assert self.status == 0, self.stderr
        return json.loads((self.folder / "report.json").read_text(encoding="utf-8"))

    @property
    def refusal(self):
        assert self.status == 2, self.stdout
        assert not self.folder.exists()
        return self.stderr


@pytest.fixture(scope="session")
def fab(tmp_path_factory):
    """`fab("wheel", "--kerf", "0.1")` runs a command into a new folder, or into `out`.

    `config="..."` is written to a file and passed as the config.
    """

    def run(command, *arguments, config=None, out=None):
        scratch = tmp_path_factory.mktemp(command)
        if config is not None:
            (scratch / "config.yaml").write_text(config, encoding="utf-8")
            arguments = (scratch / "config.yaml", *arguments)
        folder = out or scratch / "out"
        with (
            redirect_stdout(StringIO()) as stdout,
            redirect_stderr(StringIO()) as stderr,
            patch.object(commands, "show_error", wraps=commands.show_error) as errors,
            patch.object(product, "show_warnings", wraps=product.show_warnings) as warnings,
        ):
            status = execute([command, *map(str, arguments), "--out", str(folder)])
        shown = errors.call_args or warnings.call_args
        problems = list(shown.args[0].problems) if shown else []
        return Run(status, stdout.getvalue(), stderr.getvalue(), folder, problems)

    return run


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    from made_up_language import write_catalogue

    return write_catalogue(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def made_up(made_up_folder, monkeypatch):
    """Puts a made-up language in German's place, here and in any process that the test starts."""
    from made_up_language import MadeUpLanguage

    return MadeUpLanguage(made_up_folder, monkeypatch)


@pytest.fixture(scope="session")
def built(fab):
    """As `fab`, but tests share one run of each command line. Only read its folder."""
    return cache(fab)
