"""What every product on the list offers: a spec that can drive a form, and a model."""

import json
import subprocess
import sys
from fractions import Fraction

import jsonschema
import lxml.html
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fab.core.sources import Upload
from fab.inputs.config.python_values import to_config
from fab.inputs.config.schema import json_schema
from fab.inputs.files import only_uploads
from fab.products import PRODUCTS

# The least that each product needs.
LEAST = {
    "check": {"tally": "data/rolls.csv", "sides": 36},
    "judge": {"mesh": "tests/data/inputs/die-cube.stl"},
}

RICH = [
    ("wheel", "configs/wheel.yaml"),
    ("wheel", "configs/class-picker.yaml"),
    ("wheel", {"sectors": ["No", "010"], "game": {}, "stand": "router", "bearing": "R4"}),
    ("plates", "configs/plates-14.yaml"),
    ("plates", {"dice": {"my_die": [1, 2, 3], "7": [-1, 4]}, "material": "configs/plywood.yaml"}),
    ("dice", {"find": 4, "ties": "no", "max-face": 9}),
    ("board", {"chance": "1/3", "bed": "24 x 12 in", "format": "svg,pdf"}),
    ("coupon", "configs/my-laser.yaml"),
    ("fairdie", "configs/fairdie.yaml"),
    ("fairdie", {"sides": "3-12", "rolls": ["a.csv", "b.csv"], "random-shape": 4}),
    ("roll", {"step": "0.00005", "bounce": "1/3"}),
    ("check", {"tally": "data/rolls.csv", "labels": "Mon,Tue"}),
]


def read(name, config):
    return PRODUCTS[name].read(to_config(config))[0]


def schema(name):
    return json.loads(json_schema(PRODUCTS[name].spec, name))


def read_back(name, spec):
    return read(name, ("saved.yaml", spec.as_yaml().encode()))


@pytest.mark.parametrize(("name", "config"), RICH)
def test_a_spec_written_as_yaml_reads_back_equal(root, monkeypatch, name, config):
    monkeypatch.chdir(root)
    spec = read(name, config)
    again = read_back(name, spec)
    assert (again, again.model_fields_set) == (spec, spec.model_fields_set)
    jsonschema.validate(yaml.safe_load(spec.as_yaml()), schema(name))


@pytest.mark.parametrize(("name", "config"), RICH)
def test_the_recorded_settings_name_no_folder_and_read_back_equal(root, monkeypatch, name, config):
    monkeypatch.chdir(root)
    spec, origin = PRODUCTS[name].read(
        root / config if isinstance(config, str) else to_config(config)
    )
    recorded = json.dumps(spec.as_recorded())
    assert not [folder for folder in (str(root), "configs/", "data/") if folder in recorded]
    files = [Upload(f.name, f.read_bytes() if f.exists() else b"") for f in origin.inputs]
    with only_uploads(files):
        again = read(name, json.loads(recorded))
    assert json.dumps(again.as_recorded()) == recorded
    stored = {key.replace("-", "_") for key in spec.stored_keys()}
    assert again.model_fields_set - stored == spec.model_fields_set - stored


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ({"diameter": "457.2"}, {"diameter": "18 in"}),
        ({"diameter": "12.25 in"}, {"diameter": "12 1/4 in"}),
        ({"diameter": "45 cm"}, {"diameter": "450 mm"}),
        ({"bed": "24x12 in"}, {"bed": "24 x 12 in"}),
        ({"bed": "24 in x 300 mm"}, {"bed": "609.6 x 300 mm"}),
        ({"material": {"kerf": "0"}}, {"material": {"kerf": "0 mm"}}),
    ],
)
def test_a_length_is_recorded_in_the_unit_that_it_is_round_in(typed, recorded):
    found = read("wheel", {"sectors": ["a", "b"], **typed}).as_recorded()
    assert found == {"sectors": [{"label": "a"}, {"label": "b"}], **recorded}


LABELS = st.text("ab #:-,'\"\\{[&*!%|>?0.é=`", min_size=1, max_size=100).filter(str.strip)


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(LABELS, st.fractions(Fraction(1, 100), 99, max_denominator=999)),
        min_size=2,
        max_size=4,
    ),
    st.floats(120, 1500),
    st.floats(1e-9, 1),
)
def test_any_wheel_reads_back_equal(sectors, diameter, kerf):
    listed = [{"label": label, "weight": weight} for label, weight in sectors]
    spec = read("wheel", {"sectors": listed, "diameter": diameter, "material": {"kerf": kerf}})
    assert read_back("wheel", spec) == spec


@pytest.mark.parametrize("name", PRODUCTS)
def test_every_key_can_be_shown_in_a_form(name):
    whole = schema(name)
    jsonschema.Draft202012Validator.check_schema(whole)
    for model in (whole, *whole.get("$defs", {}).values()):
        titles = [key["title"] for key in model["properties"].values()]
        assert len(set(titles)) == len(titles)
        for key in model["properties"].values():
            assert key["description"].endswith(".")
            assert key["x-level"] in ("basic", "advanced")
            assert key.keys() & {"x-kind", "$ref", "anyOf", "items", "additionalProperties"}
            if key.get("x-kind") in ("length", "size"):
                assert (key["x-unit"], key["minimum"] < key["maximum"]) == ("mm", True)
    assert any(key["x-level"] == "basic" for key in whole["properties"].values())


@pytest.mark.parametrize(
    "keys", [{"diameter": 119}, {"game": {"turns": 51}}, {"order": "random"}, {"title": "x" * 121}]
)
def test_the_schema_holds_the_bounds_and_choices(keys):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(keys, schema("wheel"))


@pytest.mark.slow
@pytest.mark.parametrize("name", PRODUCTS)
def test_design_gives_a_picture_and_chances(root, monkeypatch, name):
    monkeypatch.chdir(root)
    model = PRODUCTS[name].design(read(name, LEAST.get(name)))
    assert lxml.html.fromstring(str(model.picture)).tag in ("svg", "img")
    assert all(0 < chance < 1 for chance in model.odds.values())
    assert bool(model.odds) == (name not in ("coupon", "judge"))
    assert bool(model.odds_note) == bool(model.odds)
    assert bool(model.slabs) == (name in ("wheel", "plates", "board"))


def test_the_wheels_model_has_the_known_odds():
    model = PRODUCTS["wheel"].design(read("wheel", None))
    assert list(map(str, model.odds.values())) == ["423/1000", "141/500", "141/1000"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "words"), [("numba", ["roll"]), ("cadquery", ["wheel", "--step"])]
)
def test_a_library_that_this_python_lacks_is_named_with_the_cure(library, words, tmp_path):
    hide = f"import sys; sys.modules['{library}'] = None; from fab.cli.main import main; main()"
    command = [sys.executable, "-c", hide, *words, "--out", tmp_path / "out"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 2
    assert f"need {library}, which is not installed" in run.stderr
    assert "install/set_up.py" in run.stderr
