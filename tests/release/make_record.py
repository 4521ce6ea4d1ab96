"""Write record.yaml from the release: `python make_record.py CHECKOUT`, with its own Python.

CHECKOUT is a clone of commit c1abd5e, installed. Run this only to record more of that release;
a test that fails against the record is mended in fab, not here.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent
COMMANDS = ("wheel", "plates", "dice", "board", "fairdie", "roll", "check", "coupon", "init")

# Each run, from the folder `stored`, with the report's values that are its meaning.
WHEEL = "sectors odds.prizes odds.none odds.spins odds.outcomes bring profit wheel.diameter"
DICE = "dice_count cycles unbeaten"
KIT = f"{DICE} plates kit.students kit.plate_size"
NAMED = "names dice pairs cycles"
DIE = "read rolls simulated regions spread proven labels"
LASER = "cutting.kerf sheets.0.thickness sheets.0.size"
QUICK = "fairdie own/quick.yaml"
RUNS = {
    "wheel": "odds.prizes wheel.diameter",
    "wheel configs/wheel.yaml": f"{WHEEL} {LASER}",
    "wheel configs/chores.yaml": WHEEL,
    "wheel configs/class-picker.yaml": "odds.prizes wheel.diameter",
    "wheel own/wheel.yaml": WHEEL,
    "wheel configs/chores.yaml --step --format svg,dxf,pdf": "",
    "plates": KIT,
    "plates configs/plates-14.yaml": f"{KIT} {LASER}",
    "plates configs/plates-15.yaml": KIT,
    "plates configs/plates-30-to-9.yaml": KIT,
    "plates configs/plates-9-from-zero.yaml": KIT,
    "plates configs/efron.yaml": "names dice plates",
    "plates written/found.yaml": "names dice plates",
    "plates --core printed": "kit.core",
    "dice": "names dice",
    "dice configs/nrich.yaml": NAMED,
    "dice configs/efron.yaml": NAMED,
    "dice configs/plates-14.yaml": DICE,
    "dice written/found.yaml": NAMED,
    "dice own/dice.yaml": "dice_count weakest_link proven",
    "dice mine=-1,2,3 yours=0,0,4": NAMED,
    "board": "squares chance win expected_rolls",
    "board own/board.yaml": "squares chance win expected_rolls tie expected_rolls_with_ties",
    "coupon configs/plywood.yaml": LASER,
    "coupon configs/my-laser.yaml": LASER,
    "coupon own/coupon.yaml": LASER,
    "check written/tally.csv --sides 36": "rolls counts",
    "check written/roll.csv --sides 36": "rolls counts",
    "check own/spins.csv --wheel configs/wheel.yaml": "rolls p_value counts",
    "check own/answers.csv --labels Yes,No": "rolls p_value counts",
    "roll --count 100": "read fingerprint",
    "roll --count 100 --mesh written/shape.stl": "read fingerprint",
    "roll own/roll.yaml": "read fingerprint",
    "fairdie configs/fairdie.yaml": DIE,
    f"{QUICK} --sides 7 --rolls data/rolls.csv": DIE,
    f"{QUICK} --sides 6 --rolls data/rolls.csv --mesh written/shape.stl": DIE,
    f"{QUICK} --rolls written/tally.csv": "rolls simulated spread proven",
    f"{QUICK} --rolls written/roll.csv --rolls data/rolls.csv": DIE,
    f"{QUICK} --mesh written/random-shape.stl --rolls written/random-rolls.csv": DIE,
    "fairdie own/random.yaml": "read rolls simulated labels",
    f"{QUICK} --calibrate": "",
    f"{QUICK} --scattered": "",
    f"{QUICK} --sides 3-4": "dice.0.labels dice.1.labels",
    f"{QUICK} --sides 3-4 --scattered": "",
    f"{QUICK} --step": "",
    "fairdie own/random.yaml --tune": "kept",
}
# The keys of these are labels, numbers or names of parts, not part of the format.
BY_DATA = {"odds.prizes", "odds.spins", "bring", "plates", "sheets.*.parts", "checksums"}
BY_DATA |= {"counts", "cycles_by_length"}


def fab(*arguments: str, folder: Path | None = None) -> str:
    command = [sys.executable, "-m", "fab", *arguments]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def report_keys(value: Any, path: str = "") -> Iterator[str]:
    """The dotted path to every innermost key, with * for any item."""
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from report_keys(inner, f"{path}.{'*' if path in BY_DATA else key}".lstrip("."))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield from report_keys(value[0], f"{path}.*")
    else:
        yield path


def config_keys(node: dict[str, Any], definitions: dict[str, Any]) -> Iterator[str]:
    for key, inner in node.get("properties", {}).items():
        yield key
        for name in re.findall(r"#/\$defs/(\w+)", json.dumps(inner)):
            yield from (f"{key}.{sub}" for sub in config_keys(definitions[name], definitions))


def at(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value[int(key) if isinstance(value, list) else key]
    return value


def runs() -> Iterator[tuple[str, dict[str, Any]]]:
    """A run lists only the files and keys that no earlier run of its command has."""
    seen: dict[tuple[str, str], set[str]] = defaultdict(set)
    for line, meaning in RUNS.items():
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(HERE / "stored", Path(scratch, "stored"))
            fab(*line.split(), folder=copy)
            [folder] = (copy / "output").iterdir()
            report = json.loads((folder / "report.json").read_bytes())
        run: dict[str, Any] = {"folder": folder.name}
        files = {re.sub(r"-\d\d\b", "-*", name) for name in report["files"]}
        for kind, found in (("files", files), ("keys", set(report_keys(report)))):
            known = seen[line.split()[0], kind]
            run[kind] = sorted(found - known)
            known |= found
        run["values"] = {path: at(report, path) for path in meaning.split()}
        yield line, {name: value for name, value in run.items() if value}


def machines() -> dict[str, Any]:
    from fab.laser.machines import OTHER_NAMES, PROFILES

    named = PROFILES | {other: PROFILES[name] for other, name in OTHER_NAMES.items()}
    return {
        name: {"bed": known.bed and list(known.bed), "cut": known.cut, "formats": [*known.formats]}
        for name, known in named.items()
    }


def main() -> None:
    schemas = sorted(Path(sys.argv[1], "docs", "schema").glob("*.json"))
    loaded = {path.stem: json.loads(path.read_bytes()) for path in schemas}
    record = {
        "options": {
            command: re.findall(r"\n  (--[\w-]+)", fab(command, "--help").split("Options:")[1])
            for command in COMMANDS
        },
        "config keys": {
            command: list(dict.fromkeys(config_keys(schema, schema.get("$defs", {}))))
            for command, schema in loaded.items()
        },
        "machines": machines(),
        "runs": dict(runs()),
    }
    text = yaml.safe_dump(
        record, sort_keys=False, default_flow_style=None, allow_unicode=True, width=90
    )
    heading = "# What commit c1abd5e offered, as make_record.py read it there. Do not edit.\n"
    (HERE / "record.yaml").write_text(heading + text, encoding="utf-8")


if __name__ == "__main__":
    main()
