"""Quitting, and a second start that finds the first."""

import json
import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from fab.app import instances
from fab.app.state_folder import write_record

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("FAB_STATE_FOLDER", str(tmp_path / "state"))
    return tmp_path / "state"


def test_a_second_start_opens_the_first_and_quit_ends_it(served, need, tmp_path, state):
    with served(tmp_path, "--port", "0") as (server, address):
        opened = tmp_path / "opened"
        browser = tmp_path / "browser.py"
        browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
        again = subprocess.check_output(
            [sys.executable, "-m", "fab", "app"],
            env=os.environ | {"BROWSER": f"{sys.executable} {browser} %s"},
            text=True,
            timeout=200,
        )
        assert again.splitlines()[0].split()[-1] == opened.read_text() == address
        need.module("httpx").post(f"{address}api/quit", trust_env=False).raise_for_status()
        assert server.wait(100) == 0
    assert list(state.glob("*.json")) == []


def test_another_version_gives_up_its_port_unless_it_is_at_work(served, need, tmp_path, state):
    waiting = {"product": "board", "config": {}, "pauses": [10, 10]}
    with (
        served(tmp_path, "--port", "0") as (old, address),
        need.module("httpx").Client(base_url=address, timeout=200, trust_env=False) as http,
    ):
        [path] = state.glob("*.json")
        path.write_text(json.dumps(json.loads(path.read_text()) | {"version": "0.0.1"}))
        with http.stream("POST", "api/make", json=waiting) as response:
            next(lines := response.iter_lines())
            assert not instances.quit_if_idle(*instances.find_running())
            lines.close()
        while http.get("api/session").json()["busy"]:
            pass
        with served(tmp_path) as (_, again):
            assert (old.wait(100), again) == (0, address)


def test_a_stale_or_damaged_record_and_another_users_fab_are_passed_over(app, state):
    assert instances.find_running() == []
    foreign = instances.Instance(port=urlsplit(app).port)
    write_record(foreign.path, foreign)
    (state / "running-0.json").write_text("{")
    assert instances.find_running() == []
    assert list(state.iterdir()) == []


def test_it_starts_where_nothing_can_be_recorded(served, need, tmp_path, state):
    state.write_text("a file in the folder's place")
    with served(tmp_path, "--port", "0") as (_, address):
        assert need.module("httpx").get(address, timeout=200, trust_env=False).status_code == 200
