"""The wheel's game in other languages: its labels, money, odds, lesson, stall and spinner."""

import io
import json
from fractions import Fraction

import pypdf
import pytest

import fab as library
from fab.core.language import languages, use_language
from fab.core.wording import pgettext
from fab.inputs.config.loading import load
from fab.inputs.config.money import check_one_currency, choose_notation, money
from fab.probability.wheel.sectors import Sector
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.game.spec import GameSpec
from fab.products.wheel.lesson.homework import Homework
from fab.products.wheel.lesson.plan import plan_lesson
from fab.products.wheel.stall.page import make_stall_page
from made_up_language import english_in

OTHERS = list(languages())[1:]
STOCK = {
    "sectors": [
        {"label": "Teddy", "stock": 5, "price": "4 €"},
        {"label": "Gum", "stock": 40, "price": "0,25 €"},
    ],
    "game": {"players": 200, "target": "150 €"},
}
GAMES = {
    "stock": STOCK,
    "loss": {
        "sectors": [{"label": "Tea", "price": 9}, "Gum", "Lose a Turn", "Free Spin", "Spin Again"],
        "game": {"ticket": 1, "target": 5, "prize-ends-game": "no", "turns": 8},
        "variants": 2,
    },
    "picker": {"sectors": ["Tea", "Gum", "Ada", "Ben", "Cy"], "pegs": {"count": 12}},
    "one result": {"sectors": ["Tea", "Free Spin"], "game": {"turns": 1, "ticket": 0}},
}
ALLOWED = "Teddy Gum Tea Ada Ben Cy Lose Turn Free Spin Again Cricut Silhouette"
read_money = money(1_000_000).read


def report_of(config):
    return GameReport(load(GameSpec, config)[0])


def page_count(page, html, paper):
    page.set_content(html.decode())
    return len(pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_english_is_left(made_up, name):
    assert made_up.english_left("wheel", GAMES[name] | {"card": True}, ALLOWED) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stock", "picker"])
def test_the_spinner_on_the_screen_has_no_english(made_up, browser, name):
    report = made_up.build("wheel", GAMES[name] | {"card": True}).files["report.html"]
    page = browser.new_page(reduced_motion="reduce")
    page.set_content(report.decode())
    seen = []
    for button in ("#spin", "#spin-many", "#spin", "#spin-fill"):
        page.click(button)
        seen += page.inner_text("#spinner .panel").splitlines()
    page.close()
    assert "1.002" in " ".join(seen) and english_in(seen, ALLOWED) == []


@pytest.mark.parametrize(
    ("label", "effect"),
    [
        ("¡Gira otra vez!", "spin-again"),
        ("Vuelve a girar", "spin-again"),
        ("Relancez !", "spin-again"),
        ("Noch mal drehen", "spin-again"),
        ("Tour gratuit", "free-spin"),
        ("Pierdes un turno", "lose-turn"),
        ("AUSSETZEN", "lose-turn"),
        ("Leider verloren", "nothing"),
        ("Kein Glück", "nothing"),
        ("KEIN GLUCK", "nothing"),
        ("C'est perdu", "nothing"),
        ("Nada", "prize"),
        ("Rien", "prize"),
    ],
)
def test_a_label_does_what_it_says_whichever_language_is_in_use(label, effect):
    assert Sector.model_validate(label).applied_effect == effect


@pytest.mark.parametrize("language", OTHERS)
def test_the_labels_that_fab_adds_are_known_when_they_are_typed(language):
    with use_language(language):
        labels = pgettext("on a sector", "No luck"), pgettext("on a sector", "Free spin")
    effects = [Sector.model_validate(label).applied_effect for label in labels]
    assert effects == ["nothing", "free-spin"]


def test_a_language_changes_only_the_label_that_fab_adds():
    english = report_of(STOCK).data
    with use_language("de"):
        german = report_of(STOCK).data
    assert "not Teddy" in str(german)
    assert str(german) == str(english).replace("No luck", "Niete")


@pytest.mark.slow
def test_a_german_wheel_takes_a_french_face_and_an_english_check(fab, tmp_path):
    config = json.dumps(STOCK)
    made = fab("wheel", "--language", "de", config=config)
    face = fab("wheel", "--for", made.folder / "report.json", "--language", "fr", config=config)
    assert "Pas de chance" in {sector["label"] for sector in face.report["sectors"]}
    (tmp_path / "wheel.yaml").write_text(config)
    (tmp_path / "spins.csv").write_text("Teddy,12\nGum,14\nNiete,74\n")
    check = fab("check", tmp_path / "spins.csv", "--wheel", tmp_path / "wheel.yaml")
    assert check.status == 0, check.stderr


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        ("de", "2", "1.234,00"),
        ("de", "0.5", "1.234,00"),
        ("de", "£4", "£1.234,00"),
        ("de", "$1.50", "$1,234.00"),
        ("de", "Fr. 1'200.-", "Fr. 1'234.00"),
        ("es", "50 céntimos", "123.400 céntimos"),
        ("fr", "2 €", "1\u202f234,00 €"),
        ("fr", "1,50 €", "1\u202f234,00 €"),
        ("fr", "1.200,50 €", "1.234,00 €"),
    ],
)
def test_money_takes_the_languages_marks_where_they_were_not_typed(language, typed, shown):
    with use_language(language):
        assert choose_notation([read_money(typed)]).format(Fraction(1234)) == shown


def test_a_language_refuses_no_amount_that_english_takes():
    with use_language("de"):
        check_one_currency({"a": read_money("£4"), "b": read_money("1.500")})


@pytest.mark.slow
@pytest.mark.parametrize("language", OTHERS)
def test_each_sheet_prints_on_one_page(browser, language):
    prizes = ["Chocolate bars 1", "Sticker books 12", "Wooden whale 1"]
    sectors = [*prizes, "Pas de chance", "Pierdes un turno", "Nochmal drehen"]
    priced = [{"label": f"{n} {'very ' * 12}large", "price": "12,50 €"} for n in range(9)]
    day = {"players": 9000, "ticket": "1 €", "target": "1000 €"}
    with use_language(language):
        homework = Homework(report_of({"sectors": sectors}), 2)
        stall = report_of({"sectors": priced, "game": day}).stall
        pages = (
            homework.files["homework.html"],
            plan_lesson(homework).html(),
            make_stall_page(stall),
        )
    assert not homework.versions[0].spinner.is_lettered
    page = browser.new_page()
    for paper in ("A4", "Letter"):
        assert [page_count(page, html, paper) for html in pages] == [6, 1, 1]
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize("language", OTHERS)
def test_the_poster_is_one_page_and_the_spinners_steps_clear_its_footer(language):
    config = STOCK | {"card": True, "paper": "Letter", "language": language}
    files = library.build("wheel", config).files
    assert len(pypdf.PdfReader(io.BytesIO(files["poster.pdf"])).pages) == 1
    baselines = []
    (card,) = pypdf.PdfReader(io.BytesIO(files["spinner.pdf"])).pages
    card.extract_text(visitor_text=lambda text, _, at, *font: baselines.append((text, at[5])))
    assert next(y for text, y in baselines if "Teddy" in text) >= 0
