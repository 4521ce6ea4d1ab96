import errno
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from fab.core import atomic_write
from fab.core.errors import InputError
from fab.core.output import replace_run
from fab.core.problem import Message
from fab.core.result import make_result
from problems import refused

MIND = Message("mind", "mind")()
FIRST = make_result(
    "x", [], "one", {"p": Fraction(2, 4)}, {"a.svg": b"a", "d3/b.svg": b"b"}, [MIND]
)
SECOND = make_result("x", [], "two", {}, {"a.svg": b"A", "c.svg": b"c"})


def save(result, folder, inputs=()):
    replace_run(folder, result.files, inputs)


def contents(folder):
    paths = sorted(folder.rglob("*"))
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}


@pytest.fixture
def out(tmp_path):
    save(FIRST, tmp_path / "out")
    return tmp_path / "out"


def test_the_report_lists_what_was_written(out):
    report = json.loads((out / "report.json").read_text())
    assert report["files"] == [name for name, content in contents(out).items() if content]
    assert (report["format"], report["warnings"], report["p"]) == (1, ["mind"], "1/2")


def test_a_rerun_replaces_the_run_whole_and_leaves_the_users_files(out, tmp_path):
    (out / "notes.txt").write_bytes(b"mine")
    save(SECOND, out)
    save(SECOND, tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh") | {"notes.txt": b"mine"}


def test_a_deleted_file_is_no_obstacle(out):
    (out / "a.svg").unlink()
    save(SECOND, out)
    assert (out / "a.svg").read_bytes() == b"A"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.svg", "file-edited"),
        ("d3/b.svg", "file-edited"),
        ("report.json", "file-edited"),
        ("c.svg", "file-in-the-way"),
    ],
)
def test_nobodys_work_is_overwritten_or_deleted(out, name, cause):
    with (out / name).open("ab") as file:
        file.write(b" ")
    before = contents(out)
    with refused(cause) as found:
        save(SECOND, out)
    assert found[0].file == out / name
    assert contents(out) == before


@pytest.mark.parametrize("name", ["a.svg", "d3/../d3/b.svg"])
def test_an_input_is_never_replaced(out, name):
    with refused("would-replace-input"):
        save(SECOND, out, [out / name])


def test_a_report_cannot_point_outside_its_folder(out, tmp_path):
    (tmp_path / "b.svg").write_bytes(b"b")
    report = out / "report.json"
    report.write_text(report.read_text().replace("d3/b.svg", "../b.svg"))
    with pytest.raises(InputError):
        save(SECOND, out)
    assert (tmp_path / "b.svg").exists()


FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("fault", "raised"), [(FULL, InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
@pytest.mark.parametrize(("owner", "name", "calls"), [(os, "fsync", 5), (Path, "replace", 9)])
def test_a_failure_at_any_step_leaves_the_earlier_run(
    out, monkeypatch, owner, name, calls, fault, raised
):
    before, real = contents(out), getattr(owner, name)
    for failing in range(calls):
        steps = iter(range(100))

        def flaky(*arguments, steps=steps, failing=failing):
            if next(steps) == failing:
                raise fault
            return real(*arguments)

        monkeypatch.setattr(owner, name, flaky)
        with pytest.raises(raised):
            save(SECOND, out)
        assert contents(out) == before


def test_a_failed_first_run_leaves_no_folder(tmp_path, monkeypatch):
    def full(_):
        raise FULL

    monkeypatch.setattr(os, "fsync", full)
    with refused("cannot-write"):
        save(FIRST, tmp_path / "output" / "wheel")
    assert contents(tmp_path) == {}


def test_ctrl_c_during_the_swap_does_not_split_it(out, tmp_path, monkeypatch):
    save(SECOND, tmp_path / "fresh")
    real = Path.replace

    def interrupted(source, target):
        signal.raise_signal(signal.SIGINT)
        return real(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    save(SECOND, out)
    assert contents(out) == contents(tmp_path / "fresh")


def killed(action, renames):
    """Whether a copy of this process, doing `action`, was killed just after so many renames."""
    if not hasattr(os, "fork"):
        pytest.skip("Windows cannot fork")
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    real, done = Path.replace, iter(range(1, 100))

    def fatal(source, target):
        real(source, target)
        if next(done) == renames:
            os.kill(os.getpid(), signal.SIGKILL)

    Path.replace, status = fatal, 1
    try:
        action()
        status = 0
    finally:
        os._exit(status)


THIRD = make_result("x", [], "three", {}, {"e.svg": b"e"})


@pytest.mark.slow
@pytest.mark.parametrize("first", range(1, 10))
@pytest.mark.parametrize("again", [None, 1, 3, 6])
def test_a_run_killed_after_any_rename_then_rerun_leaves_only_the_new_run(out, first, again):
    (out / "notes.txt").write_bytes(b"mine")
    assert killed(lambda: save(SECOND, out), first)
    assert not ((out / "c.svg").exists() and (out / "d3/b.svg").exists())
    if again:
        assert killed(lambda: save(FIRST, out), again)
    THIRD.save(out)
    assert contents(out) == {**THIRD.files, "notes.txt": b"mine"}


def test_those_were_all_the_renames(out):
    assert not killed(lambda: save(SECOND, out), 10)


def test_a_file_edited_after_a_kill_is_kept_and_so_is_the_old_one(out):
    assert killed(lambda: save(SECOND, out), 6)
    (out / "a.svg").write_bytes(b"my edit")
    with refused("cannot-undo"):
        THIRD.save(out)
    assert (out / "a.svg").read_bytes() == b"my edit"
    assert (out / atomic_write.STAGING / "old" / "a.svg").read_bytes() == b"a"


def test_when_the_undo_fails_too_the_old_files_are_kept_for_the_next_run(out, monkeypatch):
    before, real, steps = contents(out), Path.replace, iter(range(100))

    def dying(source, target):
        if next(steps) >= 6:
            raise OSError(errno.EIO, "Input/output error")
        return real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        with refused("cannot-undo"):
            save(SECOND, out)
    assert contents(out / atomic_write.STAGING / "old") == before
    with atomic_write.lock_folder(out):
        pass
    assert contents(out) == before


@pytest.mark.parametrize("plan", ["{", '{"old": ["../x"], "new": {}}', '{"old": 1, "new": []}'])
def test_a_damaged_plan_moves_and_deletes_nothing(out, plan):
    assert killed(lambda: save(SECOND, out), 3)
    (out / atomic_write.STAGING / "plan.json").write_text(plan)
    kept = contents(out / atomic_write.STAGING)
    with refused("cannot-undo"):
        THIRD.save(out)
    assert contents(out / atomic_write.STAGING) == kept


def test_a_locked_file_is_named(out, monkeypatch):
    before, real = contents(out), Path.replace

    def as_windows(source, target):
        if source == out / "d3/b.svg":
            raise PermissionError(errno.EACCES, "in use")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", as_windows)
    with refused("file-locked"):
        save(SECOND, out)
    assert contents(out) == before


def test_a_second_writer_waits_and_then_gives_up(out, monkeypatch):
    before = contents(out)
    monkeypatch.setattr(atomic_write, "LOCK_TIMEOUT", 0.05)
    refusal = refused("folder-busy")
    with atomic_write.lock_folder(out), ThreadPoolExecutor() as pool, refusal:
        pool.submit(THIRD.save, out).result()
    assert contents(out) == before


@pytest.mark.slow
def test_runs_at_once_leave_one_whole_run(tmp_path):
    script = (
        "import sys; from fab.core.result import make_result; _, out, n = sys.argv; "
        "result = make_result('x', [], n, {}, {f'sheet-{n}-{i}.svg': b'' for i in range(20)}); "
        "[result.save(out) for _ in range(15)]"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "out", n]) for n in "123"]
    assert [run.wait() for run in runs] == [0, 0, 0]
    report = json.loads((tmp_path / "out" / "report.json").read_text())
    assert list(contents(tmp_path / "out")) == report["files"]
