"""How fast roll files are read, how often fab asks, and how soon too much is refused."""

import importlib
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import trimesh

from fab.core.errors import InputError

ROLLS = 1_000_000
RUNS = 3
LAYOUTS = 2000

# A process of its own, so that its peak memory is the reader's. Linux gives that in kB.
READ = """
import re, sys, time
from pathlib import Path
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
start = time.process_time()
total = read_tally(Path(sys.argv[1]), Outcomes("face", 36)).total
seconds = time.process_time() - start
print(total, seconds, re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def reading(folder: Path) -> None:
    faces = random.Random(0).choices(range(1, 37), k=ROLLS)
    forms = {
        "one roll to a line": ("", "{1}\n"),
        "numbered, with Windows line ends": ("Roll;Result\r\n", "{0};{1}\r\n"),
        "numbered, every cell quoted": ('"Roll","Result"\n', '"{0}","{1}"\n'),
        "all on one line": ("", "{1} "),
    }
    print("| a million rolls | CPU seconds | peak MB |\n|---|---|---|")
    for name, (header, row) in forms.items():
        path = folder / "rolls.csv"
        path.write_bytes((header + "".join(row.format(*n) for n in enumerate(faces, 1))).encode())
        command = [sys.executable, "-c", READ, path]
        runs = [subprocess.check_output(command).split() for _ in range(RUNS)]
        total, seconds, peak = min(runs, key=lambda run: float(run[1]))
        assert int(total) == ROLLS
        print(f"| {name} | {float(seconds):.2f} | {int(peak) / 1000:.0f} |")


def asking(folder: Path) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
    layouts = importlib.import_module("roll_layouts")
    print("\n| layouts | files | asked | refused | misread |\n|---|---|---|---|---|")
    for tricky in (False, True):
        ends = Counter()
        for seed in range(LAYOUTS):
            sample = layouts.make_sample(seed, tricky)
            try:
                asked, readings = layouts.read_sample(sample, folder / "rolls.csv")
            except InputError:
                ends["refused"] += 1
            else:
                ends["asked"] += asked
                ends["misread"] += sample.counts not in readings
        name = "tricky" if tricky else "ordinary"
        print(f"| {name} | {LAYOUTS} | {ends['asked']} | {ends['refused']} | {ends['misread']} |")


def refusing(folder: Path) -> None:
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    ball = trimesh.creation.icosphere(3, 20)
    cases = {
        "a 1 MB config": (["wheel"], "# x\n" * 250_000),
        "aliases that expand to 9^12 values": (["wheel"], "a0: &a0 x\n" + aliases),
        "lists nested 50,000 deep": (["wheel"], "sectors: " + "[" * 50_000),
        "10,000 sectors": (["wheel"], "sectors:\n" + "- a\n" * 10_000),
        "a sum of a billion": (["plates"], "sum: 1000000000"),
        "a million students": (["plates"], "students: 1000000"),
        "a trillion simulated rolls": (["roll"], "count: 1000000000000"),
        "a 6-million-line roll file": (["fairdie", "--rolls"], "1\n" * 6_000_000),
        "a 20 MB mesh": (["fairdie", "--mesh"], "v 0 0 0\n" * 2_500_000),
        "a ball of 1,280 faces": (["fairdie", "--mesh"], ball.export(file_type="stl_ascii")),
    }
    print("\n| refused | seconds, whole process |\n|---|---|")
    for name, (arguments, text) in cases.items():
        (folder / "input").write_text(text)
        command = [sys.executable, "-m", "fab", *arguments, "input"]
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 2
            times.append(time.perf_counter() - start)
        print(f"| {name} | {min(times):.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        reading(Path(scratch))
        asking(Path(scratch))
        refusing(Path(scratch))
