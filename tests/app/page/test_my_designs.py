"""My designs: as many as the user likes, and none changes unless the user changes it."""

import json
import zipfile
from urllib.parse import urlsplit

import pytest
import yaml

pytestmark = pytest.mark.slow

COUNT_FILES = """() => new Promise((done) => { indexedDB.open("fab").onsuccess = ({ target }) => {
  const counting = target.result.transaction("files").objectStore("files").count();
  counting.onsuccess = () => done(counting.result);
}; })"""


def test_designs_are_named_copied_renamed_and_deleted_one_by_one(typist, root):
    typist.start("Prize wheel")
    assert typist.designs() == []  # looking at an example keeps nothing
    for title in ("Bins", "Pets"):
        typist.start("Chore wheel")
        typist.fill("Title", title)
    typist.fill("Name in My designs", "<b>Pets</b>")
    typist.press("Copy")
    typist.expect(typist.field("Name in My designs")).to_have_value("Copy of <b>Pets</b>")
    typist.fill("Title", "Cats")
    typist.field("Picture of name 1").set_input_files(root / "configs" / "pictures" / "cat.svg")
    typist.expect(typist.form.locator(".thumbnail")).to_be_visible()
    assert typist.designs() == ["Copy of <b>Pets</b>", "<b>Pets</b>", "Chore wheel"]

    typist.press("Rename: Chore wheel")
    typist.page.keyboard.type("Kitchen\n")
    assert typist.page.evaluate(COUNT_FILES) == 1
    typist.press("Delete: Copy of <b>Pets</b>")
    typist.press("Delete it")
    typist.expect(typist.page.locator("#mine b")).to_have_text(["Kitchen", "<b>Pets</b>"])
    assert typist.page.evaluate(COUNT_FILES) == 0
    for name, title in (("Kitchen", "Bins"), ("<b>Pets</b>", "Pets")):
        typist.resume(name)
        assert typist.config["title"] == title


def test_another_designs_plywood_is_offered_and_never_imposed(typist):
    typist.visit("chore-wheel")
    typist.fill("Title", "Finished")
    finished = typist.config
    typist.visit("class-dice")
    typist.field("Laser model").select_option(label="xTool P2")
    typist.fill("Thickness", "3.1")
    typist.visit("chore-wheel")
    typist.expect(typist.field("Thickness")).to_have_value("")
    assert typist.config == finished
    typist.press("Use my stock: 3.1 mm")
    typist.expect(typist.field("Thickness")).to_have_value("3.1 mm")
    typist.visit("prize-wheel")
    typist.expect(typist.field("Laser model")).to_have_value("xtool-p2")


def measure(user, name, sold, thickness):
    user.start("Measure my stock")
    user.fill("Thickness as sold", sold)
    user.expect(user.form.locator(".readings")).to_contain_text("Length of the row")
    user.settled()
    user.form.locator(".readings").get_by_label("Thickness").fill(thickness)
    user.fill("A name for this stock", name)
    user.press("Add it to my stocks")


def test_readings_become_a_named_stock_that_every_tab_offers(user):
    wheel = user.other_tab()
    wheel.visit("chore-wheel")
    wheel.fill("Title", "Bins")
    measure(user, "Shed birch", "6", "5.62")
    measure(user, "Thin poplar", "3", "3.1")
    assert "material" not in wheel.config
    wheel.press("Use my stock: “Shed birch”")
    assert wheel.config["material"] == {"thickness": "5.62 mm"}
    for job, thickness in (("prize-wheel", "5.62 mm"), ("class-dice", "3.1 mm")):
        user.visit(job)
        user.expect(user.field("Thickness")).to_have_value(thickness)
    user.home()
    user.press("Remove the stock Thin poplar")
    user.expect(wheel.form.locator(".offers")).not_to_contain_text("Thin poplar")


def test_an_impossible_reading_is_refused_and_saved_readings_open_again(visitor, tmp_path):
    user = visitor()
    user.visit("measure-stock")
    thickness = user.form.locator(".readings").get_by_label("Thickness")
    thickness.fill("15.62")
    user.expect(user.form.locator("#thickness-fault")).to_contain_text("should be 4.76 mm to")
    user.expect(thickness).to_have_attribute("aria-invalid", "true")
    thickness.fill("5.62")
    user.fill("Length of the row", "74.75")
    saved = user.save(tmp_path)
    measured = {"thickness": "5.62 mm", "kerf": "0.25 mm"}
    assert yaml.safe_load(saved.read_text()) == {"material": measured}

    other = visitor()
    other.visit("chore-wheel")
    other.open(saved)
    other.expect(other.field("Length of the row")).to_have_value("74.75")
    other.expect(other.form.locator(".found")).to_contain_text("0.25 mm")  # not counted twice
    other.visit("prize-wheel")
    other.expect(other.field("Thickness")).to_have_value("5.62 mm")


def test_a_saved_chore_wheel_opens_as_itself_and_replaces_nothing(visitor, tmp_path):
    first = visitor(building=False)
    first.visit("chore-wheel")
    first.fill("Name in My designs", "Küche / 2")
    first.field("Mount").get_by_role("radio", name="Upright").click()
    saved = first.save(tmp_path)
    assert saved.name == "küche-2.yaml"

    other = visitor(building=False)
    other.visit("prize-wheel")
    other.fill("Title", "The fair")
    for _ in range(2):
        other.open(saved)
        assert other.form.get_attribute("data-job") == "chore-wheel"
    assert other.designs() == ["Küche / 2", "Prize wheel"]
    other.resume("Prize wheel")
    assert other.config["title"] == "The fair"


def test_found_dice_open_as_dice(typist, root):
    for job in ("prize-wheel", "class-dice"):
        typist.visit(job)
        typist.open(root / "tests/release/stored/written/found.yaml")
        assert typist.form.get_attribute("data-job") == "winning-dice"
        typist.expect(typist.field("Faces of die 3")).to_have_value("1, 1, 4, 4, 4, 7")


def test_pictures_are_saved_after_fab_has_been_started_again(visitor, served, root, tmp_path):
    cat = root / "configs" / "pictures" / "cat.svg"
    with served(tmp_path, "--port", "0") as (server, address):
        user = visitor(building=False, address=address)
        user.visit("chore-wheel")
        user.field("Picture of name 2").set_input_files(cat)
        user.expect(user.form.locator(".thumbnail")).to_be_visible()
    server.wait()
    with (
        served(tmp_path, "--port", str(urlsplit(address).port)),
        zipfile.ZipFile(user.save(tmp_path)) as saved,
    ):
        assert saved.read("cat.svg") == cat.read_bytes()


def test_units_are_the_same_in_every_tab(typist):
    other = typist.other_tab()
    other.visit("prize-wheel")
    other.expect(other.field("Diameter")).to_have_value("457.2 mm")
    typist.visit("chore-wheel")
    typist.pick("inches")
    other.expect(other.field("Diameter")).to_have_value("18 in")
    other.expect(other.page.get_by_role("radio", name="inches")).to_be_checked()


def test_an_american_browser_starts_with_letter_paper(american, typist):
    for user, paper in ((american, "Letter"), (typist, None)):
        user.visit("new-face")
        user.fill("Title", "Monday")
        assert user.config.get("paper") == paper


def test_how_many_of_a_prize_is_its_stock_and_all_of_them_last(user):
    user.visit("prize-wheel")
    user.fill("How many I have of sector 1", "4")
    assert user.code("How many I have of sector 2") == "missing-stock"
    user.expect(user.field("Number of sectors of sector 2")).to_be_disabled()
    user.fill("How many I have of sector 2", "6")
    user.press("Remove sector 3")
    _, report = user.download()
    assert [sector.get("stock") for sector in report["settings"]["sectors"]] == [4, 6, None, None]
    assert report["all_last"] >= 0.95
    user.expect(user.page.locator("#preview")).to_contain_text(f"{report['all_last']:.0%}"[:2])


def test_the_price_to_charge_stands_beside_the_sum_to_raise(user):
    user.visit("prize-wheel")
    user.fill("Sum to raise", "$100")
    user.expect(user.form.locator("[data-key='game.target']")).to_contain_text("charge $5")


def test_a_dialog_that_is_left_open_undoes_nothing_from_another_tab(typist):
    typist.visit("chore-wheel")
    typist.fill("Title", "Bins")
    pasting, renaming = typist.other_tab(), typist.other_tab()
    pasting.visit("chore-wheel")
    pasting.press("Paste a list")
    renaming.page.goto(typist.address)
    renaming.press("Rename: Chore wheel")
    typist.fill("Title", "Pets")
    typist.expect(pasting.page.get_by_role("dialog")).to_have_count(0)
    renaming.page.keyboard.type("Kitchen\n")
    typist.expect(typist.field("Name in My designs")).to_have_value("Kitchen")
    typist.expect(typist.field("Title")).to_have_value("Pets")


def keep_as_released(user, name, kept):
    user.page.goto(user.address)
    user.page.evaluate("([k, v]) => localStorage[k] = v", [f"fab.{name}", json.dumps(kept)])


def test_what_the_released_app_kept_opens_whole(typist):
    config = {"title": "Bins", "sectors": [{"label": "Ada"}, {"label": "Bo", "weight": "2"}]}
    state = {"config": config, "notes": {"begun": True}}
    earlier = {"config": config | {"title": "Bin"}, "notes": {}}
    birch = {"name": "birch", "thickness": "5.6 mm"}
    keep_as_released(typist, "design.chore-wheel", {"state": state, "past": [earlier]})
    keep_as_released(typist, "design.board", {"state": {"config": {}, "notes": {}}, "past": []})
    keep_as_released(typist, "workshop", {"stock": [birch], "measured": [birch]})
    typist.page.reload()
    assert typist.designs() == ["Chore wheel"]
    typist.expect(typist.page.locator("#stocks b")).to_have_text("birch, 5.6 mm")
    typist.resume("Chore wheel")
    typist.press("Undo")
    assert typist.config == earlier["config"]
    typist.press("Redo")
    assert typist.config == config


@pytest.mark.parametrize(
    ("mark", "config", "shape"),
    [
        ({}, {"sides": "7"}, "classic"),
        ({}, {"sides": "7", "shape": "steady"}, "steady-1"),
        ({"format": 2}, {"sides": "7"}, "steady-1"),
    ],
)
def test_a_die_that_was_kept_keeps_its_shape(typist, mark, config, shape):
    keep_as_released(typist, "design.any-die", {"state": {"config": config, "notes": {}}, **mark})
    typist.visit("any-die")
    typist.fill("Sides", "8")
    assert (typist.config["sides"], typist.config.get("shape")) == ("8", shape)
