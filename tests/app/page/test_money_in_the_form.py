"""Money, in the app."""

import pytest

pytestmark = pytest.mark.slow


def test_the_form_the_summary_and_the_files_keep_the_currency(user, tmp_path):
    config = tmp_path / "fair.yaml"
    config.write_text(
        "sectors: [{label: Cake, price: 1,50 €}, No Prize]\n"
        "game: {ticket: 1 €, turns: 1, players: 10}",
        encoding="utf-8",
    )
    user.visit("prize-wheel")
    user.open(config)
    user.expect(user.field("Ticket price")).to_have_value("1 €")
    user.expect(user.page.get_by_text("Expected profit: 2,50 €.")).to_be_visible()
    report = user.download()[1]
    assert (report["profit"], report["settings"]["sectors"][0]["price"]) == ("5/2", "1,50 €")
