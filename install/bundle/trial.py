"""Tries a zip in dist/ as a user would. Off Windows, the Windows one runs under Wine."""

import argparse
import ast
import io
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import openpyxl

from install.bundle.running import App, UnpackedBundle
from install.bundle.systems import SYSTEMS
from install.set_up import ROOT

_NAMES = ["Zoë", "Łukasz", "Amira"]
_SAME_BYTES = ("prize-wheel", "class-dice", "workbook")
# Systems round a sine's last digit differently, which can change the points that a curve keeps.
_WIDEST_GAP = 0.05


def check(claim: str, holds: object, evidence: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}\n{evidence}")
    print(f"ok: {claim}", flush=True)


def list_designs(app: App) -> dict[str, tuple[str, dict[str, Any]]]:
    """Return the gallery's examples, and designs that reach the libraries that those do not."""
    gallery = json.loads(app.ask("api/gallery"))
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for name in ["Name", *_NAMES]:
        workbook.active.append([name])
    workbook.save(content)

    def upload(path: str) -> Any:
        return app.upload(Path(path).name, (ROOT / path).read_bytes())

    for job in gallery:
        for key, value in job["example"].items():
            if isinstance(value, dict) and "text" in value:  # the page uploads what is typed
                job["example"][key] = app.upload(value["name"], value["text"].encode())
    pictures = [upload(f"configs/pictures/{name}") for name in ("flower.png", "cat.svg")]
    return {job["name"]: (job["product"], job["example"]) for job in gallery} | {
        "pictures": ("wheel", {"sectors": [{"picture": picture} for picture in pictures]}),
        "workbook": ("wheel", {"names": app.upload("class.xlsx", content.getvalue())}),
        "formats": ("coupon", {"format": ["svg", "dxf", "pdf"]}),
        "french": ("plates", {"language": "fr"}),
        "printed-kit": ("plates", {"core": "printed"}),
        "grouped-die": ("fairdie", {"sides": "7", "rolls": upload("data/rolls.csv")}),
    }


def try_app(bundle: UnpackedBundle, made: Path) -> None:
    with bundle.start_app() as app:
        linked = re.findall(r'(?:src|href)="/?(static/[^"]+)"', app.ask("").decode())
        check("the page and its files are served", linked and all(map(app.ask, linked)))
        for name, (product, config) in list_designs(app).items():
            app.make(product, config).extractall(made / name)
            check(f"it makes {name}", (made / name / "report.html").exists())
        sectors = json.loads((made / "workbook/report.json").read_bytes())["sectors"]
        labels = {sector["label"] for sector in sectors}
        check("the workbook's names are on its wheel", labels == set(_NAMES), labels)

        refusal = str(app.design("wheel", {"sectors": _NAMES, "step": "yes"}))
        check("a STEP file is said to need the full install", "full install" in refusal, refusal)
        second = bundle.launch()
        printed, _ = second.communicate()
        found = app.address in printed and second.returncode == 0
        check("a second start finds the first", found, printed)
    print("ok: Quit ends it")


def try_imports(bundle: UnpackedBundle) -> None:
    """Run every import in fab's source, since a pruned module might be needed by a rare job."""
    statements = {
        ast.unparse(node)
        for source in (ROOT / "fab").rglob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    # Windows has no `resource`.
    left_out = re.compile(r"\w+ (fab|__future__|_typeshed|cadquery|OCP|resource)\b")
    script = bundle.home / "imports.py"
    script.write_text("\n".join(sorted(each for each in statements if not left_out.match(each))))
    python = bundle.run(bundle.folder / bundle.system.python, "-I", "-B", script.name)
    printed, _ = python.communicate()
    check("all that fab imports is there", python.returncode == 0, printed)


def try_launcher_alone(bundle: UnpackedBundle) -> None:
    """A double click inside a zip unpacks that one file."""
    alone = bundle.run(Path(shutil.copy(bundle.folder / bundle.system.launcher, bundle.home)))
    printed, _ = alone.communicate()
    check("inside the zip, it says to unpack it", alone.returncode and "Unpack" in printed, printed)


def compare_sheets(made: Path, other: Path) -> None:
    from install.bundle.sheets import measure_gap

    ours, theirs = (
        {path.relative_to(top): path.read_text("utf-8") for path in top.glob("*/sheet-*.svg")}
        for top in (made, other)
    )
    check(f"it made the same {len(ours)} sheets as {other.name}", set(ours) == set(theirs))
    for name in sorted(ours):
        if name.parent.name in _SAME_BYTES or ours[name] == theirs[name]:
            check(f"{name} has the same bytes", ours[name] == theirs[name])
        else:
            gap = measure_gap(ours[name], theirs[name])
            check(f"{name} differs by {gap:.3f} mm", gap < _WIDEST_GAP)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--compare", choices=SYSTEMS, help="a system that was tried before")
    options = parser.parse_args()
    made = ROOT / "build" / f"made-on-{options.system}"
    shutil.rmtree(made, ignore_errors=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bundle = UnpackedBundle(SYSTEMS[options.system], Path(scratch))
        try_launcher_alone(bundle)
        try_imports(bundle)
        try_app(bundle, made)
    if options.compare:
        compare_sheets(made, made.with_name(f"made-on-{options.compare}"))


if __name__ == "__main__":
    main()
