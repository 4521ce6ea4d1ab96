"""Each request's language, that of the files, and that the two never mix."""

import pytest

from fab.app import gallery, messages, tasks
from fab.app.keys import key_tree, walk_keys
from fab.app.routes.requests import find_style
from fab.core.language import languages, use_language
from fab.core.problem import Message
from fab.core.wording import Remedy, _
from made_up_language import english_in

pytestmark = pytest.mark.slow

EXAMPLE = Message("example", "{remedy}")


def speaking(caller, code):
    caller.http.headers["X-Fab-Language"] = code
    return caller


def said(code, text):
    with use_language(code):
        return _(text)


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"Accept-Language": "de-CH,de;q=0.9,en;q=0.8"}, "de"),
        ({"Accept-Language": "it, en;q=0.5, FR-ca ; q=0.7"}, "fr"),
        ({"Accept-Language": "es;q=0, ja, *;q=0.1"}, "en"),
        ({"Accept-Language": ",;q=,fr;q=x,es-419"}, "es"),
        ({"Accept-Language": "de", "Cookie": "fab-language=en"}, "en"),
        ({"Accept-Language": "de", "Cookie": "fab-language=xx"}, "de"),
        ({"Cookie": "fab-language=de", "X-Fab-Language": "fr"}, "fr"),
    ],
)
def test_a_page_is_in_the_language_that_was_chosen_or_else_the_browsers(caller, headers, code):
    for address in ("", "manual"):
        page = caller.http.get(address, headers=headers).text
        assert f'<html lang="{code}">' in page
        assert ('class="catalogue"' in page) == (code != "en")
        assert all(f">{name}</option>" in page for name in languages().values())


def test_a_visitors_choice_is_their_own_and_holds_for_a_wrong_link(new_caller, link):
    one, other = new_caller(link), new_caller(link)
    assert one.http.post("api/language", json={"language": "xx"}).status_code == 400
    one.http.post("api/language", json={"language": "es"}).raise_for_status()
    assert '<html lang="es">' in one.http.get("").text
    assert '<html lang="en">' in other.http.get("").text
    refusal = one.http.get(f"{link.removesuffix('/')}x/").text
    assert refusal == said("es", messages.WRONG_LINK.text) != messages.WRONG_LINK.text


def test_visitors_who_make_one_design_each_get_their_own_language(new_caller, link):
    for code in ("de", "en", "fr"):
        page = speaking(new_caller(link), code).files("board", {})["report.html"]
        assert f'<html lang="{code}"'.encode() in page


def test_a_design_in_one_language_is_another_in_each_language_of_the_app():
    def fingerprint(code):
        with use_language(code):
            return tasks.Design("board", {"language": "fr"}, find_style("board", None)).fingerprint

    assert len(set(map(fingerprint, languages()))) == len(languages())


def test_a_saved_design_gives_the_command_the_same_bytes(new_caller, app, fab):
    caller = speaking(new_caller(app), "de")
    saved = caller.http.post("api/save", json={"product": "board", "config": {}}).content
    run = fab("board", config=saved.decode())
    assert {file.name: file.read_bytes() for file in run.folder.iterdir()} == caller.files(
        "board", {}
    )
    assert caller.open({"board.yaml": saved})["language"] == "de"
    assert caller.open({"board.yaml": b"squares: 7"})["language"] == "en"


def test_messages_follow_the_app_while_the_files_follow_the_design(caller):
    config = {"diameter": "12 in", "sectors": ["Tea", "Jam"], "material": {"kerf": "0.008"}}
    english, french = (caller.make("wheel", config | {"language": code}) for code in ("en", "fr"))
    assert french["result"]["warnings"] == english["result"]["warnings"] != []
    assert french["preview"]["links"][0]["title"] == english["preview"]["links"][0]["title"]
    assert french["progress"]["task"] == "Making the files"
    assert french["result"]["data"]["warnings"] != english["result"]["data"]["warnings"]
    page = caller.http.get(f"api/pages/{french['result']['build']}/report.html").text
    assert "«\u00a0Kerf\u00a0: 0,008 in\u00a0»" in page
    for mistake in ({"diameter": "x"}, {"diameter": "18 in", "card": "yes"}):
        english, french = (caller.make("wheel", mistake | {"language": c}) for c in ("en", "fr"))
        assert french["problems"] == english["problems"]


def test_a_page_in_another_language_names_the_fields_as_the_form_does():
    style = find_style("wheel", None)
    with use_language("de"):
        assert style.code("mount: flat") == "„Mount: Flat“"


@pytest.mark.parametrize(("value", "shown"), [("0.125 in", "0,125 in"), ("3.175 mm", "3.175 mm")])
def test_a_remedy_shows_a_decimal_comma_unless_it_could_be_misread_and_sets_none(value, shown):
    with use_language("de"):
        problem = EXAMPLE(remedy=Remedy("", value)).at(key="material.thickness")
        [remedy] = find_style("board", None).describe(problem)["remedies"]
    assert shown in remedy["text"] and remedy["settings"][0]["value"] == value


def test_every_choice_has_a_name_that_can_be_translated(made_up):
    for product, job in gallery.all_jobs():
        with use_language("de"):
            keys = dict(walk_keys(find_style(product, job.name).form_keys()))
        for dotted, key in walk_keys(key_tree(product)):
            if "enum" in (choice := key.get("item", key)) and "x-names" not in choice:
                names = keys[dotted].get("item", keys[dotted])["x-names"].values()
                assert english_in(names, "LBRN Letter") == [], dotted


def test_the_gallery_is_described_anew_in_each_language(caller):
    def example(code):
        jobs = caller.http.get("api/gallery", headers={"X-Fab-Language": code}).json()
        return jobs[0]["title"], jobs[0]["example"]["title"]

    english = example("en")
    assert set(example("de")).isdisjoint(english) and example("en") == english


def test_a_picture_with_words_is_in_the_requests_language(caller):
    def pictures(job):
        address = f"static/pictures/{job}.webp"
        answers = (caller.http.get(address, headers={"Accept-Language": c}) for c in languages())
        return {answer.raise_for_status().content for answer in answers}

    assert (len(pictures("prize-wheel")), len(pictures("any-die"))) == (len(languages()), 1)
