"""A shared fab: its key, its link, and the walls between browsers. All of it is on loopback."""

import json
import socket
import stat
import sys
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import numpy as np
import psutil
import pytest

from fab.app.addresses import EVERY_ADDRESS, listen, listen_exactly, port_of, reachable_hosts
from fab.app.link import open_link
from fab.app.visitors import SHARED_ALLOWANCE
from fab.cli.main import execute
from problems import refused

slow = pytest.mark.slow
HERE = "127.0.0.1"
NAMES = b"Quentin\nRosalind\nSybil\n"


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("FAB_STATE_FOLDER", str(tmp_path / "state"))
    return tmp_path / "state"


@slow
def test_nothing_is_served_without_the_key_even_to_a_browser_that_had_it(link, new_caller):
    ada = new_caller(link)
    build = ada.make("board", {})["result"]["build"]
    cookie = {"Cookie": f"fab-visitor={ada.http.cookies['fab-visitor']}"}
    key, root = urlsplit(link).path.strip("/"), urljoin(link, "/")
    for path in ("", "static/main.js", "api/gallery", f"api/builds/{build}.zip"):
        assert ada.http.get(link + path, headers=cookie).status_code == 200
        for wrong in ("", f"{key[:-1]}/", f"{key}x/", "é/", f"x/{key}/"):
            assert ada.http.get(root + wrong + path, headers=cookie).status_code == 403
    assert ada.http.post(f"{root}api/uploads", content=NAMES).status_code == 403
    assert ada.http.get(link.rstrip("/"), follow_redirects=True).url == link


@slow
def test_a_visitor_cannot_quit_or_change_the_sharing_or_name_a_file(link, new_caller, tmp_path):
    ada = new_caller(link)
    assert ada.http.get("api/session").json() == {"owner": False, "minutes": 30}
    for path in ("api/quit", "api/sharing"):
        assert ada.http.post(path, json={"on": False}).status_code == 404
    (private := tmp_path / "class.csv").write_bytes(NAMES)
    made = ada.make("wheel", {"names": str(private)})
    assert made["missing"] == ["class.csv"] and "preview" not in made


@slow
def test_a_browser_cannot_fetch_use_forget_or_evict_anothers_files(link, new_caller):
    ada, ben = new_caller(link), new_caller(link)
    names = ada.upload("5b.txt", NAMES)
    config = {"names": names, "card": "yes"}
    build = ada.make("wheel", config)["result"]["build"]
    hers = [f"api/uploads/{names['upload']}", f"api/builds/{build}.zip"]
    hers.append(f"api/builds/{build}/report.html")

    ben.http.get("")
    for path in hers:
        assert ben.http.get(path).is_client_error
        assert new_caller(link).http.get(path).is_client_error  # with no cookie at all
    assert ben.make("wheel", config)["missing"] == ["5b.txt"]
    assert ben.http.post("api/class-list", json={"file": names}).status_code == 400

    first = ben.upload("big", b"0" * (SHARED_ALLOWANCE.upload_bytes * 2 // 3))
    ben.upload("big", b"1" * (SHARED_ALLOWANCE.upload_bytes * 2 // 3))
    assert ben.http.get(f"api/uploads/{first['upload']}").is_client_error
    for _ in range(SHARED_ALLOWANCE.builds + 1):
        assert "result" in ben.make("board", {})
    ben.http.post("api/forget")
    assert [ada.http.get(path).status_code for path in hers] == [200] * 3
    ada.http.post("api/forget")
    assert all(ada.http.get(path).is_client_error for path in hers)


@slow
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "fab.test:81", "Origin": "http://fab.test:81"}, 200),
        ({"Origin": "https://school.test", "X-Requested-With": "fab"}, 200),
        ({"Host": "fab.test", "Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_may_post(link, new_caller, headers, status):
    assert new_caller(link).http.post("api/forget", headers=headers).status_code == status


@slow
def test_what_a_proxy_passes_on_is_not_the_owners(caller):
    assert caller.http.get("api/session", headers={"X-Forwarded-For": HERE}).status_code == 403


@slow
def test_when_many_are_at_work_files_wait_to_be_asked_for_unless_they_exist(link, new_caller):
    def make(caller, **more):
        design = {"product": "board", "config": {"squares": "13"}, **more}
        lines = caller.http.post("api/make", json=design).text.splitlines()
        return {kind: what for line in lines for kind, what in json.loads(line).items()}

    ada, ben = new_caller(link), new_caller(link)
    for _ in range(3):
        new_caller(link).make("board", {"squares": "none"})
    assert {"preview", "deferred"} <= make(ada, deferrable=True).keys()
    hers, his = make(ada)["result"], make(ben, deferrable=True)["result"]
    assert his["build"] != hers["build"] and his["data"] == hers["data"]
    ada.http.post("api/forget")
    assert ben.http.get(f"api/builds/{his['build']}.zip").status_code == 200


@slow
def test_the_printed_link_and_its_code_agree_and_nothing_is_logged_or_written(
    served, new_caller, need, tmp_path, state, capfd
):
    with served(tmp_path, "--share", "--host", HERE, "--port", "0") as (server, link):
        ada = new_caller(link)
        assert "result" in ada.make("wheel", {"names": ada.upload("5b.txt", NAMES), "card": "yes"})
        assert "problems" in ada.make("check", {"tally": ada.upload("5b.txt", NAMES), "sides": 6})
        server.terminate()
        printed = server.stdout.read()
    assert capfd.readouterr().err == "" and "5b.txt" not in printed and "Sybil" not in printed
    assert [path.name for path in tmp_path.rglob("*.*")] == ["link.json"]

    lines = [line for line in printed.splitlines() if set(line) <= set(" ▀▄█")]
    light = [[c in half for c in line] for line in lines for half in ("▀█", "▄█")]
    picture = np.kron(light, np.full((4, 4), 255)).astype(np.uint8)
    assert need.module("zxingcpp").read_barcode(picture).text == link


def link_for(port=None, renew=False):
    link, listener = open_link(HERE, port, renew)
    listener.close()
    return link


def test_the_link_outlasts_a_restart_until_a_new_one_is_asked_for(state):
    first = link_for(0)
    assert link_for() == link_for(0) == first
    renewed = link_for(renew=True)
    assert (renewed.key != first.key, renewed.port, link_for()) == (True, first.port, renewed)
    if sys.platform != "win32":
        assert stat.S_IMODE((state / "link.json").stat().st_mode) == 0o600
    (state / "link.json").write_text('{"key": "", "port": 1}')
    assert len(link_for(0).key) == len(first.key)


def test_a_link_does_not_move_from_a_port_that_is_taken(state):
    first = link_for(0)
    with listen_exactly(first.port, HERE), refused("port-taken", port=first.port):
        link_for()
    assert link_for() == first


def test_a_link_that_could_not_be_kept_is_refused(state):
    state.write_text("a file in the folder's place")
    with refused("cannot-save-link"):
        link_for(0)


def test_a_port_that_a_proxy_relies_on_is_not_swapped_for_another(state, capsys):
    with listen(0) as taken:
        assert execute(["app", "--public", "--port", str(port_of(taken))]) == 2
    assert capsys.readouterr().out == ""


def test_the_link_names_the_computer_on_its_real_network(monkeypatch):
    networks = {"lo": HERE, "docker0": "172.17.0.1", "eth0": "169.254.3.4", "eth1": "10.9.9.9"}
    networks["Wi-Fi"] = "192.168.1.20"
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in networks.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth1") for name in networks}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert reachable_hosts(EVERY_ADDRESS) == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]
    assert reachable_hosts("fab.school.test") == ["fab.school.test"]
    for name in ("docker0", "eth0", "Wi-Fi"):
        del states[name]
    with refused("no-network"):
        reachable_hosts(EVERY_ADDRESS)
