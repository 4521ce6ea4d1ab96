"""The gallery's jobs against the products' specs."""

import pytest

from fab.app.gallery import jobs
from fab.app.open_design import schema
from fab.app.routes import STATIC
from fab.products import PRODUCTS

pytestmark = pytest.mark.slow


def has_key(product, dotted):
    node = whole = schema(product)
    for step in dotted.split("."):
        node = node.get("anyOf", [node])[0]
        node = whole["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        node = node.get("properties", {}).get(step)
        if node is None:
            return False
    return True


def test_there_are_nine_cards_with_pictures_and_no_product_is_left_out():
    cards = {job["name"] for job in jobs() if job["shown"] == "card"}
    assert len(cards) == 9
    assert cards == {path.stem for path in (STATIC / "pictures").iterdir()}
    assert {job["product"] for job in jobs()} == set(PRODUCTS)


def test_a_job_names_only_keys_that_its_product_has():
    for job in jobs():
        parts = [part for section in job["sections"] for part in (section, *section["ways"])]
        named = [key for part in parts for key in (*part["keys"], *part["more"])]
        named += [*job["labels"], *job["help"], *job["opens"], *job["example"]]
        assert [key for key in named if not has_key(job["product"], key)] == [], job["name"]
