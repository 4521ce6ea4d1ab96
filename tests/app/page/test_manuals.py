"""Pages that are opened from the app, and the wheel on the whole screen."""

import subprocess

import pytest

pytestmark = pytest.mark.slow


def text_of(tab):
    return tab.frame_locator("iframe").locator("body").text_content()


def print_out(tab, need, folder):
    tab.pdf(path=folder / "manual.pdf")
    command = [need.program("pdftotext"), folder / "manual.pdf", "-"]
    return " ".join(subprocess.run(command, capture_output=True, text=True).stdout.split())


def card_picker(user, name):
    user.visit("chore-wheel")
    user.field("Card spinner").check()
    user.fill("Label of name 1", name)


def test_a_manual_opens_on_the_build_and_prints_whole(user, need, tmp_path):
    user.visit("prize-wheel")
    tab = user.manual()
    user.expect(tab.frame_locator("iframe").locator("#building")).to_be_visible()
    printed = print_out(tab, need, tmp_path)
    assert "423/1000" in printed and "Back to the design" not in printed


def test_folded_parts_are_printed_and_links_give_their_files(user, need, tmp_path):
    user.visit("any-die")
    tab = user.manual()
    page = tab.frame_locator("iframe")
    folded = page.locator("details:not([open]) p").last.text_content().split()[:4]
    assert " ".join(folded) in print_out(tab, need, tmp_path)
    page.locator("details:has(a[href='shape.stl']) summary").click()
    with tab.expect_download() as download:
        page.locator("a[href='shape.stl']").first.click()
    assert download.value.path().read_bytes() == user.download()[0]["shape.stl"]


def test_a_manual_outlasts_a_change_and_the_loss_of_its_files(user):
    card_picker(user, "Quentin")
    tab = user.manual()
    user.fill("Label of name 1", "Rosalind")
    user.expect(tab.get_by_role("status")).to_contain_text("The design has changed")
    tab.reload()
    user.expect(tab.frame_locator("iframe").locator("body")).to_contain_text("Quentin")
    user.finish()
    user.page.evaluate("fetch('api/forget', { method: 'POST' })")
    tab.reload()
    user.expect(tab.frame_locator("iframe").locator("body")).to_contain_text("Rosalind")
    user.expect(tab.get_by_role("status")).to_be_empty()


def test_forgetting_reaches_every_tab_though_fab_has_stopped(visitor, served, tmp_path):
    with served(tmp_path, "--port", "0") as (server, address):
        user = visitor(address=address)
        card_picker(user, "Quentin")
        user.fill("Name in My designs", "Quentin's class")
        manual, spinning, gallery = user.manual(), user.other_tab(), user.other_tab()
        spinning.page.goto(f"{user.page.url}/spin")
        spinning.page.locator("#spin").click()
        gallery.page.goto(address)
        gallery.page.get_by_text("Quentin's class").wait_for()
        assert "Quentin" in text_of(manual)
    server.wait()
    user.press("Forget names and files")
    user.press("Forget them")
    user.page.get_by_text("The names and files are gone").wait_for()
    user.page.keyboard.press("Control+z")
    for tab in (user.page, manual, spinning.page, gallery.page):
        tab.wait_for_function("() => !document.documentElement.outerHTML.includes('Quentin')")
        assert len(tab.frames) == 1
        assert not tab.evaluate("[...document.querySelectorAll('textarea')].length")
    assert user.page.evaluate("Object.keys(localStorage)") == []


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 760)])
def test_a_picker_is_spun_from_my_designs_and_remembers_turns(visitor, width, height):
    user = visitor()
    user.page.set_viewport_size({"width": width, "height": height})
    user.visit("class-picker")
    user.field("Choose another list").set_input_files(
        {"name": "5b.txt", "mimeType": "text/plain", "buffer": b"Sam\nAda\nBo\n"}
    )
    user.fill("Label of name 3", "Sam")
    user.home()
    user.page.get_by_role("link", name="Spin: Class picker").click()
    picked = []
    for _ in range(3):
        user.page.locator("#spin").click()
        picked.append(user.page.locator("#spinner .landed").inner_text())
        for part in ("svg", "#spin", ".landed"):
            user.expect(user.page.locator(f"#spinner {part}")).to_be_in_viewport(ratio=1)
        user.page.reload()
    assert sorted(picked) == ["Ada", "Sam", "Sam"]
    user.expect(user.page.locator("#spinner .count")).to_have_text(["1"] * 3)
    user.press("Close")
    user.page.locator("dialog.spin-screen").wait_for(state="detached")
    user.expect(user.field("Label of name 2")).to_have_value("Ada")
    assert not user.page.url.endswith("/spin")


def test_turns_and_absences_follow_a_renamed_pupil_and_hold_in_every_tab(user):
    user.visit("class-picker")
    user.field("Card spinner").check()
    user.field("Choose another list").set_input_files(
        {"name": "5b.txt", "mimeType": "text/plain", "buffer": b"Sam\nAda\nBo\n"}
    )
    user.fill("Label of name 3", "Sam")
    user.field("Here today: name 1").uncheck()
    user.field("Label of name 1").press_sequentially(" A")
    user.expect(user.field("Here today: name 1")).not_to_be_checked()
    user.press("Spin")
    other = user.other_tab()
    other.page.goto(user.page.url)
    other.page.locator("#spin").wait_for()
    picked = []
    for tab in (user.page, other.page):
        tab.locator("#spin").click()
        picked.append(tab.locator("#spinner .landed").inner_text())
    assert sorted(picked) == ["Ada", "Sam"]
    user.expect(other.page.locator("#spinner .count")).to_have_text(["0", "1", "1"])


def test_work_that_is_under_way_brings_no_name_back_after_forgetting(user):
    user.visit("chore-wheel")
    user.fill("Label of name 1", "Quentin")
    user.visit("new-face")
    user.pick("One that I designed")
    held = []
    user.page.route("**/api/make", lambda route: held.append(route))
    with user.page.expect_request("**/api/make"):
        user.press("Chore wheel")
    with user.page.expect_event("requestfailed"):
        user.press("Forget names and files")
        user.press("Forget them")
    user.page.get_by_text("The names and files are gone").wait_for()
    user.page.unroute_all(behavior="ignoreErrors")
    assert user.page.evaluate("Object.keys(localStorage)") == []
