"""The key `language` changes fab's words and the marks in its numbers, and nothing else."""

import os
import subprocess
import sys
from fractions import Fraction

import pytest

import fab as library
from fab.core.language import current_language, languages, use_language
from fab.core.wording import fill
from fab.inputs.class_lists.reader import read_names
from fab.products.examples import translate_example
from made_up_language import english_in

TRANSLATED = [code for code in languages() if code != "en"]


@pytest.mark.parametrize(
    ("code", "filled"),
    [
        ("en", "12,345.5 | 42.3% | 457.2 mm | 3/8 | 1.5 | a, b and c | 0.5 or 2"),
        ("de", "12.345,5 | 42,3\xa0% | 457,2 mm | 3/8 | 1.5 | a, b und c | 0,5 oder 2"),
        ("es", "12.345,5 | 42,3\xa0% | 457,2 mm | 3/8 | 1.5 | a, b y c | 0,5 o 2"),
        ("fr", "12\u202f345,5 | 42,3\xa0% | 457,2 mm | 3/8 | 1.5 | a, b et c | 0,5 ou 2"),
    ],
)
def test_numbers_and_lists_follow_the_language_and_users_text_does_not(code, filled):
    text = "{a:,} | {b:.1%} | {c:mm} | {d} | {e} | {f:and} | {g:number or}"
    values = {"a": 12345.5, "b": 0.423, "c": 457.2, "d": Fraction(3, 8), "e": "1.5"}
    with use_language(code):
        assert fill(text, values | {"f": "abc", "g": [0.5, 2]}) == filled


@pytest.mark.parametrize("typed", ["de", "DE", "de-AT", "de_DE.UTF-8", "Deutsch"])
def test_a_language_is_named_in_the_usual_ways(typed):
    result = library.build("board", {"language": typed})
    assert result.data["settings"]["language"] == "de"
    assert '<html lang="de">' in result.files["report.html"].decode()


def test_an_unknown_language_is_refused_with_the_list(fab):
    problem = fab("board", "--language", "it").refused("unknown-choice")
    assert problem.values["choices"] == list(languages())


def test_an_error_keeps_its_language_and_the_caller_keeps_english():
    with pytest.raises(library.InputError) as raised:
        library.build("board", {"language": "de", "sqares": 9})
    assert "Meinten Sie" in str(raised.value)
    assert current_language() == "en"


@pytest.mark.slow
def test_english_needs_no_babel_and_ignores_the_systems_language(tmp_path):
    script = (
        "import sys; from fab.cli.main import execute; "
        "assert execute(['wheel', '--out', '.']) == 0; assert 'babel' not in sys.modules"
    )
    german = os.environ | dict.fromkeys(["LANG", "LANGUAGE", "LC_ALL"], "de_DE.UTF-8")
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=german, check=True)
    for name, content in library.build("wheel").files.items():
        assert (tmp_path / name).read_bytes() == content, name


def test_asking_for_english_changes_no_byte():
    assert library.build("board", {"language": "en"}).files == library.build("board").files


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_the_built_in_wheel_has_its_own_labels_and_the_same_odds(built, code):
    english, other = built("wheel").report, built("wheel", "--language", code).report
    assert set(other) == set(english)
    assert not set(other["odds"]["prizes"]) & set(english["odds"]["prizes"])
    assert list(other["odds"]["prizes"].values()) == list(english["odds"]["prizes"].values())
    assert other["odds"]["spins"] == english["odds"]["spins"]


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_the_example_class_has_headings_that_fab_knows(root, code):
    english = read_names(path := root / "configs" / "class-list.csv")
    with use_language(code):
        translated = translate_example({"names": path})["names"]
    assert b"weight" not in translated.content
    assert (read_names(translated).entries, english.warnings) == (english.entries, ())


def test_a_users_config_is_not_translated_even_where_it_has_fabs_words(built, root):
    report = built("wheel", root / "configs" / "wheel.yaml", "--language", "de").report
    assert report["odds"] == built("wheel").report["odds"]


@pytest.mark.slow
@pytest.mark.parametrize("product", ["wheel", "plates", "dice", "coupon"])
def test_a_build_leaves_no_words_behind_for_the_next(product):
    first = library.build(product)
    library.build(product, {"language": "fr"} | first.data["settings"])
    assert library.build(product).files == first.files


def test_english_is_found_among_made_up_words():
    texts = ["шин 0,5 mm 1.500", "шин and", "шин 0.5", "шин 5%", "шин `bed` sheet-01.svg", "Ada"]
    assert english_in(texts, allowed="Ada") == ["and: шин and", "0.5: шин 0.5", "5%: шин 5%"]
