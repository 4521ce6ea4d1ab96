import io
import json
import subprocess
import sys
import zipfile
from contextlib import ExitStack, contextmanager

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


@pytest.fixture(scope="session")
def link(served, tmp_path_factory):
    """The link to a running app that is shared, on loopback alone."""
    options = ("--share", "--host", "127.0.0.1", "--port", "0")
    with served(tmp_path_factory.mktemp("shared"), *options) as (_, address):
        yield address


class Caller:
    """Asks the app as its page does."""

    def __init__(self, http):
        self.http = http

    def upload(self, name, content):
        return self.http.post("api/uploads", params={"name": name}, content=content).json()

    def make(self, product, config, beside=()):
        """The last event of each kind."""
        design = {"product": product, "config": config, "beside": list(beside)}
        lines = self.http.post("api/make", json=design).raise_for_status().text.splitlines()
        return {kind: what for line in lines for kind, what in json.loads(line).items()}

    def files(self, product, config, beside=()):
        """What is in its zip."""
        made = self.make(product, config, beside)
        assert "result" in made, made
        content = self.http.get(f"api/builds/{made['result']['build']}.zip").content
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def open(self, files, product=None):
        given = [self.upload(name, content) for name, content in files.items()]
        return self.http.post("api/open", json={"files": given, "product": product}).json()


@pytest.fixture(scope="session")
def caller(app, need):
    with need.module("httpx").Client(base_url=app, timeout=300, trust_env=False) as http:
        yield Caller(http)


@pytest.fixture
def new_caller(need):
    """`new_caller(address)` has cookies of its own, as another browser does."""
    with ExitStack() as stack:

        def new(address):
            http = need.module("httpx").Client(base_url=address, timeout=300, trust_env=False)
            return Caller(stack.enter_context(http))

        yield new
