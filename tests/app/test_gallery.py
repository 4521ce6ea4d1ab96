"""The products' jobs against their specs."""

import pytest

from fab.app import gallery
from fab.app.keys import key_tree, walk_keys
from fab.core.language import use_language
from fab.products import PRODUCTS

pytestmark = pytest.mark.slow


def test_there_are_nine_cards_with_pictures_and_no_product_is_left_out():
    jobs = gallery.describe_jobs()
    assert len([job for job in jobs if job["shown"] == "card"]) == 9
    assert all(path.is_file() for path in gallery.job_files().values())
    assert {job["product"] for job in jobs} == set(PRODUCTS)
    assert len({job["name"] for job in jobs}) == len(jobs)


def test_jobs_of_one_title_are_tabs_with_the_card_first():
    tabs = {job["name"]: [name for name, _ in job["tabs"]] for job in gallery.describe_jobs()}
    assert tabs["fair-shape"] == tabs["fair-rolls"] == ["fair-rolls", "fair-shape"]
    assert tabs["prize-wheel"] == []


def test_a_product_that_declares_no_jobs_gets_a_plain_one(monkeypatch):
    monkeypatch.setattr(gallery, "find_spec", lambda module: None)
    [job] = gallery.jobs_of.__wrapped__("board")
    assert (job.name, job.shown) == ("board", "line") and "squares" in job.sections[0].keys


def test_a_job_names_only_keys_that_its_product_has():
    for product, job in gallery.all_jobs():
        parts = [part for section in job.sections for part in (section, *section.alternatives)]
        named = {key for part in parts for key in (*part.keys, *part.more)}
        named |= {*job.labels, *job.help, *job.editors, *job.opens, *job.example}
        named |= {
            key for old in job.old_meanings for key in (*old.settings, *old.when, *old.unless)
        }
        named |= {key for section in job.sections for group in section.unless for key in group}
        named |= set(job.awaits[0] if job.awaits else ())
        assert named - dict(walk_keys(key_tree(product))).keys() == set(), job.name


@pytest.mark.parametrize(("code", "diameter"), [("en", "18 in"), ("de", "450 mm")])
def test_outside_english_a_new_wheel_is_metric(code, diameter):
    with use_language(code):
        examples = {job["name"]: job["example"] for job in gallery.describe_jobs()}
    assert examples["prize-wheel"]["diameter"] == examples["new-face"]["diameter"] == diameter
