"""Every screen on a phone, by keyboard, and for weak eyes."""

from pathlib import Path

import pytest

from fab.app.gallery import describe_jobs

pytestmark = pytest.mark.slow

_AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
_CONTROLS = {
    "textbox",
    "combobox",
    "checkbox",
    "radio",
    "button",
    "link",
    "ColorWell",
    "radiogroup",
}


def faults(user):
    found = user.page.evaluate(_AUDIT)
    session = user.page.context.new_cdp_session(user.page)
    nodes = session.send("Accessibility.getFullAXTree")["nodes"]
    session.detach()
    controls = [node for node in nodes if node.get("role", {}).get("value") in _CONTROLS]
    assert controls
    for node in controls:
        sources = [s for s in node["name"].get("sources", []) if s.get("value", {}).get("value")]
        if not sources or sources[0]["type"] == "placeholder":
            found.append(f"a {node['role']['value']} has no label")
    return found


def test_every_screen_fits_a_phone_and_is_labelled_and_legible(visitor):
    user = visitor(building=False, width=390)
    user.page.goto(user.address)
    user.page.get_by_role("link", name="Prize wheel").wait_for()
    assert faults(user) == []
    for job in describe_jobs():
        user.visit(job["name"])
        late = {"class-picker": "24 names", "measure-stock": "Length of the row"}
        user.expect(user.form).to_contain_text(late.get(job["name"], job["title"]))
        assert faults(user) == [], job["name"]


def test_a_long_label_a_fault_and_a_dialog_fit_a_phone(visitor):
    user = visitor(width=390)
    user.visit("prize-wheel")
    user.fill("Label of sector 1", "W" * 130)
    assert user.code("Label of sector 1") == "label-too-long"
    user.field("Thickness").focus()
    user.press("Show what needs mending")
    user.expect(user.field("Label of sector 1")).to_be_focused()
    assert faults(user) == []
    user.paste("Label of sector 2", "W" * 130 + "\t1\nb\t2")
    assert faults(user) == []


def test_the_audit_finds_what_it_looks_for(typist):
    typist.visit("board")
    typist.form.evaluate(
        """form => {
          form.insertAdjacentHTML("beforeend", "<input placeholder=x><p id=pale>pale</p>");
          Object.assign(pale.style, { color: "#999", width: "2000px" });
        }"""
    )
    kinds = {fault.partition(":")[0] for fault in faults(typist)}
    assert kinds >= {"faint", "off the screen", "the page is too wide", "a textbox has no label"}


def test_tab_reaches_every_control_and_shows_where_it_is(typist):
    typist.page.goto(typist.address)
    typist.page.get_by_role("link", name="Chore wheel").press("Enter")
    typist.expect(typist.page.get_by_role("heading", name="Chore wheel")).to_be_focused()
    stops = typist.form.evaluate(
        """form => [...form.querySelectorAll("input, select, textarea, button, summary")]
          .filter((e) => e.checkVisibility() && !e.matches("[type=radio]:not(:checked)")).length"""
    )
    ringed = """() => {
      const e = document.activeElement;
      const own = e.type === "radio" ? e.nextElementSibling : e;
      const drawn = e.closest(".length, .chooser") ?? own;
      const { outlineStyle, outlineWidth } = getComputedStyle(drawn);
      const { top, bottom } = drawn.getBoundingClientRect();
      const inView = top >= document.querySelector("#bar").offsetHeight && bottom <= innerHeight;
      const hasRing = outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
      return (e.closest("#form") && inView && hasRing) || e.outerHTML;
    }"""
    assert stops > 40
    for _ in range(stops):
        typist.page.keyboard.press("Tab")
        assert typist.page.evaluate(ringed) is True
    typist.expect(typist.form.get_by_role("button", name="Start again")).to_be_focused()
