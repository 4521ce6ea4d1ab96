"""The editors for sectors, dice, class lists and lengths."""

import pytest

pytestmark = pytest.mark.slow


def labels(user):
    return [sector["label"] for sector in user.config["sectors"]]


def test_sectors_are_added_moved_and_removed_by_keyboard(typist):
    typist.visit("chore-wheel")
    keyboard = typist.page.keyboard
    typist.field("Label of name 1").focus()
    keyboard.press("Enter")
    keyboard.type("Aunt")
    keyboard.press("Shift+Enter")
    keyboard.type("Jo")
    assert labels(typist)[:3] == ["Mum", "Aunt\nJo", "Ada"]
    for key in (*["Shift+Tab"] * 3, "ArrowDown", "ArrowDown", "ArrowUp"):
        keyboard.press(key)
    assert labels(typist)[:3] == ["Mum", "Ada", "Aunt\nJo"]
    typist.field("Remove name 1").focus()
    keyboard.press("Enter")
    keyboard.press("Enter")
    assert labels(typist) == ["Aunt\nJo", "Dad", "Leo", "Grandpa", "Mia"]


def test_a_sector_is_dragged_with_all_its_keys(typist):
    typist.visit("chore-wheel")
    typist.grip("name 2").drag_to(typist.grip("name 5"))
    assert labels(typist) == ["Mum", "Dad", "Leo", "Grandpa", "Ada", "Mia"]
    assert typist.config["sectors"][4] == {"label": "Ada", "weight": "2"}


def test_a_sector_takes_a_colour_and_a_picture_and_gives_them_up(typist, root):
    typist.visit("chore-wheel")
    typist.fill("Colour of name 1", "#008080")
    typist.field("Picture of name 1").set_input_files(root / "configs" / "pictures" / "cat.svg")
    typist.expect(typist.form.locator(".thumbnail")).to_be_visible()
    sector = typist.config["sectors"][0]
    assert (sector["colour"], sector["picture"]["name"]) == ("#008080", "cat.svg")
    typist.press("More about name 1")
    typist.press("Automatic")
    typist.press("Remove the file for Picture")
    assert typist.config["sectors"][0] == {"label": "Mum"}
    typist.expect(typist.form.locator(".thumbnail")).to_have_count(0)


def test_a_pasted_column_becomes_a_hundred_rows_that_are_not_redrawn_by_typing(typist):
    typist.visit("chore-wheel")
    names = [f"<b>Pupil {n}" for n in range(95)]
    typist.paste("Label of name 6", "\r\n".join(names) + "\r\n\r\n")
    assert labels(typist)[5:] == names
    first = typist.field("Label of name 1").element_handle()
    typist.field("Label of name 100").press_sequentially("Z")
    assert "Z" in labels(typist)[99] and first.evaluate("box => box.isConnected")


def test_pasted_columns_are_asked_about(typist):
    typist.visit("prize-wheel")
    typist.paste("Label of sector 1", 'Prize\tCount\tNote\n"Big\n""bear"""\t2\tx\nPen\t5\ty\n')
    dialog = typist.page.get_by_role("dialog")
    typist.expect(dialog.get_by_label("Column 2: Count")).to_have_value("count")
    typist.press("Replace the list")
    assert typist.config["sectors"] == [
        {"label": 'Big\n"bear"', "count": "2"},
        {"label": "Pen", "count": "5"},
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "Nº\tApellidos\tNombre\n1\tNúñez\tAna\n2\tRuiz\tLuis\n",
        "Nom\tPrénom\tNombre\nNúñez\tAna\t7\nRuiz\tLuis\t2\n",
        "Last name\tFirst name\nNúñez\tAna\nRuiz\tLuis\n",
        "Nombre\nAna Núñez\nLuis Ruiz\n",
    ],
)
def test_a_pasted_class_list_is_read_by_its_headings(typist, pasted):
    typist.visit("chore-wheel")
    typist.paste("Label of name 1", pasted)
    typist.press("Replace the list")
    assert typist.config["sectors"] == [{"label": "Ana Núñez"}, {"label": "Luis Ruiz"}]


def test_dice_are_pasted_as_rows_or_columns_or_typed_lines(typist):
    typist.visit("winning-dice")
    for pasted in (
        "X\t1\t2\t3\nY\t4\t5\t6",
        "X\tY\n1\t4\n2\t5\n3\t6\n",
        "X: 1, 2, 3\nY = 4, 5, 6",
    ):
        typist.paste("Faces of die 1", pasted)
        typist.press("Replace the list")
        dice = [tuple(die.values()) for die in typist.config["dice"]]
        assert dice == [("X", "1, 2, 3"), ("Y", "4, 5, 6")], pasted
        typist.press("Undo")


def test_a_column_of_numbers_is_one_dies_faces(typist):
    typist.visit("winning-dice")
    typist.paste("Faces of die 2", "1\n2\n9\n")
    typist.grip("die 2").press("Home")
    assert typist.config["dice"][0] == {"name": "blue", "value": "1, 2, 9"}
    typist.expect(typist.form.locator(".tiles").first).to_contain_text("sum 12")


def test_the_columns_and_pupils_of_a_class_list_are_ticked(user):
    user.visit("class-picker")
    user.field("Card spinner").check()
    content = b"Alpha,Beta,Stars\nArden,Mia,1\nBoyle,Tom,2\nCruz,Ana,3\n"
    file = {"name": "5b.csv", "mimeType": "text/csv", "buffer": content}
    user.field("Choose another list").set_input_files(file)
    user.expect(user.form.locator("[data-fault]")).to_be_visible()
    for heading in ("Column 2", "Column 1"):
        user.field(heading).check()
    user.field("Row 1: Alpha Beta Stars").uncheck()
    user.field("Row 3: Boyle Tom 2").uncheck()
    user.page.get_by_role("combobox", name="Chances").select_option(label="As in “Column 3”")
    user.expect(user.form).to_contain_text("Ana Cruz")
    sectors = user.download()[1]["sectors"]
    assert {s["label"]: s["degrees"] for s in sectors} == {"Mia Arden": 90, "Ana Cruz": 270}


def test_switching_between_typed_names_and_a_list_loses_neither(typist):
    typist.visit("class-picker")
    typist.pick("Type the names")
    typist.fill("Label of name 1", "Zed")
    assert "names" not in typist.config
    typist.pick("From a class list")
    assert "sectors" not in typist.config and typist.config["names"]["name"] == "class-list.csv"
    typist.pick("Type the names")
    assert labels(typist)[0] == "Zed"


def test_a_bare_length_takes_the_users_unit_and_shows_it(typist):
    typist.visit("prize-wheel")
    diameter = typist.field("Diameter")
    typist.expect(diameter).to_have_value("457.2 mm")
    typist.pick("inches")
    typist.expect(diameter).to_have_value("18 in")
    typed = {"12 1/2": "12 1/2 in", "30 cm": "30 cm", "450mm": "450mm", "14": "14 in"}
    for text, meant in typed.items():
        diameter.fill(text)
        assert typist.config["diameter"] == meant
    typist.expect(typist.form.locator("[data-key=diameter]")).to_contain_text("in ≈ 355.6 mm")
    typist.fill("Sheet size", "20 x 12")
    typist.expect(diameter).to_have_value("14 in")

    typist.visit("class-dice")
    typist.page.reload()
    typist.expect(typist.field("inches")).to_be_checked()
    typist.expect(typist.field("Thickness")).to_have_attribute("placeholder", "3 mm")
    typist.pick("mm")
    typist.expect(typist.field("Sheet size")).to_have_value("508 x 304.8 mm")
    assert typist.config["bed"] == "20 x 12 in"


def test_the_effect_control_shows_what_applies_and_still_offers_a_prize(user):
    user.visit("prize-wheel")
    effect = user.field("What it does of sector 1")
    user.expect(user.field("What it does of sector 4")).to_have_value("lose-turn")
    user.fill("Label of sector 1", "NO  luck!")
    assert effect.input_value() == "nothing"
    assert list(user.download()[1]["bring"]) == ["Large", "Tiny"]
    effect.select_option("prize")
    assert user.config["sectors"][0]["effect"] == "prize"
    assert list(user.download()[1]["bring"]) == ["NO luck!", "Large", "Tiny"]
    effect.select_option("nothing")
    user.press("More about sector 1")
    user.fill("Price", "2")
    assert effect.input_value() == "prize"


def test_a_folded_effect_control_follows_the_label(typist):
    typist.visit("chore-wheel")
    typist.press("More about name 1")
    typist.fill("Label of name 1", "Free spin")
    assert typist.field("What it does").input_value() == "free-spin"
