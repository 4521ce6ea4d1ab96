"""Prices as people type them, and sums written in the same way."""

from fractions import Fraction

import lxml.html
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import fab as api
from fab.core.errors import InvalidValueError
from fab.core.sources import Upload
from fab.inputs.config.loading import load
from fab.inputs.config.money import check_one_currency, choose_notation, money
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.game.spec import GameSpec
from problems import refused

read = money(1_000_000).read


@pytest.mark.parametrize(
    ("typed", "amount", "shown"),
    [
        ("1.5", "3/2", "1,234.00"),
        ("0,50", "1/2", "1,234.00"),
        ("1/3", "1/3", "1,234.00"),
        ("2,-", "2", "1,234.00"),
        ("£6", "6", "£1,234.00"),
        ("50p", "1/2", "£1,234.00"),
        ("£1.50p", "3/2", "£1,234.00"),
        ("£1,500", "1500", "£1,234.00"),
        ("$1.50", "3/2", "$1,234.00"),
        ("$.50", "1/2", "$1,234.00"),
        ("1,50 $", "3/2", "1.234,00 $"),
        ("50¢", "1/2", "$1,234.00"),
        ("50c", "1/2", "123,400c"),
        ("$5 CAD", "5", "$1,234.00 CAD"),
        ("1,50\xa0€", "3/2", "1.234,00 €"),
        ("1€50", "3/2", "1.234,00 €"),
        ("€1.50", "3/2", "€1,234.00"),
        ("0.00€", "0", "1,234.00€"),
        ("2,– €", "2", "1.234,00 €"),
        ("1 200,5 €", "2401/2", "1 234,00 €"),
        ("2.50 eur", "5/2", "1,234.00 eur"),
        ("CHF 2.50", "5/2", "CHF 1,234.00"),
        ("Fr. 1'200.-", "1200", "Fr. 1'234.00"),
        ("Rs.50", "50", "Rs.1,234.00"),
        ("10 kr", "10", "1.234,00 kr"),
        ("10:- kr", "10", "1.234,00 kr"),
        ("kr. 10,-", "10", "kr. 1.234,00"),
        ("R$ 1.200,50", "2401/2", "R$ 1.234,00"),
        ("¥100", "100", "¥1,234"),
        ("￥1,500", "1500", "¥1,234"),
        ("₹1,00,000", "100000", "₹1,234.00"),
    ],
)
def test_an_amount_is_exact_and_sums_are_written_like_it(typed, amount, shown):
    assert read(typed).amount == Fraction(amount)
    assert choose_notation([read(typed)]).format(Fraction(1234)) == shown


@pytest.mark.parametrize("typed", ["5k", "-£1", "£-1", "£", "£50p", "0.50p", "£1 €", "$2000000"])
def test_what_is_no_amount_is_refused(typed):
    with refused("bad-number"):
        read(typed)


@pytest.mark.parametrize("typed", ["1,500", "1,500 €", "1.500 €", "€1,500", "$1.500"])
def test_a_number_with_two_readings_is_offered_both(typed):
    with refused("ambiguous-number") as found:
        read(typed)
    assert [read(remedy.value).amount for remedy in found[0].remedies] == [Fraction(3, 2), 1500]


@given(st.text("0159.,-' £€$pckr/%e:½٣", max_size=9))
def test_any_text_is_refused_or_reads_back(text):
    try:
        found = read(text.strip())
    except InvalidValueError:
        return
    assert read(found.typed) == found
    assert "7" in choose_notation([found, read("€1")]).format(Fraction(7))


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        ("£1", "$1", "two-currencies"),
        ("50p", "1 €", "two-currencies"),
        ("50c", "£1", "two-currencies"),
        ("1 USD", "1 CAD", "two-currencies"),
        ("1,50 €", "1.500", "ambiguous-number"),
    ],
)
def test_amounts_must_go_together(first, second, code):
    with refused(code):
        check_one_currency({"a": read(first), "b": read(second)})


def game(price, ticket):
    text = f"sectors: [{{label: A, price: {price}}}, No Prize]\n"
    text += f"game: {{ticket: {ticket}, turns: 1, players: 1000}}"
    return Upload("wheel.yaml", text.encode())


def report_of(config):
    return GameReport(load(GameSpec, config)[0])


@pytest.mark.parametrize(
    ("price", "ticket", "profit", "shown"),
    [
        ("1,50 €", "2", 1250, "1.250,00 €"),
        ("2,-", "€2", 1000, "€1.000,00"),
        ('"2,- €"', "2 EUR", 1000, "1.000,00 €"),
        ("50c", "$2", 1750, "$1,750.00"),
        ("0,50", "€2", 1750, "€1.750,00"),
        ("0,50", "2", 1750, "1,750.00"),
    ],
)
def test_a_config_gives_its_profit_and_so_does_its_saved_form(price, ticket, profit, shown):
    report = report_of(game(price, ticket))
    saved = report.spec.as_yaml(), yaml.safe_dump(report.spec.as_recorded())
    for each in (report, *(report_of(Upload("a.yaml", text.encode())) for text in saved)):
        assert each.profit == profit
        assert each.summary[-1].endswith(f" {shown}.")


def test_an_amount_that_braces_cut_in_two_is_named():
    with refused("ambiguous-comma", text="2,- €"):
        report_of(game("2,- €", "1"))


@pytest.mark.slow
def test_the_report_uses_the_currency():
    config = game("50p", "£2")
    result = api.build("wheel", (config.name, config.content))
    assert (result.data["profit"], result.data["settings"]["game"]["ticket"]) == ("1750", "£2")
    page = lxml.html.fromstring(result.files["report.html"])
    assert [cell.text for cell in page.get_element_by_id("bring").iter("td")][-2:] == [
        "50p",
        "£250.00",
    ]
    assert "£1,750.00" in page.text_content()
