from fractions import Fraction
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import model_validator

from fab.core.errors import InputError, InvalidValueError
from fab.core.problem import Message
from fab.core.units import inches, parse_length, parse_size
from fab.inputs.config import fields
from fab.inputs.config.loading import Override, load
from fab.inputs.config.spec import Spec, key
from problems import refused


class Stock(Spec):
    kerf: Annotated[float, fields.length(0, 1)] = key("0.2 mm", "", "")
    thickness: Annotated[float, fields.length(1, 20)] = key("3 mm", "", "")


class Item(Spec):
    shorthand = "label"
    label: fields.Label = key(..., "", "")
    colour: Annotated[str | None, fields.colour] = key(None, "", "")
    weight: Annotated[Fraction, fields.exact(0.001, 5000)] = key(1, "", "")


class Toy(Spec):
    includes = ("material",)
    diameter: Annotated[float, fields.length(100, 1200)] = key("18 in", "", "")
    hub_size: Annotated[float, fields.length(10, 500)] = key(20, "", "")
    count: Annotated[int, fields.whole(1, 10**7)] = key(1, "", "")
    material: Stock = key({}, "", "")
    items: tuple[Item, ...] = key((), "", "")
    font: Annotated[Path | None, fields.input_file] = key(None, "", "")

    @model_validator(mode="after")
    def _fits(self):
        if self.hub_size >= self.diameter:
            raise InvalidValueError(
                Message("example", "the hub is wider than the disc.")(), "hub_size", "diameter"
            )
        return self


@pytest.fixture
def read(tmp_path):
    def read(text, *overrides):
        path = tmp_path / "toy.yaml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return load(Toy, path, overrides)[0]

    return read


@pytest.mark.parametrize(
    ("text", "millimetres"),
    [
        ("6", 6),
        ("6mm", 6),
        ("45.7 cm", 457),
        ("45,72 CM", 457.2),
        ("18 in", 457.2),
        ("18-inch", 457.2),
        ('18"', 457.2),
        ("18”", 457.2),
        ("18″", 457.2),
        ("1/4 in", 6.35),
        ('1 1/2"', 38.1),
        ("1-1/2 in.", 38.1),
        ("¼ in", 6.35),
        ("1½ inches", 38.1),
        (".125 in", 3.175),
        ("0,125 in", 3.175),
        ("3,175 mm", 3.175),
        ("1.125 in", 28.575),
        ("0.5\xa0m", 500),
    ],
)
def test_lengths(text, millimetres):
    assert parse_length(text, 0, 1000) == pytest.approx(millimetres)


@pytest.mark.parametrize("text", ["", "in", "1/0 in", "nan", "inf", "6 px", "1e999", "1.2.3", "-3"])
def test_what_is_no_length(text):
    with refused("length-too-small" if text == "-3" else "not-a-length"):
        parse_length(text, 0, 1000)


def test_sizes_share_a_unit():
    assert parse_size("495x279", 1, 1000) == (495, 279)
    assert parse_size("24 × 12 in", 1, 1000) == pytest.approx((609.6, 304.8))
    assert parse_size('24" X 300mm', 1, 1000) == pytest.approx((609.6, 300))


def test_inches_are_shown_as_fractions():
    assert [inches(n) for n in (6.35, 38.1, 457.2)] == ["1/4 in", "1 1/2 in", "18 in"]


def test_labels_stay_as_typed(read):
    labels = ["No", "on", "1:30", "010", "1.50", "null", "~", "1e3", "2026-01-01", "0x1F"]
    assert [item.label for item in read(f"items: [{', '.join(labels)}]").items] == labels
    assert read("items: [{label: 1,000 points}]").items[0].label == "1,000 points"


@pytest.mark.parametrize(
    "text",
    [
        "hub-size: 30\nmaterial: {kerf: 0.15}\nitems: [{label: A, colour: red}]",
        "HUB SIZE: 3 cm\nMaterial: {Kerf: 0,15 mm}\nitems:\n- {label: A, Color: '#F00'}\n-\n",
        "---\nhubSize: '30'\nmaterial: {kerf: 0,15, thickness: 3}\nfont:\n"
        "items: [{label: A, colour: ff0000}]\n---\n",
        "material:\n\xa0\xa0<<: {kerf: 0.15}\nhub_size:\t30 #big\nitems: [{label: A, color: Red}]",
        '{"hub-size": 30, "material": {"kerf": 0.15}, "items": [{"label": "A", "color": "red"}]}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_ordinary_variations_give_the_same_spec(read, text, encoding):
    spec = read(text.replace("\n", "\r\n").encode(encoding))
    assert (spec.hub_size, spec.material.kerf, spec.material.thickness) == (30, 0.15, 3)
    assert [(item.label, item.colour) for item in spec.items] == [("A", "#ff0000")]


@pytest.mark.parametrize("text", ["100000", "100,000", "100'000", "100 000", "100_000", "1e5"])
def test_thousands_marks(read, text):
    assert read(f"count: {text}").count == 100_000


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "line", "code", "values"),
    [
        ("\ndiamter: 18 in", 2, "unknown-key", {"meant": ["diameter"]}),
        ("material: {kerf: 0, 2}", 1, "unknown-key", {"name": "2"}),
        ("diameter: 200\ncount: 1\nDIAMETER: 300", 3, "repeated-key", {"first": 1}),
        ("material:\n\tkerf: 0.1", 2, "tab-indent", {}),
        ("items:\n- label: A\n  colour: #ff0000", 3, "text-in-comment", {"text": "#ff0000"}),
        ("items:\n- {label: A, colour: #ff0000}\n- B", 2, "text-in-comment", {"text": "#ff0000"}),
        ("items:\n- A\n- Prize #1", 3, "text-in-comment", {"text": "Prize #1"}),
        ("items:\n- A\n- #1", 3, "text-in-comment", {"text": "#1"}),
        ("items:\n- Prize: big", 2, "unknown-key", {"name": "Prize"}),
        ("items:\n- *Bonus*", 2, "bad-yaml", {}),
        ("items:\n- !Wow", 2, "unquoted-sign", {"sign": "!"}),
        ("items: !!python/object/apply:os.getcwd []", 1, "unquoted-sign", {"sign": "!"}),
        ("items: [A, B\ncount: 2", 1, "open-bracket", {}),
        ("count: 2\ndiameter:18 in\nfont: a", 2, "no-space-after-colon", {}),
        ("count: [1]", 1, "expected-value", {}),
        ("items: A", 1, "expected-list", {}),
        ("material: 3", 1, "expected-keys", {"keys": ["kerf", "thickness"]}),
        (
            "diameter: 120\n\nhub-size: 200",
            3,
            "example",
            {"places": ["hub-size (line 3)", "diameter (line 1)"]},
        ),
        ("count: 1\n---\ncount: 2", 2, "second-config", {}),
        ("- A\n- B", 1, "not-a-config", {}),
        ("count: \x07", 1, "control-character", {}),
        ("items: " + "[" * 5000, 1, "nested-too-deep", {}),
        (BOMB, 5, "too-many-values", {}),
        ("# x\n" * 60_000, None, "file-too-large", {"limit": "200 kB"}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named_with_its_line(read, text, line, code, values):
    with refused(code, **values) as found:
        read(text)
    assert (found[0].file.name, found[0].line) == ("toy.yaml", line)


@pytest.mark.parametrize(
    ("text", "code", "key", "meant"),
    [
        ("diameter: 18", "length-too-small", "diameter", ["18 in", "18 cm"]),
        ("diameter: 457 in", "length-too-large", "diameter", ["457 mm"]),
        ("diameter: 1.000 mm", "length-too-small", "diameter", ["1000 mm"]),
        ("material:\n  kerf: 0.2 in", "length-too-large", "material.kerf", ["0.2 mm"]),
        (
            "items: [{label: A, weight: '1,500'}]",
            "ambiguous-number",
            "items.0.weight",
            ["1.5", "1500"],
        ),
        ("count: 2.000", "ambiguous-number", "count", ["2", "2000"]),
    ],
)
def test_a_likely_meaning_is_a_remedy(read, text, code, key, meant):
    with refused(code) as found:
        read(text)
    assert [(remedy.key, remedy.value) for remedy in found[0].remedies] == [(key, m) for m in meant]


def test_all_faults_come_at_once_in_order(read):
    with pytest.raises(InputError) as caught:
        read("items:\n- A\n- {label: B, weight: -1}\ncount: 0.5\ncount: 1\nsize: 3\ndiameter: 1")
    assert [problem.line for problem in caught.value.problems] == [3, 4, 5, 6, 7]


def test_options_override_the_config_and_take_the_blame(read):
    text = "Material: {Kerf: 0.1, thickness: 5}\ncount: 7"
    spec = read(text, Override("--kerf", "material.kerf", "0.3", clears=("count",)))
    assert (spec.material.kerf, spec.material.thickness, spec.count) == (0.3, 5, 1)
    with refused("length-too-large") as found:
        read(text, Override("--kerf", "material.kerf", "3"))
    assert (found[0].file, found[0].key) == (None, "--kerf")


@pytest.mark.parametrize(
    "stock", ["thickness: 5\nkerf: {}", "material: {{thickness: 5,\n kerf: {}}}"]
)
def test_a_material_file_is_found_beside_the_config(tmp_path, stock):
    (tmp_path / "toy.yaml").write_text("material: stock\\ply.yaml\nfont: a.ttf")
    (tmp_path / "stock").mkdir()
    ply = tmp_path / "stock" / "ply.yaml"
    ply.write_text(stock.format(0.1))
    spec, origin = load(Toy, tmp_path / "toy.yaml")
    assert (spec.material.thickness, spec.material.kerf) == (5, 0.1)
    assert origin.inputs == [tmp_path / "toy.yaml", ply, tmp_path / "a.ttf"]
    ply.write_text(stock.format(9))
    with pytest.raises(InputError, match=r"ply.yaml, line 2, material.kerf"):
        load(Toy, tmp_path / "toy.yaml")


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("items:\n  - Tea\n   - Cake\n", 2, "lines-joined"),
        ("items: [Tea\n  Cake]\n", 1, "lines-joined"),
        ("items:\n- 'Tis fun\n- Kids'\n", 2, "open-quote"),
        ("items: [$500, $1,000]\n", 1, "ambiguous-comma"),
        ("items: [0,50 €, 1 €]\n", 1, "ambiguous-comma"),
        ("items:\n- label:Tea\n", 2, "no-space-after-colon"),
        ("items:\n-Tea\n-Cake\n", 2, "bad-bullet"),
        ("items:\n• Tea\n• Cake\n", 2, "bad-bullet"),
        ("items:\n- @home\n", 2, "unquoted-sign"),
        ('items:\n- "Big" prize\n', 2, "text-after-quote"),
        ("items:\n- label: Tea, weight: 3\n", 2, "keys-share-a-line"),
        ("diameter:18 in\ncount: 3\n", 1, "no-space-after-colon"),
        ("diameter = 18 in\ncount: 3\n", 1, "no-space-after-colon"),
        ('font: "C:\\Users\\a.ttf"\n', 1, "backslash"),
        ("{\\rtf1\\ansi\n\\f0 count: 3\\\n}", 1, "rich-text"),
        ("material:\nkerf: 0.2\n", 2, "unknown-key"),
    ],
)
def test_a_slip_of_typing_gets_one_message_with_its_cause(read, text, line, code):
    with pytest.raises(InputError) as caught:
        read(text)
    (problem,) = caught.value.problems
    assert (problem.code, problem.line) == (code, line)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("items: [10,20,30]", ["10", "20", "30"]),
        ("items: [1,1, 10,10]", ["1", "1", "10", "10"]),
        ("items: ['1,000', 500]", ["1,000", "500"]),
        ('items:\n- "Free\n  lunch"', ["Free lunch"]),
        ("```yaml\nitems: [Tea]\n```", ["Tea"]),
    ],
)
def test_lists_that_mean_one_thing_are_read(read, text, labels):
    assert [item.label for item in read(text).items] == labels
