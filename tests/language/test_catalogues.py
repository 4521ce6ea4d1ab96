"""The catalogues are complete and current, and the checks that say so can fail."""

import gettext
import subprocess

import pytest
from babel.messages import Message

from fab.core.language import INDEX, LOCALE, catalogue, languages, use_language
from translations.check import find_fault, find_faults
from translations.extract import extract_texts
from translations.update import (
    catalog_bytes,
    index_bytes,
    new_catalog,
    read_catalogs,
    update_catalog,
)

TRANSLATED = [code for code in languages() if code != "en"]


@pytest.fixture(scope="module")
def template():
    return extract_texts()


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_and_current(code, template):
    catalog = read_catalogs()[code]
    update_catalog(catalog, template)
    assert list(find_faults(catalog)) == []
    is_current = catalog_bytes(catalog) == (LOCALE / f"{code}.po").read_bytes()
    assert is_current, "run make locale"


@pytest.mark.slow
def test_the_index_is_current():
    assert index_bytes(read_catalogs()) == INDEX.read_bytes(), "run make locale"


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_gnu_gettext_reads_the_same_words(code, need, tmp_path):
    compiled = tmp_path / "fab.mo"
    command = [need.program("msgfmt"), "--check", "-o", compiled, LOCALE / f"{code}.po"]
    subprocess.run(command, check=True)
    with compiled.open("rb") as file, use_language(code):
        theirs, ours = gettext.GNUTranslations(file), catalogue()
    assert len(ours.forms) > 1000
    for key, forms in ours.forms.items():
        if len(forms) == 1:
            assert theirs.gettext(key) == forms[0]
        else:
            for count in (0, 1, 2, 101):
                assert theirs.ngettext(key, "", count) == ours.translate_plural(key, "", count)


@pytest.mark.parametrize(
    ("english", "translation", "file", "fault"),
    [
        ("{a:mm} of {b}", "{b}: {a:mm}", "a.py", None),
        ("5%% of %(a)s", "5 %% von %(a)s", "a.html", None),
        (("a sheet", "{count} sheets"), ("{count} feuille", "{count} feuilles"), "a.py", None),
        ("Cut", "", "a.py", "not translated"),
        ("{a:mm} wide", "{a} breit", "a.py", "placeholders"),
        ("{a} wide", "breit", "a.py", "placeholders"),
        ("%(a)s wide", "%(b)s breit", "a.html", "placeholders"),
        (("a sheet", "{count} sheets"), ("eine Platte", "Platten"), "a.py", "placeholders"),
        ("Set `bed`", "Setze `Bett`", "a.py", "must keep"),
        ("<b>Cut</b>", "<b>Schneiden", "a.html", "must keep"),
        ("5%%", "5 %", "a.html", "markup"),
        ("the Cut layer", 'Ebene "Cut"', "a.html", "markup"),
        ("Spin", "<Dreh & mal", "a.js", "markup"),
        ("{a} wide", "{a} breit}", "a.py", "markup"),
    ],
)
def test_a_wrong_translation_is_found(english, translation, file, fault):
    found = find_fault(Message(english, translation, [(file, 0)]))
    assert found is None if fault is None else fault in found


def test_a_changed_text_keeps_its_translation_but_fails_the_check():
    catalog, template = new_catalog("it"), new_catalog("it")
    catalog.add("Glue the long rail.", "Incolla la traversa lunga.")
    catalog.add("Paint", "Dipingi")
    template.add("Glue the long rails.")
    update_catalog(catalog, template)
    assert [message.string for message in catalog if message.id] == ["Incolla la traversa lunga."]
    assert "fuzzy" in next(find_faults(catalog))
    assert b"Dipingi" not in catalog_bytes(catalog)
