"""Every option of the release still takes effect: a run with it differs from one without."""

import shlex
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

OFFERED = yaml.safe_load((Path(__file__).parent / "record.yaml").read_bytes())["options"]
CHANGED = object()


def key(*path):
    def read(run):
        value = run.report
        for step in path:
            value = value[step]
        return value

    return read


def files(pattern):
    return lambda run: [path.read_bytes() for path in sorted(run.folder.glob(pattern))]


def wrote(pattern):
    return lambda run: any(run.folder.glob(pattern))


def faces(choose):
    return lambda run: choose(face for die in run.report["dice"] for face in die)


def sums(run):
    return set(map(sum, run.report["dice"]))


def any_tie(run):
    return any(Fraction(pair["tie"]) for pair in run.report["pairs"])


def searches(run):
    return sorted(run.report["searches"])


def variations_rolled(run):
    return "They come from simulated rolls" in " ".join(
        (run.folder / "report.html").read_text(encoding="utf-8").split()
    )


SHEETS, DIE, COUNTS = files("sheet-*.svg"), files("die.stl"), key("counts")
LASER = [
    ("--machine xtool-s1", key("sheets", 0, "size"), [498, 319]),
    ("--machine configs/my-laser.yaml", key("sheets", 0, "size"), [400, 400]),
    ("--bed '500 x 450'", key("sheets", 0, "size"), [500, 450]),
    ("--material own/birch.yaml", key("sheets", 0, "material"), "birch"),
    ("--thickness 4mm", key("sheets", 0, "thickness"), 4),
    ("--kerf 0.1", key("cutting", "kerf"), 0.1),
    ("--format dxf", wrote("sheet-*.dxf"), True),
    ("--font FONT", SHEETS, CHANGED),
]
POOL = [
    ("--sum 12", sums, {12}),
    ("--min-face 2", faces(min), 2),
    ("--max-face 5", faces(max), 5),
]
# A command line; then options to add to it, what each changes, and to what.
EFFECTS = {
    "wheel configs/chores.yaml": [
        *LASER,
        ("--names configs/class-list.csv", lambda run: len(run.report["sectors"]), 24),
        ("--diameter '13 in'", key("wheel", "diameter"), pytest.approx(330.2)),
        ("--title Bins", SHEETS, CHANGED),
        ("--step", wrote("wheel.step"), True),
    ],
    "plates": [
        *LASER,
        *POOL,
        ("--students 2", key("kit", "students"), 2),
        ("--core printed", key("kit", "core"), "printed"),
        ("--style pips", SHEETS, CHANGED),
        ("--marks", SHEETS, CHANGED),
    ],
    "dice configs/plates-15.yaml": [*POOL, ("--find 3", key("dice_count"), 3)],
    "dice --find 3 --max-face 9": [("--faces 3", lambda run: len(run.report["dice"][0]), 3)],
    "dice --find 3 --faces 4 --sum 16": [("--no-ties", any_tie, False)],
    "board": [
        *LASER,
        ("--squares 5", key("squares"), 5),
        ("--chance 0.55", key("chance"), "11/20"),
    ],
    "coupon": [*LASER, ("--bearing R4", SHEETS, CHANGED), ("--peg 5mm", SHEETS, CHANGED)],
    "fairdie own/quick.yaml --shape classic": [
        ("--sides 4", lambda run: len(run.report["regions"]), 4),
        ("--rolls written/roll.csv", key("rolls"), 2000),
        ("--search genetic", searches, ["genetic"]),
        ("--search exact", searches, ["exact"]),
        ("--scattered", key("kept"), "scattered"),
        ("--calibrate", wrote("tally.csv"), True),
        ("--labels a,b,c", key("labels"), ["a", "b", "c"]),
        ("--font FONT", DIE, CHANGED),
        ("--numeral-size 3", DIE, CHANGED),
        ("--numeral-depth 1mm", DIE, CHANGED),
        ("--step", wrote("die.step"), True),
    ],
    "fairdie own/random.yaml": [
        ("--mesh written/shape.stl", files("shape.stl"), CHANGED),
        ("--seed 1", files("rolls.csv"), CHANGED),
    ],
    "fairdie own/quick.yaml --mesh own/cube.obj --rolls own/cube.csv --sides 3": [
        ("--variations roll", variations_rolled, True),
    ],
    "roll --count 200": [
        ("--mesh written/random-shape.stl", key("fingerprint"), CHANGED),
        ("--count 300", lambda run: sum(COUNTS(run)) + run.report["unsettled"], 300),
        ("--seed 1", COUNTS, CHANGED),
        ("--surface felt", COUNTS, CHANGED),
        ("--surface glass", COUNTS, CHANGED),
        ("--bounce 0.2", COUNTS, CHANGED),
        ("--friction 0.9", COUNTS, CHANGED),
        ("--step 0.0005", COUNTS, CHANGED),
    ],
}
# The record's runs cover --tune, which is too slow to run twice, and the options of `check`, which
# does not run without one. Every run here uses --out, and --jobs has a test of its own.
ELSEWHERE = {"check": {"--sides", "--labels", "--wheel"}, "fairdie": {"--tune"}, "roll": {"--jobs"}}


def needs_cad(option):
    return option in ("--step", "--core printed")


def cases():
    for line, effects in EFFECTS.items():
        for option, *effect in effects:
            slow = line.startswith(("fairdie", "roll")) or needs_cad(option)
            marks = [pytest.mark.slow] if slow else []
            yield pytest.param(line, option, *effect, id=f"{line} {option}", marks=marks)


@pytest.fixture(scope="module")
def plain():
    """The runs without an option, by their command line."""
    return {}


@pytest.mark.slow
@pytest.mark.parametrize(("line", "option", "read", "expected"), list(cases()))
def test_an_option_takes_effect(line, option, read, expected, fab, plain, stored, root, need):
    if needs_cad(option):
        need.module("cadquery")
    if line not in plain:
        plain[line] = fab(*line.split())
    font = next((root / "fab").rglob("DejaVuSans-Bold.ttf"))
    run = fab(*line.split(), *(font if word == "FONT" else word for word in shlex.split(option)))
    assert (plain[line].status, run.status) == (0, 0), plain[line].stderr + run.stderr
    assert read(run) != read(plain[line])
    if expected is not CHANGED:
        assert read(run) == expected


@pytest.mark.slow
def test_jobs_is_read_and_changes_no_count(fab):
    one, two = (fab("roll", "--count", 5000, "--jobs", jobs) for jobs in (1, 2))
    assert COUNTS(one) == COUNTS(two)
    assert "--jobs" in fab("roll", "--jobs", 0).refusal


@pytest.mark.parametrize("command", OFFERED)
def test_no_option_goes_untried(command):
    tried = {
        option.split()[0]
        for line, effects in EFFECTS.items()
        for option, *_ in effects
        if line.split()[0] == command
    }
    assert tried | ELSEWHERE.get(command, set()) | {"--out"} == set(OFFERED[command])
