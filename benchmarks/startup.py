"""The two main commands, timed in turn with another commit's, on the same libraries."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = 7
COMMANDS = ("wheel", "fairdie --sides 7 --rolls data/rolls.csv")


def seconds(command: str, checkout: Path, scratch: Path) -> float:
    """Return the time on the clock, from the start of Python to its end."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch)}
    with tempfile.TemporaryDirectory(dir=scratch) as out:
        arguments = [sys.executable, "-m", "fab", *command.split(), "--out", out]
        start = time.perf_counter()
        subprocess.run(arguments, cwd=checkout, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the commit to compare with")
    commit = parser.parse_args().commit
    print(f"Median of {RUNS} runs, after one that fills the caches.\n")
    print(f"| command | seconds | at {commit} | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        scratch, clone = Path(folder), Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=clone, check=True)
        for command in COMMANDS:
            pairs = [
                (seconds(command, ROOT, scratch), seconds(command, clone, scratch))
                for _ in range(RUNS + 1)
            ][1:]
            here, there = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(new / old for new, old in pairs)
            print(f"| `fab {command}` | {here:.2f} | {there:.2f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
