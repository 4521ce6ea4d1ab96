"""The right-hand side by itself, in Chromium, with the real server behind it."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.slow

START = """async () => {
  const { Preview } = await import("/static/preview.js");
  const element = document.createElement("section");
  document.body.replaceChildren(element);
  window.told = { problems: [], results: [] };
  window.preview = new Preview(element, {
    onProblems: (problems) => (told.problems = problems),
    onResult: (data) => told.results.push(data),
    onFile: async (file, name) => {
      const api = await import("/static/api.js");
      preview.show({ ...window.shown, beside: [await api.upload(file, name)] });
    },
  });
}"""
COLOURS = {"Red": (255, 0, 0), "Green": (0, 255, 0), "Blue": (0, 0, 255)}
WHEEL = {
    "diameter": "12 in",
    "order": "fixed",
    "sectors": [
        {"label": label, "colour": f"rgb{colour}", "weight": weight}
        for (label, colour), weight in zip(COLOURS.items(), (1, 1, 2), strict=True)
    ],
}
ENDLESS = ("roll", {"count": 10_000_000, "jobs": 1})


@pytest.fixture(scope="module")
def tab(browser, app):
    context = browser.new_context(viewport={"width": 640, "height": 700}, reduced_motion="reduce")
    context.add_init_script(path=Path(__file__).parent / "page" / "old-safari.js")
    page = context.new_page()
    page.set_default_timeout(200_000)
    yield page
    context.close()


@pytest.fixture
def page(tab, app):
    """Fails the test on any script error, or anything that the page's policy had to block."""
    errors = []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda message: "Content Security" in message.text and errors.append(message),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 640, "height": 700})
    tab.goto(app)
    tab.wait_for_selector("#jobs a")
    tab.evaluate(START)
    yield tab
    tab.evaluate("preview.stop()")
    tab.unroute_all(behavior="ignoreErrors")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []


def show(page, product, config, state="ready"):
    page.evaluate(
        "design => preview.show(window.shown = design)", {"product": product, "config": config}
    )
    if state != "working":
        page.wait_for_selector(".preview:not([data-state=working])")
    assert page.get_attribute(".preview", "data-state") == state, page.evaluate("told.problems")


def odds(page):
    return [row.split("\n") for row in page.locator(".chances li").all_inner_texts()]


def seen(page, selector="canvas"):
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    shot = Image.open(io.BytesIO(page.locator(selector).screenshot(caret="initial")))
    return np.asarray(shot.convert("RGB"), dtype=int)[8:-8, 64:-64]  # no focus ring, and no zoom


def differ(one, other):
    return (np.abs(one - other).max(axis=2) > 40).mean() > 0.02


def colour_under_the_pointer(pixels):
    """The first of the sectors' colours on the way down the middle."""
    middle = pixels[:, pixels.shape[1] // 2]
    near = (label for pixel in middle for label, c in COLOURS.items() if abs(pixel - c).max() < 35)
    return next(near)


def test_a_wheel_shows_its_odds_and_sheets_and_can_be_had(page):
    show(page, "wheel", WHEEL | {"bed": "500 x 400 mm"})
    assert odds(page) == [
        ["Red", "25.0%", "1/4"],
        ["Green", "25.0%", "1/4"],
        ["Blue", "50.0%", "1/2"],
    ]
    [report] = page.evaluate("told.results")
    beds = page.locator(".beds svg")
    assert beds.count() == len(report["sheets"])
    assert beds.last.get_attribute("viewBox") == "0 0 500 400"
    assert page.get_by_text(f"{beds.count()} sheets to cut", exact=True).is_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all files").click()
    with zipfile.ZipFile(download.value.path()) as files:
        assert json.loads(files.read("report.json")) == report


def test_the_object_turns_by_keys_and_by_mouse_and_explodes(page):
    show(page, "plates", {})
    at_first = seen(page)
    page.locator("canvas").press("ArrowLeft")
    assert differ(seen(page), at_first)
    page.keyboard.press("Home")
    assert not differ(seen(page), at_first)
    page.locator("canvas").hover()
    page.mouse.down()
    page.mouse.move(420, 300)
    page.mouse.up()
    assert differ(seen(page), at_first)
    page.get_by_role("button", name="Reset the view").click()
    page.get_by_label("Explode").press("End")
    assert differ(seen(page), at_first)


def test_a_spin_stops_with_its_result_under_the_pointer(page):
    show(page, "wheel", WHEEL)
    page.locator("canvas").focus()
    for _ in range(3):  # to face it
        page.keyboard.press("ArrowRight")
    for view, selector in (("3D", "canvas"), ("Picture", ".picture")):
        page.get_by_role("button", name=view).click()
        for draw, label in ((0.2, "Red"), (0.3, "Green"), (0.55, "Blue")):
            page.evaluate("(draw) => { Math.random = () => draw; }", draw)
            page.get_by_role("button", name="Turn it").click()
            assert page.locator(".landed:not(:empty)").inner_text() == label
            assert colour_under_the_pointer(seen(page, selector)) == label, view


def test_without_webgl_the_picture_is_shown(page):
    page.evaluate("() => { HTMLCanvasElement.prototype.getContext = () => null; }")
    show(page, "board", {})
    assert page.locator(".picture svg").is_visible() and page.locator("canvas").is_hidden()


def test_a_wrong_value_keeps_the_last_preview_but_not_its_downloads(page):
    show(page, "board", {"chance": "60%"})
    before = odds(page)
    show(page, "board", {"chance": "60%", "squares": "lots"}, "problems")
    assert [problem["key"] for problem in page.evaluate("told.problems")] == ["squares"]
    assert odds(page) == before and page.locator("canvas").is_visible()
    assert page.get_by_role("link", name="Download all files").get_attribute("href") is None
    assert page.evaluate("document.querySelector('.files').closest('[inert]') !== null")
    asked = []
    page.route("**/api/make", lambda route: (asked.append(route), route.continue_()))
    show(page, "board", {"chance": "60%"})
    assert (page.evaluate("told.problems"), asked) == ([], [])


def test_a_late_answer_never_replaces_a_newer_one(page):
    """The first answer is held back, and deaf to being called off."""
    page.evaluate("""() => {
      const real = fetch;
      const released = new Promise((done) => (window.release = done));
      window.fetch = (path, options) => {
        window.fetch = real;
        window.late = real(path, { ...options, signal: null }).then((answer) => answer.text());
        return released.then(async () => new Response(await late));
      };
    }""")
    show(page, "board", {"chance": "10%"}, "working")
    show(page, "board", {"chance": "50%"})
    assert "result" in page.evaluate("late")
    page.evaluate("() => { release(); return new Promise((done) => setTimeout(done, 300)); }")
    assert [row[1] for row in odds(page)] == ["50.0%", "50.0%"]
    assert len(page.evaluate("told.results")) == 1


def test_long_work_shows_progress_can_be_cancelled_and_then_waits_for_a_lull(page):
    pauses = []

    def note(route):
        pauses.append(route.request.post_data_json["pauses"])
        route.continue_()

    page.route("**/api/make", note)
    show(page, *ENDLESS, "working")
    page.wait_for_function("() => document.querySelector('progress').value > 0")
    page.get_by_role("button", name="Cancel").click()
    assert page.get_by_role("status").first.inner_text() == "Cancelled."
    with page.expect_response("**/api/make"):
        page.get_by_role("button", name="Try again").click()
    assert pauses[1][1] > pauses[0][1] > 0
    show(page, "board", {})


def test_a_server_that_has_gone_is_named(page):
    page.route("**/api/make", lambda route: route.abort())
    show(page, "board", {}, "failed")
    assert "not running" in page.get_by_role("alert").inner_text()
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_selector("[data-state=ready]")


def test_a_file_that_another_names_is_asked_for(page, caller):
    wheel = caller.upload("wheel.yaml", b"names: 4b.txt\n")
    tally = caller.upload("spins.txt", b"Ada\nBen\n" * 20)
    show(page, "check", {"tally": tally, "wheel": wheel}, "problems")
    given = {"name": "4b.txt", "mimeType": "text/plain", "buffer": b"Ada\nBen\n"}
    page.get_by_label("4b.txt").set_input_files(given)
    page.wait_for_selector("[data-state=ready]")
    assert [row[0] for row in odds(page)] == ["Ada", "Ben"]


def test_labels_stay_text_and_nothing_overflows_a_phone(page):
    labels = ["<img src=x>", "</text><b>", "W" * 40]
    page.set_viewport_size({"width": 390, "height": 800})
    show(page, "dice", {"dice": {label: [n, 5, 9 - n] for n, label in enumerate(labels, 1)}})
    assert page.locator(".preview img, .picture b").count() == 0
    assert all(label in page.locator(".odds").inner_text() for label in labels)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
