"""The app in other languages: the switch, the language of the files, and no English left."""

import json
import re
from pathlib import Path

import pytest

from fab.app.gallery import describe_jobs
from fab.app.keys import key_tree
from fab.core.language import languages, use_language
from fab.core.wording import _, pgettext
from made_up_language import english_in, make_up

pytestmark = pytest.mark.slow

_AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
# All that the page shows or says, even where it is hidden for now.
_TEXTS = """() => {
  for (const fold of document.querySelectorAll("#form details")) fold.open = true;
  document.querySelector(".more[aria-expanded=false]")?.click();
  const own = "body *:not(script, style, code, noscript, textarea, .class-list tbody *, .link *)";
  const named = ["aria-label", "alt", "title", "placeholder", "data-waiting"];
  return [document.title, ...[...document.querySelectorAll(own)].flatMap((e) => [
    ...[...e.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...named.map((name) => e.getAttribute(name) ?? ""),
  ])];
}"""
# What spills out of its box, or over its neighbour's.
_SPILLS = """() => [...document.querySelectorAll(
    "#bar, #bar > *, button, .button, .segments span, .tabs, .label, .caption, .actions, h1, h2"
    + ", .segments")]
  .filter((e) => e.checkVisibility() && e.scrollWidth > e.clientWidth + 1)
  .map((e) => e.outerHTML.slice(0, 120))"""
_LASERS = key_tree("board")["keys"]["machine"]["keys"]["like"]["x-names"]
_NAMES = " ".join(name for word, name in _LASERS.items() if word and name[0] != "l")
_ALLOWED = (
    f"{_NAMES} {' '.join(languages().values())} kB LBRN Letter Ada Ben Cara Leo Mia Amira Chloé "
    "Dev Ewa Femi Gus mac roman none"  # the last three are values to type
)


def said(code, text, context=None, **values):
    with use_language(code):
        return pgettext(context, text, **values) if context else _(text, **values)


def switch(user, code):
    user.page.locator("#language select").select_option(code)
    user.expect(user.page.locator("html")).to_have_attribute("lang", code)


def report_of(user):
    user.settled()
    address = user.page.locator(".files a", has_text="report.json").get_attribute("href")
    return user.page.evaluate("address => fetch(address).then((got) => got.json())", address)


def test_the_switch_keeps_the_design_and_its_undo_and_is_remembered(typist):
    typist.visit("chore-wheel")
    typist.fill("Label of name 1", "Zoë")
    typist.pick("From a class list")
    switch(typist, "de")
    typist.expect(typist.page.locator("#language select")).to_be_focused()
    chosen = typist.page.get_by_role("radio", name=said("de", "From a class list"))
    typist.expect(chosen).to_be_checked()
    typist.press(said("de", "Undo"))
    typist.expect(typist.form.locator("textarea").first).to_have_value("Zoë")
    other = typist.other_tab()
    other.page.goto(other.address)
    other.page.get_by_role("heading", name=said("de", "What will you make?")).wait_for()


def test_the_switch_waits_while_the_browser_cannot_keep_the_design(typist):
    typist.visit("board")
    typist.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    typist.form.locator("[data-key=squares] input").fill("7")
    typist.page.locator("#language select").select_option("fr")
    typist.expect(typist.page.locator("#notice")).to_contain_text("no room")
    typist.expect(typist.page.locator("#language select")).to_have_value("en")


def test_files_follow_the_app_unless_asked_and_an_opened_design_keeps_its_own(user, tmp_path):
    user.visit("board")
    english = user.save(tmp_path)
    user.field("Language of the files").select_option(label="Français")
    assert report_of(user)["settings"]["language"] == "fr"
    page = user.manual()
    user.expect(page.frame_locator("iframe").locator("html")).to_have_attribute("lang", "fr")
    user.field("Language of the files").select_option(label="As the app (English)")

    switch(user, "es")
    assert report_of(user)["settings"]["language"] == "es"
    with user.page.expect_download() as download:
        user.press(said("es", "Save settings"))
    download.value.save_as(spanish := tmp_path / "spanish.yaml")
    assert "language: es" in spanish.read_text(encoding="utf-8")

    for file, code in ((english, "en"), (spanish, "")):
        user.page.locator("#open").set_input_files(file)
        user.expect(user.page.locator("#notice")).to_contain_text(file.name)
        user.expect(user.form.locator("[data-key=language] select")).to_have_value(code)
        assert ("(English)" in user.page.inner_text("#notice")) == bool(code)


def test_the_viewer_makes_its_page_again_in_the_new_language(user):
    user.visit("board")
    page = user.manual()
    page.locator("#language select").select_option("de")
    user.expect(page.frame_locator("iframe").locator("html")).to_have_attribute("lang", "de")


def test_lengths_have_a_decimal_comma_unless_it_could_be_misread(foreigner):
    user = foreigner("de-AT")
    user.visit("board")
    box = user.form.locator("[data-key='material.thickness'] input")
    for typed, shown in {"2.75": "2,75 mm", "2,9": "2,9 mm", "3.175": "3.175 mm"}.items():
        box.fill(typed)
        user.page.reload()
        user.expect(box).to_have_value(shown)


def test_taps_outlast_a_change_of_language(foreigner):
    user = foreigner("fr")
    user.visit("fair-rolls")
    user.press(said("fr", "Clear these, and tap them in"))
    user.form.locator(".taps button").nth(2).click()
    box = user.form.locator("textarea.typed")
    user.expect(box).to_have_value(f"{said('fr', 'Result', 'heading of a tally')}\n3\n")
    switch(user, "en")
    user.form.locator(".taps button").nth(4).click()
    user.expect(box).to_have_value("Result\n3\n5\n")


def test_a_wheel_of_mine_is_tested_under_the_labels_that_it_was_cut_with(foreigner, tmp_path):
    user = foreigner("es")
    user.visit("fair-rolls")
    prizes = [{"label": label, "stock": 3} for label in ("Oso", "Lápiz")]
    design = {"language": "es", "game": {"players": 60}, "sectors": prizes}
    (tmp_path / "feria.yaml").write_text(json.dumps(design))
    user.page.locator("#open").set_input_files(tmp_path / "feria.yaml")
    user.arrive("prize-wheel")
    user.visit("fair-rolls")
    user.pick(said("es", "A wheel"))
    user.form.locator(".designs button").click()
    user.press(said("es", "Clear these, and tap them in"))
    user.expect(user.form.locator(".taps")).to_contain_text("Sin suerte")


def test_a_spanish_list_from_excel_takes_one_click(foreigner):
    user = foreigner("es", building=True)
    user.visit("class-picker")
    user.field(said("es", "Card spinner")).check()
    text = "Nº;Apellidos;Nombre\r\n1;Núñez;Íñigo\r\n2;Muñoz;Begoña\r\n3;Peña;Hugo\r\n"
    file = {"name": "clase.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    user.field(said("es", "Choose another list")).set_input_files(file)
    user.form.get_by_role("button", name="Begoña").click()
    user.expect(user.form.locator(".sectors textarea").first).to_have_value("Íñigo Núñez")


def each_job(user):
    """Open each job, and give its name once its form is whole."""
    late = {"class-picker": ".class-list table", "measure-stock": ".readings input"}
    for job in describe_jobs():
        user.visit(job["name"])
        user.form.locator(late.get(job["name"], "h1")).first.wait_for()
        yield job["name"]


@pytest.mark.parametrize("code", list(languages())[1:])
def test_every_screen_fits_a_small_phone(foreigner, code):
    user = foreigner(code, width=360)

    def faults():
        return user.page.evaluate(_AUDIT) + user.page.evaluate(_SPILLS)

    user.visit("chore-wheel")
    user.form.locator("textarea").first.fill("Zoë")
    for name in each_job(user):
        assert faults() == [], name
    for width in (680, 970, 1160):  # where the bar gains more words
        user.page.set_viewport_size({"width": width, "height": 800})
        assert user.page.evaluate(_SPILLS) == [], width
    user.page.set_viewport_size({"width": 360, "height": 800})
    for address, last in (("#/", "#mine li"), ("#/share", "#sharing h1")):
        user.page.goto(user.address + address)
        user.page.locator(last).first.wait_for()
        assert faults() == [], address


@pytest.fixture(scope="module")
def made_up_app(served, made_up_folder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAB_LOCALE_FOLDER", str(made_up_folder))
        patch.setenv("FAB_STATE_FOLDER", str(tmp_path_factory.mktemp("state")))
        options = ("--port", "0", "--host", "127.0.0.1")
        with served(tmp_path_factory.mktemp("made-up"), *options) as (_process, address):
            patch.undo()
            yield address


def english_on(page, allowed=""):
    texts = page.evaluate(_TEXTS)
    # The figures in a key's help are the translator's to write.
    helps = " ".join(page.locator(".help").all_text_contents())
    figures = " ".join(re.findall(r"[\d.%]+", helps))
    return english_in(texts, f"{_ALLOWED} {allowed} {figures}")


def test_no_english_is_left_in_the_gallery_or_any_form(foreigner, made_up_app):
    user = foreigner("de", address=made_up_app)
    user.page.goto(user.address)
    user.page.locator("#jobs li").first.wait_for()
    left = english_on(user.page)
    for _name in each_job(user):
        left += english_on(user.page)
        ways = user.form.locator(".alternatives > .segments input")
        for position in range(ways.count()):
            ways.nth(position).check()
            left += english_on(user.page)
    assert not left, "\n".join(dict.fromkeys(left))


def test_no_english_is_left_in_the_preview_the_dialogs_an_error_or_sharing(foreigner, made_up_app):
    user = foreigner("de", address=made_up_app, building=True)
    page = user.page

    left = []

    def press(english):
        user.press(make_up(english))
        left.extend(english_on(page))

    user.visit("chore-wheel")
    user.settled()
    left += english_on(page)
    viewer = user.manual(make_up("Manual"))
    assert english_in(viewer.locator("#viewer").all_inner_texts(), _ALLOWED) == []
    viewer.close()

    user.form.locator("[data-key=diameter] input").fill("3,5")
    user.form.locator("[data-fault]").wait_for()
    left += english_on(page)
    press("Undo")
    for dialog in ("Paste a list", "Delete", "Forget names and files", "Quit"):
        press(dialog)
        page.keyboard.press("Escape")
    page.locator("#open").set_input_files({"name": "1.json", "mimeType": "", "buffer": b"{}"})
    page.locator("#notice .bad").wait_for()
    left += english_on(page)
    material = json.dumps({"material": {"thickness": "2.9", "kerf": "0.15"}}).encode()
    page.locator("#open").set_input_files({"name": "2.yaml", "mimeType": "", "buffer": material})
    user.form.locator(".offers button").wait_for()
    left += english_on(page)

    page.locator("#home").click()
    page.locator("#mine button").first.click()
    left += english_on(page)
    page.keyboard.press("Escape")
    page.locator("#share").click()
    press("New link")
    page.keyboard.press("Escape")
    user.press(make_up("Start sharing"))
    page.locator("#sharing .link").wait_for()
    press("Copy link")
    press("Stop sharing")
    assert not left, "\n".join(dict.fromkeys(left))
