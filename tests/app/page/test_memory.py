"""Reload, Back, undo and a restart lose nothing, and what is forgotten is gone."""

from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.slow

LIST = {"name": "5b.csv", "mimeType": "text/csv", "buffer": b"name\nQuentin\nRosalind\nSybil\n"}


def test_undo_and_redo_outlast_reload_and_back(typist):
    typist.start("Chore wheel")
    title = typist.field("Title")
    title.select_text()
    title.press_sequentially("Bins")
    typist.press("Remove name 1")
    typist.page.reload()
    typist.page.go_back()
    typist.expect(typist.page.get_by_role("link", name="Chore wheel")).to_contain_text("Continue")
    typist.page.go_forward()
    typist.expect(typist.field("Label of name 1")).to_have_value("Ada")
    typist.press("Undo")
    typist.expect(typist.field("Label of name 1")).to_have_value("Mum")
    title.press("Control+z")
    typist.expect(title).to_have_value("Dishes")
    typist.expect(title).to_be_focused()
    typist.expect(typist.field("Undo")).to_be_disabled()
    title.press("Control+Shift+z")
    typist.press("Start again from the example")
    typist.expect(title).to_have_value("Dishes")
    typist.press("Undo")
    typist.expect(title).to_have_value("Bins")


def test_uploads_outlast_the_server_until_they_are_forgotten(visitor, served, tmp_path):
    with served(tmp_path, "--port", "0") as (server, address):
        user = visitor(address=address)
        user.visit("class-picker")
        user.field("Card spinner").check()
        user.field("Choose another list").set_input_files(LIST)
        user.expect(user.form).to_contain_text("3 names")
        user.settled()
    server.wait()
    with served(tmp_path, "--port", str(urlsplit(address).port)) as (_, again):
        assert again == address
        user.fill("Title", "Still here")  # with no reload
        assert [s["label"] for s in user.download()[1]["sectors"]] == [
            "Quentin",
            "Rosalind",
            "Sybil",
        ]
        user.page.reload()
        user.expect(user.form).to_contain_text("Rosalind")
        user.settled()

        upload = f"{address}api/uploads/{user.config['names']['upload']}"
        assert user.page.request.get(upload).body() == LIST["buffer"]
        user.press("Forget names and files")
        user.press("Forget them")
        user.page.get_by_role("heading", name="What will you make?").wait_for()
        assert not user.page.request.get(upload).ok
        assert user.page.evaluate("Object.keys(localStorage)") == []
        count = """() => new Promise((done) => { indexedDB.open("fab").onsuccess = ({ target }) => {
          const counting = target.result.transaction("files").objectStore("files").count();
          counting.onsuccess = () => done(counting.result);
        }; })"""
        assert user.page.evaluate(count) == 0


def test_a_design_follows_the_users_stock_until_it_has_its_own(typist):
    typist.visit("chore-wheel")
    typist.visit("prize-wheel")
    typist.field("Laser model").select_option(label="xTool P2")
    typist.fill("Thickness", "5.6")
    typist.visit("chore-wheel")
    typist.expect(typist.field("Thickness")).to_have_value("5.6 mm")
    typist.visit("class-dice")
    typist.expect(typist.field("Laser model")).to_have_value("xtool-p2")
    typist.fill("Thickness", "3.1")
    typist.visit("prize-wheel")
    typist.expect(typist.field("Thickness")).to_have_value("5.6 mm")
    typist.press("Use my stock, 3.1 mm")
    typist.expect(typist.field("Thickness")).to_have_value("3.1 mm")


def test_an_undone_thickness_does_not_come_back(typist):
    typist.visit("prize-wheel")
    typist.fill("Thickness", "9")
    typist.press("Undo")
    typist.page.reload()
    typist.expect(typist.field("Thickness")).to_have_value("")


def test_saved_settings_and_a_report_open_again_in_a_blank_browser(visitor, root, tmp_path):
    first = visitor()
    first.visit("chore-wheel")
    first.field("Card spinner").check()
    first.fill("Label of name 1", "No: 1")
    files, _ = first.download()
    (tmp_path / "report.json").write_bytes(files["report.json"])
    first.field("Picture of name 2").set_input_files(root / "configs" / "pictures" / "cat.svg")
    first.expect(first.form.locator(".thumbnail")).to_be_visible()
    pictured, _ = first.download()
    with first.page.expect_download() as download:
        first.press("Save settings")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    for path, made in ((tmp_path / "report.json", files), (saved, pictured)):
        second = visitor()
        second.visit("class-dice")
        second.fill("Thickness", "4")  # an opened design must not take this on
        second.open(path)
        second.page.reload()
        second.expect(second.field("Label of sector 1")).to_have_value("No: 1")
        assert second.download()[0] == made


def test_an_opened_design_goes_to_the_job_that_makes_it(typist, tmp_path):
    (names := tmp_path / "class.txt").write_text("Ada\nBen\n")
    typist.visit("class-picker")
    for text, job in (
        ("{names: class.txt, only: face}", "new-face"),
        ("sectors: [Ada, Ben]", "prize-wheel"),
        ("universal: yes", "universal-die"),
        ("{sides: 5, shape: steady}", "any-die"),
    ):
        (config := tmp_path / f"{job}.yaml").write_text(text)
        typist.open(config, names)
        typist.expect(typist.page.locator("#notice")).to_contain_text(config.name)
        assert typist.form.get_attribute("data-job") == job


def test_a_file_of_stock_is_remembered_and_replaces_no_design(typist, root):
    typist.visit("chore-wheel")
    typist.open(root / "configs" / "my-laser.yaml")
    assert typist.config["title"] == "Dishes"
    assert typist.config["machine"]["name"] == "workshop laser"


@pytest.mark.parametrize(("mark", "shape"), [({}, "classic"), ({"format": 2}, None)])
def test_a_die_that_was_kept_in_format_1_with_no_shape_stays_the_classic(typist, mark, shape):
    state = {"config": {"sides": "7"}, "notes": {}}
    typist.page.goto(typist.address)
    kept = {"state": state, "past": [], "future": [], **mark}
    typist.page.evaluate("kept => localStorage['fab.design.any-die'] = JSON.stringify(kept)", kept)
    typist.visit("any-die")
    typist.fill("Sides", "8")
    assert (typist.config["sides"], typist.config.get("shape")) == ("8", shape)


def test_quit_stops_fab_and_says_how_to_start_it_again(visitor, served, tmp_path):
    with served(tmp_path, "--port", "0") as (server, address):
        user = visitor(building=False, address=address)
        user.visit("chore-wheel")
        user.press("Quit")
        user.press("Quit fab")
        user.expect(user.page.get_by_role("main")).to_contain_text("To start fab again")
        assert server.wait(100) == 0
