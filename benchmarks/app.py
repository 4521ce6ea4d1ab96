"""How long the app's preview takes to follow a change, in Chromium, with `fab app` behind it."""

import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import sync_playwright

RUNS = 5
PRIZES = ["Tea", "Cake", "Sticker", "Pencil", "Badge", "Book", "Apple", "Star", "Hat", "Kite"]


def wheel(sectors: list[str], **keys: str):
    return lambda n: ("wheel", {"sectors": [f"Prize {n}", *sectors[1:]], **keys})


# Each gives a different design for each number, as typing does.
CASES = {
    "wheel, 10 sectors": wheel(PRIZES),
    "wheel, 10 sectors, on a K40": wheel(PRIZES, machine="k40"),
    "wheel, 30 names": wheel([f"Pupil {n}" for n in range(30)]),
    "wheel, 100 sectors": wheel([f"No. {n}" for n in range(100)], diameter="30 in"),
    "plates": lambda n: ("plates", {"sum": 14 + n % 2, "students": n + 1}),
    "dice": lambda n: ("dice", {"dice": {"a": [1, 1, 6, 6, 8, 9 + n], "b": [3, 3, 5, 5, 7, 7]}}),
    "symmetric die": lambda n: ("fairdie", {"shape": "symmetric", "sides": 7 + n}),
    "coupon": lambda n: ("coupon", {"material": {"thickness": 3 + n / 10}}),
}

START = """async () => {
  const { Preview } = await import("/static/preview.js");
  const element = document.createElement("section");
  element.style.width = "48rem";
  document.body.replaceChildren(element);
  window.preview = new Preview(element);
}"""
# Seconds until the page holds the picture and the odds, the 3D scene, and the files.
TIME = """async ([product, config, stages]) => {
  const start = performance.now();
  const changed = (selector, test = () => true) => new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (!test()) return;
      watcher.disconnect();
      done((performance.now() - start) / 1000);
    });
    watcher.observe(preview.element.querySelector(selector), { childList: true });
  });
  preview.show(product, config);
  const ended = changed("[role=status]", () => preview.element.dataset.state !== "working");
  const scene = Promise.race([changed(".size"), ended.then(() => null)]);
  const waits = [changed(".picture"), scene, ended];
  return Promise.race([Promise.all(waits.slice(0, stages)), ended.then(() => {
    if (preview.element.dataset.state !== "ready") throw new Error(preview.element.innerText);
    return Promise.all(waits);
  })]);
}"""
MAKING_FILES = "() => preview.element.querySelector('progress').value > 0"


def measure(page, design) -> list[str]:
    page.evaluate(TIME, [*design(0), 3])
    runs = [page.evaluate(TIME, [*design(n), 3]) for n in range(1, RUNS + 1)]
    # The same again, but each change comes while the files of the last are being made.
    interrupted = []
    for n in range(RUNS + 1, 2 * RUNS + 1):
        interrupted.append(page.evaluate(TIME, [*design(n), 1])[0])
        page.wait_for_function(MAKING_FILES)
    picture, scene, files = zip(*runs, strict=True)
    figures = [picture, [max(picture)], interrupted[1:], scene, files]
    return ["" if None in times else f"{statistics.median(times):.2f}" for times in figures]


def main() -> None:
    command = [sys.executable, "-m", "fab", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1400, "height": 900})
                page.goto(server.stdout.readline().split()[-1], wait_until="networkidle")
                page.evaluate(START)
                print(
                    f"Seconds from a change: the median of {RUNS}, after one to load libraries.\n"
                )
                print("| design | picture and odds | slowest | during a build | 3D | files |")
                print("|---|---|---|---|---|---|")
                for name, design in CASES.items():
                    print(f"| {name} | {' | '.join(measure(page, design))} |", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
