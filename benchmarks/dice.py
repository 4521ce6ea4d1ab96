"""Times `fab dice` on sum 30 beside icepool, on sums of dice, and on searches."""

import json
import os
import statistics
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import icepool
from commands import RUNS, run

SUM = "dice --sum 30"
SUMS = (
    "dice 2d6 1d12",
    "dice --times 2",
    "dice 100d6 50d12+20",
    "dice 100d20 20d100 25d20kh24",
)
SEARCHES = (
    "dice --find 3",
    "dice --find 4",
    "dice --find 5",
    "dice --find 4 --sum 30 --no-ties",
    "dice --find 5 --sum 100",
    "dice --find 4 --faces 12",
)


def time_command(command: str, out: Path, runs: int) -> dict:
    """Print the command's row, and return its report."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(out / "bytecode")}
    times = [run(command, out, os.environ | bytecode) for _ in range(runs + 1)]
    walls, cpus = zip(*times[1:], strict=True)
    report = json.loads((out / "report.json").read_text(encoding="utf-8"))
    if "proven" in report:
        result = f"{report['weakest_link']}, {'proved' if report['proven'] else 'not proved'}"
    else:
        result = f"{len(report['pairs']):,} pairs, {report['cycles']:,} triples"
    wall, cpu = statistics.median(walls), statistics.median(cpus)
    print(f"| `fab {command}` | {wall:.2f} | {cpu:.2f} | {result} |", flush=True)
    return report


def compare_with_icepool(report: dict) -> None:
    """Check and time the same pairs in icepool, with no start-up, triples or files."""
    wall, cpu = time.perf_counter(), time.process_time()
    dice = [icepool.Die(die) for die in report["dice"]]
    theirs = []
    for pair in report["pairs"]:
        a, b = dice[pair["a"]], dice[pair["b"]]
        theirs.append(((a > b).probability(True), (a < b).probability(True)))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    ours = [(Fraction(pair["win"]), Fraction(pair["loss"])) for pair in report["pairs"]]
    agree = sum(a == b for a, b in zip(ours, theirs, strict=True))
    name = f"icepool {icepool.__version__}, the pairs alone, once"
    print(f"| {name} | {wall:.2f} | {cpu:.2f} | {agree:,} pairs agree |", flush=True)
    if agree < len(ours):
        raise SystemExit("fab and icepool disagree")


def main() -> None:
    print(f"Median of {RUNS} runs (sums and searches: 1), after one that fills the caches.\n")
    print("| command | seconds | CPU seconds | result |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_icepool(time_command(SUM, Path(scratch), RUNS))
        for command in SUMS + SEARCHES:
            time_command(command, Path(scratch), 1)


if __name__ == "__main__":
    main()
