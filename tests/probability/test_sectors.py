from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.inputs.config.loading import load
from fab.probability.wheel.sector_order import arrange
from fab.probability.wheel.sectors import Sector, shares, wedges_by_weight
from fab.products.wheel.game.peg_spacing import PegCircle, peg_places
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.game.spec import GameSpec
from problems import codes, refused


def ring(counts):
    return arrange(wedges_by_weight([Sector(label=f"s{i}", count=n) for i, n in enumerate(counts)]))


def check_spread(counts):
    labels = [wedge.label for wedge in ring(counts)]
    assert Counter(labels) == {f"s{i}": count for i, count in enumerate(counts)}
    touching = sum(a == b for a, b in pairwise([*labels, labels[0]]))
    assert touching == max(0, 2 * max(counts) - sum(counts)), counts


def test_like_sectors_touch_only_as_often_as_they_must():
    for kinds in range(2, 6):
        for counts in combinations_with_replacement(range(1, 6), kinds):
            check_spread(counts)
            check_spread(counts[::-1])


@given(st.lists(st.integers(1, 14), min_size=1, max_size=7))
def test_large_wheels_are_spread_too(counts):
    check_spread(counts)


def test_shares_follow_the_weights_and_close_the_circle():
    sectors = [Sector(label="a", weight="1/3"), Sector(label="b", count=2, weight="0.5")]
    wedges = arrange(wedges_by_weight(sectors))
    assert sorted(w.share for w in wedges) == [Fraction(1, 4), Fraction(3, 8), Fraction(3, 8)]
    assert [w.start for w in wedges] == [0, wedges[0].share, 1 - wedges[2].share]


def test_distinct_labels_and_fixed_orders_stay_as_listed():
    assert [w.label for w in GameSpec(sectors=list("dacb")).wedges] == list("dacb")
    assert [w.label for w in GameSpec(sectors=list("aabb")).wedges] == list("abab")
    assert [w.label for w in GameSpec(sectors=list("aabb"), order="fixed").wedges] == list("aabb")


@pytest.mark.parametrize("names", [2, 7, 8, 15, 29, 100])
def test_neighbours_differ_in_colour(names):
    colours = [wedge.colour for wedge in ring([1] * names)]
    assert all(a != b for a, b in pairwise([*colours, colours[0]]))


def test_a_label_keeps_the_colour_that_it_was_given():
    wedges = GameSpec(sectors=[{"label": "a", "color": "teal"}, "b", "a", "c"]).wedges
    assert {w.colour for w in wedges if w.label == "a"} == {"#008080"}


@pytest.mark.parametrize(
    ("config", "code", "values"),
    [
        ("sectors: [a]", "too-few-sectors", {"least": 2, "count": 1}),
        ("sectors: [{label: a, count: 100}, b]", "too-many-sectors", {"most": 100, "count": 101}),
        ("order: fixed", "no-sectors", {}),
        ("sectors: [{label: a, count: 2, effect: free-spin}]", "endless-game", {}),
        ("sectors: [{label: a, price: 1}, {label: a, price: 2}]", "conflicting-sectors", {}),
        ("sectors: [a, {label: b, effect: nothing, price: 1}]", "not-a-prize", {}),
        ("sectors: [a, b]\nnames: list.csv", "sectors-and-names", {}),
        ("sectors: [a, b]\ngame: {turns: 51}", "bad-number", {"high": 50}),
        ("sectors: [a, {label: b, weight: 1.00000000000000000000000001}]", "weights-too-fine", {}),
        ("sectors: [picture: a/c.svg, picture: b/c.png]", "conflicting-sectors", {"label": "c"}),
        (f"sectors: [a, {{picture: {'x' * 121}.svg}}]", "bad-picture-name", {}),
        (f"sectors: {list(range(31))}\npegs: {{count: 30}}", "too-few-pegs", {"most": 30}),
    ],
)
def test_refusals(tmp_path, config, code, values):
    (tmp_path / "c.yaml").write_text(config)
    with refused(code, **values):
        load(GameSpec, tmp_path / "c.yaml")


@pytest.mark.parametrize(
    ("second", "code", "key"),
    [
        ("{label: a, effect: nothing}", "conflicting-sectors", "sectors.1.effect"),
        ("{count: 2}", "missing-key", "sectors.1.label"),
    ],
)
def test_a_bad_sector_is_traced_to_its_line(second, code, key):
    with refused(code) as found:
        load(GameSpec, Upload("c.yaml", f"sectors:\n- a\n- {second}".encode()))
    assert (found[0].line, found[0].key) == (3, key)


@pytest.mark.parametrize(
    ("sectors", "order", "pegs", "code", "remedies"),
    [
        (51, "opposite", {}, "too-many-sectors", {"order": "spread"}),
        (2, "opposite", {"count": 9}, "odd-peg-count", {"order": "spread"}),
        (3, "opposite", {"count": 4}, "too-few-pegs", {"order": "spread", "pegs.count": "6"}),
        (2, "fixed", {"count": 5, "per-sector": 3}, "sector-too-narrow", {"pegs.per-sector": "2"}),
    ],
)
def test_sectors_that_do_not_fit_have_remedies_that_work(sectors, order, pegs, code, remedies):
    config = {"sectors": list(range(sectors)), "order": order, "pegs": pegs}
    with refused(code) as found:
        load(GameSpec, config)
    assert {remedy.key: remedy.value for remedy in found[0].remedies} == remedies
    for key, value in remedies.items():
        change = {key: value} if key == "order" else {"pegs": pegs | {key.split(".")[1]: value}}
        assert load(GameSpec, config | change)[0].wedges


def test_a_class_list_gives_weighted_wedges(samples):
    wedges = GameSpec(names=samples / "inputs/names-class.csv").wedges
    expected = [("Zoë", 144), ("Doe, J.", 72), ("O'Neil", 72), ("Łukasz", 72)]
    assert [(wedge.label, wedge.degrees) for wedge in wedges] == expected


def test_a_percentage_is_a_share_of_the_wheel(samples):
    spec, _ = load(GameSpec, samples / "inputs/wheel-percent.yaml")
    expected = {"Bike": 36, "Pen": 149.4, "Cap": 25.2, "Mug": 149.4}
    assert {wedge.label: wedge.degrees for wedge in spec.wedges} == expected
    assert GameReport(spec).prizes["Pen"] == Fraction("0.415")
    assert GameReport(spec).warnings == []


@pytest.mark.parametrize(
    ("weights", "parts", "warning"),
    [
        (["25%", "75 %"], [1, 3], None),
        (["12,5%", 3, 4], [1, 3, 4], None),
        (["100/3%", 1], [1, 2], None),
        (["20%", "60%"], [1, 3], "percentages-scaled"),
        (["200%", 1], [2, 1], "percentages-as-weights"),
        (["50%", "50%", 1], [1, 1, 2], "percentages-as-weights"),
    ],
)
def test_percentages_and_their_yaml(weights, parts, warning):
    spec = GameSpec(sectors=[{"label": f"s{i}", "weight": w} for i, w in enumerate(weights)])
    again, _ = load(GameSpec, Upload("again.yaml", spec.as_yaml().encode()))
    for each in (spec, again):
        assert [wedge.share * sum(parts) for wedge in each.wedges] == parts
        assert codes(GameReport(each).warnings) == ([warning] if warning else [])


def test_each_of_a_count_has_the_percentage():
    wedges = GameSpec(sectors=[{"label": "a", "count": 3, "weight": "10%"}, "b"]).wedges
    assert shares(wedges) == {"a": Fraction(3, 10), "b": Fraction(7, 10)}


def test_a_class_list_takes_percentages():
    names = Upload("class.csv", b"name,weight\nAda,10%\nLeo,\nMia,2\n")
    assert [wedge.degrees for wedge in GameSpec(names=names).wedges] == [36, 108, 216]


@pytest.mark.parametrize("more", [{}, {"order": "opposite", "pegs": {"count": 10}}])
def test_a_picture_needs_no_words(more):
    cat, dog = Upload("pets/Big cat.svg", b""), Upload("dog.png", b"")
    spec = GameSpec(sectors=[{"picture": cat}, {"label": "Rex", "picture": dog}], **more)
    found = {(w.label, w.picture, w.picture_only) for w in spec.wedges if w.effect == "prize"}
    assert found == {("Big cat", cat, True), ("Rex", dog, False)}
    assert GameReport(spec).prizes == {"Big cat": Fraction(1, 2), "Rex": Fraction(1, 2)}
    assert spec.label_key("Big cat") == "sectors.0.picture"
    assert "Big cat\n" not in spec.as_yaml()


SECTORS = st.lists(
    st.fixed_dictionaries(
        {
            "label": st.sampled_from("abcde"),
            "count": st.integers(1, 3),
            "weight": st.sampled_from([1, 1, 2, 3, "1/2"]),
        }
    ),
    min_size=2,
    max_size=6,
)
ROOMY = PegCircle(2000, 5, lambda radius: None)


def check_opposite(wedges):
    placed = {(wedge.label, wedge.start, wedge.share) for wedge in wedges}
    assert placed == {(x, (start + Fraction(1, 2)) % 1, share) for x, start, share in placed}


@given(SECTORS)
def test_opposite_faces_each_sector_with_its_like_and_keeps_the_odds(sectors):
    wedges = GameSpec(sectors=sectors, order="opposite").wedges
    check_opposite(wedges)
    assert shares(wedges) == shares(GameSpec(sectors=sectors).wedges)


def test_opposite_cuts_only_what_has_no_partner():
    wedges = GameSpec(sectors=["a", "a", "b", "b", "c"], order="opposite").wedges
    assert [(w.label, w.degrees) for w in wedges] == [("a", 72), ("b", 72), ("c", 36)] * 2


def test_pegs_too_close_for_halved_sectors():
    spec = GameSpec(sectors=list(range(40)), order="opposite")
    with refused("pegs-too-close", most=30) as found:
        peg_places(spec, PegCircle(110, 5, lambda radius: None))
    assert Remedy("order", "spread") in found[0].remedies


@pytest.mark.parametrize(("pupils", "pegs"), [(23, 30), (16, 30), (29, 30), (11, 30), (7, 40)])
def test_spare_gaps_are_free_spins_spread_evenly(pupils, pegs):
    spec = GameSpec(sectors=list(range(pupils)), pegs={"count": pegs})
    free = [index for index, wedge in enumerate(spec.wedges) if wedge.effect == "free-spin"]
    assert [spec.wedges[index].share for index in free] == [Fraction(1, pegs)] * (pegs % pupils)
    between = [b - a for a, b in pairwise([*free, free[0] + len(spec.wedges)])]
    assert max(between) - min(between) <= 1
    play = GameReport(spec)
    assert play.picker
    assert set(play.prizes.values()) == {Fraction(1, pupils)}
    assert f"pegs, {pegs % pupils} " in play.summary[0]


@pytest.mark.slow
@settings(max_examples=60)
@given(SECTORS, st.integers(18, 50), st.sampled_from(["spread", "fixed", "opposite"]))
def test_any_peg_count_keeps_the_odds_or_says_what_fits(sectors, half, order):
    pegs = 2 * half + (order == "spread")
    try:
        spec = GameSpec(sectors=sectors, order=order, pegs={"count": pegs})
    except InputError as error:
        advised = error.problems[0].values["weights"]
        sectors = [{**sector, "weight": w} for sector, w in zip(sectors, advised, strict=True)]
        spec = GameSpec(sectors=sectors, order=order, pegs={"count": pegs})
    places = peg_places(spec, ROOMY)
    assert places == [Fraction(index, pegs) for index in range(pegs)]
    assert {wedge.start for wedge in spec.wedges} <= set(places)
    assert spec.wedges[0].start == 0
    assert sum(shares(spec.wedges).values()) == 1
    assert GameReport(spec).prizes == shares(GameSpec(sectors=sectors).wedges)
    if order == "opposite":
        check_opposite(spec.wedges)


def test_spare_gaps_take_the_label_of_a_listed_free_spin_and_never_a_prize():
    listed = GameSpec(sectors=["a", {"label": "Encore", "effect": "free-spin"}], pegs={"count": 5})
    assert shares(listed.wedges) == {"a": Fraction(2, 5), "Encore": Fraction(3, 5)}
    clash = GameSpec(sectors=["a", {"label": "Free spin", "effect": "prize"}], pegs={"count": 5})
    assert GameReport(clash).prizes == {"a": Fraction(1, 2), "Free spin": Fraction(1, 2)}


def test_too_many_pegs_for_the_disc():
    with refused("pegs-too-close", most=60):
        peg_places(GameSpec(sectors=["a", "b"], pegs={"count": 61}), PegCircle(110, 5, round))
