"""Whole commands, timed as a user would see them, and how full the sheets of plates are."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fab.geometry.flat import rectangle
from fab.parts.plate_pocket import PLATE_SIZE
from fab.products.plates.kit import PLATE_CORNER

ROOT = Path(__file__).resolve().parent.parent
RUNS = 5

PLATES = "plates --sum 14"
CLASS = f"{PLATES} --students 30 --thickness 3 --machine glowforge"
COMMANDS = (
    "--help",
    "wheel",
    "wheel --machine k40",
    PLATES,
    f"{PLATES} --students 10 --thickness 3",
    CLASS,
    f"{PLATES} --students 300 --thickness 3 --machine glowforge",
    "coupon",
    "fairdie --sides 7 --rolls data/rolls.csv",
    "fairdie --sides 7 --shape steady",
    "fairdie --sides 20 --shape symmetric",
    "fairdie --universal",
    "wheel --language de",
)
TENFOLD = ((COMMANDS[3], COMMANDS[4]), (COMMANDS[5], COMMANDS[6]))


def run(command: str, out: Path, environment: dict[str, str]) -> tuple[float, float]:
    """Seconds on the clock and on the processor, from the start of Python to its end."""
    arguments = [sys.executable, "-m", "fab", *command.split()]
    if not command.startswith("-"):
        arguments += ["--out", str(out)]
    before, start = os.times(), time.perf_counter()
    subprocess.run(arguments, cwd=ROOT, env=environment, check=True, stdout=subprocess.DEVNULL)
    wall, after = time.perf_counter() - start, os.times()
    return wall, sum(after[2:4]) - sum(before[2:4])


def plate_fills(out: Path) -> list[float]:
    """The share of each sheet with plates on it that they cover, at their true size."""
    area = rectangle(PLATE_SIZE, PLATE_SIZE, corner=PLATE_CORNER).area
    sheets = json.loads((out / "report.json").read_text(encoding="utf-8"))["sheets"]
    counts = [
        sum(count for name, count in sheet["parts"].items() if name.startswith("plate"))
        for sheet in sheets
    ]
    width, height = sheets[0]["size"]
    return [count * area / (width * height) for count in counts if count]


def main() -> None:
    print(f"Median of {RUNS} runs, after one that fills the caches.\n")
    print("| command | seconds | slowest | CPU seconds |\n|---|---|---|---|")
    medians = {}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {command: Path(scratch, str(n)) for n, command in enumerate(COMMANDS)}
        # An installed fab starts from compiled bytecode, even where a checkout may not write any.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
        for command, out in folders.items():
            runs = [run(command, out, environment) for _ in range(RUNS + 1)]
            walls, cpus = zip(*runs[1:], strict=True)
            medians[command] = statistics.median(walls)
            figures = medians[command], max(walls), statistics.median(cpus)
            print(f"| `fab {command}` |", *(f"{x:.2f} |" for x in figures), flush=True)
        fills = plate_fills(folders[CLASS])
    print()
    for few, many in TENFOLD:
        print(
            f"Ten times the plates of `fab {few}`: {medians[many] / medians[few]:.1f} x the time."
        )
    print("660 plates on a Glowforge fill their sheets:", ", ".join(f"{x:.1%}" for x in fills))


if __name__ == "__main__":
    main()
