"""The size of each zip in dist/, and how soon it serves its page and makes its first wheel.

Run it as `python -m benchmarks.bundle`, after `make bundle`. Each start is by the launcher, from a
read-only folder. The first is not counted, so the files are in the system's cache.
"""

import shutil
import statistics
import tempfile
import time
import zipfile
from pathlib import Path

from install.bundle.running import UnpackedBundle
from install.bundle.systems import LINUX, SYSTEMS, WINDOWS, System
from install.set_up import ROOT

STARTS = 5
MB = 1e6


def time_start(bundle: UnpackedBundle) -> tuple[float, float]:
    start = time.perf_counter()
    with bundle.start_app() as app:
        app.ask("")
        app.ask("api/gallery")
        page = time.perf_counter() - start
        app.make("wheel", {"sectors": ["Tea", "Cake", "Jam"]})
        return page, time.perf_counter() - start


def time_starts(system: System) -> list[str]:
    if system is not LINUX and not (system is WINDOWS and shutil.which("wine")):
        return ["not run"] * 2
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bundle = UnpackedBundle(system, Path(scratch))
        _, *times = (time_start(bundle) for _ in range(STARTS + 1))
    return [f"{statistics.median(each):.1f}" for each in zip(*times, strict=True)]


def main() -> None:
    print("| Bundle | Zip, MB | Unpacked, MB | Files | Page, s | First wheel, s |")
    print("|---|--:|--:|--:|--:|--:|")
    for system in SYSTEMS.values():
        path = ROOT / "dist" / f"fab-{system.name}.zip"
        if path.exists():
            with zipfile.ZipFile(path) as archive:
                sizes = [entry.file_size for entry in archive.infolist()]
            row = [f"{path.stat().st_size / MB:.0f}", f"{sum(sizes) / MB:.0f}", f"{len(sizes):,}"]
            print("|", " | ".join([system.name, *row, *time_starts(system)]), "|", flush=True)


if __name__ == "__main__":
    main()
