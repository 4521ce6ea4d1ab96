import os
import select
import signal
import subprocess
import sys

import pytest

from fab.cli.main import execute
from fab.products import PRODUCTS

FAB = [sys.executable, "-m", "fab"]


@pytest.mark.parametrize("command", [[], *([name] for name in [*PRODUCTS, "init"])], ids=str)
def test_help_shows_examples(capsys, command):
    assert execute([*command, "--help"]) == 0
    assert "Examples:\n    fab " in capsys.readouterr().out


def test_the_help_of_a_switch_that_turns_something_off_says_so(capsys):
    assert execute(["fairdie", "--help"]) == 0
    words = " ".join(capsys.readouterr().out.split())
    assert "at a glance. This option says no. --pips" in words
    assert words.count("says no") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["weel"], "No such command"),
        (["wheel", "--kref", "1"], "--kerf"),
        (["wheel", "--kerf", "wide"], "--kerf: 'wide' is not a length"),
        (["wheel", "absent.yaml"], "absent.yaml: there is no such file"),
        (["wheel", "."], "this is a folder"),
        (["board", "--out", "taken/inside"], "taken: this is a file"),
    ],
)
def test_a_bad_command_line_exits_2_and_writes_nothing(
    tmp_path, monkeypatch, capsys, arguments, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    assert execute(arguments) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_init_copies_the_examples_and_keeps_edits(fab, root):
    folder = fab("init").folder
    assert (folder / "data/rolls.csv").read_bytes() == (root / "data/rolls.csv").read_bytes()
    (folder / "configs/wheel.yaml").write_text("mine")
    (folder / "configs/chores.yaml").unlink()
    assert "kept your" in fab("init", out=folder).stdout
    assert (folder / "configs/wheel.yaml").read_text() == "mine"
    assert (folder / "configs/chores.yaml").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "folder"),
    [
        (["wheel", "--machine", "k40", "--format", "svg,dxf,pdf"], "wheel"),
        (["plates", "--sum", "14"], "plates-14"),
        (["fairdie", "--sides", "7"], "fairdie-d7"),
    ],
)
def test_the_same_input_gives_the_same_bytes_anywhere(tmp_path, arguments, folder):
    runs = []
    for seed, locale in (("1", "C.UTF-8"), ("2", "C")):
        (tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONUTF8": "0"}
        command = [*FAB, *arguments]
        run = subprocess.run(command, cwd=tmp_path / seed, env=environment, capture_output=True)
        assert (run.returncode, run.stderr) == (0, b"") and folder.encode() in run.stdout
        files = (tmp_path / seed / "output" / folder).iterdir()
        runs.append({path.name: path.read_bytes() for path in files})
    assert len(runs[0]) > 2
    assert runs[0] == runs[1]


@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing(tmp_path):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*FAB, "roll", "--count", "100000000", "--jobs", "1"],
        cwd=tmp_path,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        try:
            shown = b""
            while b"Rolling" not in shown and select.select([screen], [], [], 120)[0]:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(120) == 130
        finally:
            process.kill()
    assert b"Rolling" in shown
    assert b"Traceback" not in shown + os.read(screen, 65536)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("library", ["click", "pydantic", "numpy"])
@pytest.mark.parametrize("raised", ["raise", "raise ImportError"])
def test_ctrl_c_while_a_library_loads_prints_no_traceback(tmp_path, library, raised):
    script = f"""
import runpy, signal, sys

def hook(event, details):
    if event == "import" and details[0] == "{library}":
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            {raised}

sys.addaudithook(hook)
runpy.run_module("fab", run_name="__main__")
"""
    command = [sys.executable, "-c", script, "wheel"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr.strip()) == (130, "Stopped.")
    assert list(tmp_path.iterdir()) == []
