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
    typist.expect(typist.page.locator("#mine b")).to_have_text("Chore wheel")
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
        user.expect(user.field("Label of name 3")).to_have_value("Sybil")
        user.pick("From a class list")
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
        user.page.get_by_text("The names and files are gone").wait_for()
        assert not user.page.request.get(upload).ok
        assert user.page.evaluate("Object.keys(localStorage)") == []
        count = """() => new Promise((done) => { indexedDB.open("fab").onsuccess = ({ target }) => {
          const counting = target.result.transaction("files").objectStore("files").count();
          counting.onsuccess = () => done(counting.result);
        }; })"""
        assert user.page.evaluate(count) == 0


def test_an_undone_thickness_does_not_come_back(typist):
    typist.visit("prize-wheel")
    typist.fill("Thickness", "9")
    typist.press("Undo")
    typist.visit("chore-wheel")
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
        second.expect(second.field("Label of name 1")).to_have_value("No: 1")
        assert second.download()[0] == made


def test_an_opened_design_goes_to_the_job_that_makes_it(typist, tmp_path):
    (names := tmp_path / "class.txt").write_text("Ada\nBen\n")
    typist.visit("class-picker")
    for text, job in (
        ("{names: class.txt, only: face}", "new-face"),
        ("sectors: [Ada, Ben]", "prize-wheel"),
        ("{sectors: [Ada, Ben], mount: wall, title: Bins}", "chore-wheel"),
        ("universal: yes", "universal-die"),
        ("{sides: 5, shape: steady}", "any-die"),
    ):
        (config := tmp_path / f"{job}.yaml").write_text(text)
        typist.open(config, names)
        typist.expect(typist.page.locator("#notice")).to_contain_text(config.name)
        assert typist.form.get_attribute("data-job") == job


def test_a_file_of_stock_is_remembered_and_changes_no_design(typist, root):
    typist.visit("chore-wheel")
    typist.fill("Title", "Bins")
    typist.open(root / "configs" / "my-laser.yaml")
    assert typist.config["title"] == "Bins" and "machine" not in typist.config
    typist.page.get_by_role("button", name="Use my laser: workshop laser").click()
    assert typist.config["machine"]["name"] == "workshop laser"


def test_quit_stops_fab_and_says_how_to_start_it_again(visitor, served, tmp_path):
    with served(tmp_path, "--port", "0") as (server, address):
        user = visitor(building=False, address=address)
        user.visit("chore-wheel")
        user.press("Quit")
        user.press("Quit fab")
        user.expect(user.page.get_by_role("main")).to_contain_text("To start fab again")
        assert server.wait(100) == 0
