import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def _served(folder, *options):
    command = [sys.executable, "-m", "fab", "app", "--no-browser", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def served():
    """`with served(folder, "--port", "0") as (process, address)` runs `fab app` in a folder."""
    return _served


@pytest.fixture(scope="session")
def app(served, tmp_path_factory):
    """The address of a running app, with a slash at its end."""
    with served(tmp_path_factory.mktemp("app"), "--port", "0") as (_, address):
        yield address
