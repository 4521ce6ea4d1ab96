"""A mistake shows beside its field, in the form's words."""

import json
import re

import pytest

from fab.app.cache import LARGEST_UPLOAD
from fab.app.gallery import jobs

pytestmark = pytest.mark.slow

CONFIG_TALK = re.compile(r"`|--[a-z]|YAML|\.yaml")


def test_a_wrong_length_is_marked_and_mended_while_the_preview_stays(user):
    user.visit("chore-wheel")
    user.settled()
    user.fill("Diameter", "14")
    assert user.fault("Diameter").startswith("14 mm is too small")
    user.expect(user.page.locator("#preview")).to_contain_text("Grandpa")
    user.press("Use 14 in")
    user.expect(user.form.get_by_role("alert")).to_have_count(0)
    assert user.config["diameter"] == "14 in"


def test_a_fault_unfolds_its_field(user):
    user.visit("prize-wheel")
    user.unfold("Kerf")
    user.fill("Kerf", "3")
    user.press("More about sector 4")
    user.fill("Price", "cheap")
    user.fill("How many of sector 2", "0")
    user.page.reload()
    assert "3 mm is too large" in user.fault("Kerf")
    assert "'cheap'" in user.fault("Price")
    assert user.fault("How many of sector 2").startswith("How many: Write a whole number")


def test_messages_name_labels_and_not_keys(user):
    user.visit("prize-wheel")
    user.unfold("Sign")
    user.fill("End mill", "3")
    assert (
        user.fault("End mill")
        == "This is for a routed stand: set “Cut with” to “Router”, or remove it."
    )
    user.fill("End mill", "")
    for _ in range(5):
        user.press("Remove sector 1")
    user.expect(user.form.get_by_role("alert")).to_have_text("List what is on the wheel.")

    user.visit("winning-dice")
    user.fill("Name of die 2", "my_die")
    user.fill("Faces of die 2", "1, 2, x")
    assert user.fault("Faces of die 2").startswith("'x' is not a face")


def test_advice_with_two_settings_reads_as_one_sentence(typist):
    typist.visit("prize-wheel")
    words = typist.page.evaluate(
        """async text => {
          const { Wording } = await import("/static/form/wording.js");
          const { keyTree } = await import("/static/form/schema.js");
          const schema = await (await fetch("/api/products/wheel")).json();
          return new Wording(keyTree(schema), {}).help(text);
        }""",
        "Test it, or use `order: opposite` or `mount: flat`.",
    )
    assert words == "Test it, or set “Order” to “Opposite” or “Mount” to “Flat”."


def test_a_file_that_is_too_large_is_named_until_the_next_change(typist, tmp_path):
    with (large := tmp_path / "scan.stl").open("wb") as file:
        file.truncate(LARGEST_UPLOAD + 1)
    typist.visit("fair-shape")
    typist.field("Die").set_input_files(large)
    notice = typist.page.locator("#notice")
    typist.expect(notice).to_contain_text(f"scan.stl is over {LARGEST_UPLOAD // 10**6} MB")
    typist.fill("Rolls", "600")
    typist.expect(notice).to_be_empty()


def test_an_opened_config_can_be_rid_of_a_key_that_fab_does_not_know(user, samples):
    user.visit("chore-wheel")
    user.open(samples / "inputs" / "wheel-misspelt.yaml")
    user.expect(user.form.get_by_role("alert")).to_contain_text("Did you mean diameter?")
    user.press("Leave it out")
    user.expect(user.form.get_by_role("alert")).to_have_count(0)
    assert "diamter" not in user.config


def declared(schema, node, trail=()):
    """The dotted name of every key in a JSON Schema, with a list's items as its first."""
    if "$ref" in node:
        return declared(schema, schema["$defs"][node["$ref"].rpartition("/")[2]], trail)
    if "anyOf" in node:
        return declared(schema, node["anyOf"][0], trail)
    if "$ref" in node.get("items", {}):
        return declared(schema, node["items"], (*trail, "0"))
    keys = node.get("properties", {}).items()
    return {k for name, key in keys for k in declared(schema, key, (*trail, name))} or {
        ".".join(trail)
    }


_REACHED = """form => {
  for (const fold of form.querySelectorAll("details")) fold.open = true;
  form.querySelector(".more[aria-expanded=false]")?.click();
  const usable = "[data-key]:is(textarea, :has(input, select, textarea, button))";
  const fields = [...form.querySelectorAll(usable)].filter((field) => field.checkVisibility());
  return [fields.map((field) => field.dataset.key), form.innerText];
}"""


def test_every_key_of_every_job_has_a_control_and_plain_help(typist, root):
    for job in jobs():
        typist.visit(job["name"])
        reached = set()
        if job["name"] == "new-face":
            typist.pick("Engraved")  # which brings the laser in
        ways = [way["title"] for section in job["sections"] for way in section["ways"]]
        for way in ways or [None]:
            if way:
                typist.pick(way)
            if way == "From a class list":
                chooser = typist.form.locator("[data-key=names] [type=file]")
                chooser.set_input_files(root / "configs" / "class-list.csv")
                typist.expect(typist.form).to_contain_text("24 names")
            keys, words = typist.form.evaluate(_REACHED)
            reached.update(keys)
            assert not [line for line in words.splitlines() if CONFIG_TALK.search(line)]
        path = root / "docs" / "schema" / f"{job['product']}.json"
        schema = json.loads(path.read_text(encoding="utf-8"))
        assert declared(schema, schema) - reached == set(), job["name"]
