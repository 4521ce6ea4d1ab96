"""A teacher's class list, from the upload to the design that is opened again."""

import pytest

pytestmark = pytest.mark.slow

ROSTER = b"""Name,Pupil ID,Email,Weight
Mia Arden,ZQX88041,zqx1@x.org,2
Eli Zqxdunn,ZQX88141,zqx2@x.org,1
Tom Boyle,ZQX88241,,1
"""


def test_a_saved_picker_opens_with_its_names_and_no_list(visitor, tmp_path):
    user = visitor()
    user.visit("class-picker")
    user.field("Card spinner").check()
    file = {"name": "zqx.csv", "mimeType": "text/csv", "buffer": ROSTER}
    user.field("Choose another list").set_input_files(file)
    user.page.get_by_label("Row 3: Eli").uncheck()
    user.expect(user.form).to_contain_text("2 names on the wheel")
    files, report = user.download()
    with user.page.expect_download() as download:
        user.press("Save settings")
    download.value.save_as(design := tmp_path / download.value.suggested_filename)
    (tmp_path / "report.json").write_bytes(files["report.json"])
    for content in (design.read_bytes(), files["report.json"], files["report.html"]):
        assert b"zqx8" not in content.lower() and b"Eli" not in content

    for saved in (design, tmp_path / "report.json"):
        other = visitor()
        other.visit("prize-wheel")
        other.open(saved)
        other.expect(other.form).to_have_attribute("data-job", "class-picker")
        other.expect(other.field("Label of name 1")).to_have_value("Mia Arden")
        other.expect(other.field("Weight of name 1")).to_have_value("2")
        assert other.download()[1]["settings"] == report["settings"]
    other.fill("Label of name 2", "Tom B.")
    assert {s["label"]: s["degrees"] for s in other.download()[1]["sectors"]} == {
        "Mia Arden": 240,
        "Tom B.": 120,
    }
