import random

import pytest

from fab.inputs.tallies.layout import Settings
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
from problems import codes, refused
from roll_layouts import settings_of

DIE = Outcomes("side", 6)
TOTALS = Outcomes("total", 11, [str(total) for total in range(2, 13)], of_totals=True)
RED, BLUE = (random.Random(seed).choices(range(1, 7), k=60) for seed in (1, 2))
SUMS = [red + blue for red, blue in zip(RED, BLUE, strict=True)]


def log(header, pattern):
    rolls = enumerate(zip(RED, BLUE, strict=True), 1)
    rows = (pattern.format(n=n, r=r, b=b, s=r + b, m=n % 60) for n, (r, b) in rolls)
    return "\n".join([header, *rows]) + "\n"


def tally(header, pattern):
    counts = ((face, RED.count(face), BLUE.count(face)) for face in range(1, 7))
    return "\n".join([header, *(pattern.format(f=f, r=r, b=b, s=r + b) for f, r, b in counts)])


def counts(rolls, faces=range(1, 7)):
    return tuple(map(rolls.count, faces))


def across(name, rolls):
    return f"{name},{','.join(map(str, counts(rolls)))}\n"


@pytest.fixture
def read(tmp_path):
    def read(text, outcomes=DIE, by=None):
        (tmp_path / "rolls.csv").write_text(text, encoding="utf-8")
        return read_tally(tmp_path / "rolls.csv", outcomes, Settings(by=by))

    return read


@pytest.mark.parametrize(
    ("header", "pattern", "names"),
    [
        ("red,blue", "{r},{b}", "red|blue"),
        ("Class 5 dice\n\nRed die;Blue die;Total", "{r};{b};{s}", "Red die|Blue die"),
        ("red blue", "{r} {b}", "red|blue"),
        ("Roll,Die 1,Die 2,Sum", "{n},{r},{b},{s}", "Die 1|Die 2"),
        (",d1,d2,both", "{n},{r},{b},{s}", "d1|d2"),
        ("Sum,Die A,Die B", "{s},{r},{b}", "Die A|Die B"),
        ("Wurf;Würfel 1;Würfel 2;Summe", "{n};{r};{b};{s}", "Würfel 1|Würfel 2"),
        ("when,who,class,red,blue,bonus", "10:{m:02},Ann,5,{r},{b},2", "red|blue"),
        ("who,red,blue", "Max,{r},{b}", "red|blue"),
        ("red result,blue result", "{r},{b}", "red result|blue result"),
        ("die,result", "red,{r}\nBlue,{b}", "red|Blue"),
        ("Result,Colour", "{r},red\n{b},blue", "red|blue"),
        ("die,roll", "1,{r}\n2,{b}", "1|2"),
        ("Roll,Die no.,Score", "{n},1,{r}\n{n},2,{b}", "1|2"),
        ("set,die,result,obs", "red,d6,{r},{n}\nblue,d6,{b},{n}", "red|blue"),
        ("set,die,result", "1,1,{r}\n2,2,{b}", "1, 1|2, 2"),
        ("Timestamp,Name,Die,Value", "1/2/2026 10:{m:02},Ann,a,{r}\n1/2/2026,Bo,b,{b}", "a|b"),
    ],
)
def test_every_form_of_a_log_gives_each_die_its_rolls_in_order(read, header, pattern, names):
    found = read(log(header, pattern))
    assert [(die.name, list(die.order)) for die in found.dice] == list(
        zip(names.split("|"), (RED, BLUE), strict=True)
    )
    assert (found.counts, found.warnings) == (counts(RED + BLUE), ())


@pytest.mark.parametrize(
    "text",
    [
        tally("face,red,blue", "{f},{r},{b}"),
        tally("Number,red,blue,Total,Expected", "{f},{r},{b},{s},10") + "\nTotal,60,60,120",
        tally("die,face,count", "red,{f},{r}\nblue,{f},{b}") + "\nTotal,,120",
        "die,1,2,3,4,5,6\n" + across("red", RED) + across("blue", BLUE),
        ",1,2,3,4,5,6\n" + across("red", RED) + across("blue", BLUE) + across("Total", RED + BLUE),
    ],
)
def test_every_form_of_a_tally_gives_each_die_its_counts(read, text):
    found = read(text)
    assert {die.name: die.counts for die in found.dice} == {
        "red": counts(RED),
        "blue": counts(BLUE),
    }
    assert found.warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        log("red,blue", "{r},{b}"),
        log("Roll,Die 1,Die 2,Sum", "{n},{r},{b},{s}"),
        log("who,first,second", "Ann,{r},{b}"),
        log("Roll,Total", "{n},{s}"),
        log("", "{s}"),
        " ".join(map(str, SUMS)),
        "Total,Tally\n1,0\n" + "".join(f"{total},{SUMS.count(total)}\n" for total in range(2, 13)),
        "Sum,2,3,4,5,6,7,8,9,10,11,12\nTimes," + ",".join(map(str, counts(SUMS, range(2, 13)))),
    ],
)
def test_totals_come_from_their_column_or_are_added_up(read, text):
    found = read(text, TOTALS)
    assert (found.counts, len(found.dice), found.warnings) == (counts(SUMS, range(2, 13)), 1, ())


def test_columns_of_totals_are_not_added_up(read):
    assert [die.total for die in read(log("red,blue", "{s},{s}"), TOTALS).dice] == [60, 60]


def test_rolls_of_one_die_side_by_side_are_one_die(read):
    (die,) = read(log("Pupil,Roll 1,Roll 2,Total", "Ann,{r},{b},{s}")).dice
    assert die.counts == counts(RED + BLUE)


@pytest.mark.parametrize(("header", "by"), [("Pupil,Result", "pupil"), ("", "1")])
def test_a_column_of_people_is_asked_about(read, header, by):
    text = log(header, "Ann,{r}\nMax,{b}")
    pooled = read(text)
    assert (len(pooled.dice), pooled.total) == (1, 120)
    (remedy,) = pooled.warnings[0].remedies
    assert (remedy.key, remedy.value.lower()) == ("by", by)
    assert [(die.name, die.total) for die in read(text, by=by).dice] == [("Ann", 60), ("Max", 60)]


@pytest.mark.parametrize(
    "names",
    ["Ann,Bo", "Chessex,GameScience", "Player,Dealer", "Result,Foo", "Red,Suma"],
)
def test_columns_that_may_not_be_dice_are_asked_about(read, tmp_path, names):
    with refused("ambiguous-columns") as found:
        read(log(names, "{r},{b}"))
    chosen = [settings_of(answer) for answer in found[0].question.answers]
    dice = [read_tally(tmp_path / "rolls.csv", DIE, settings).dice for settings in chosen]
    assert [[list(die.order) for die in each] for each in dice] == [[RED, BLUE], [RED], [BLUE]]


@pytest.mark.parametrize(
    "names", ["Count,Bo", "Count,Blue", "Player,Dealer", "Me,Class", "Ann,Suma"]
)
def test_a_column_that_may_be_more_counts_is_asked_about(read, tmp_path, names):
    with refused("ambiguous-counts") as found:
        read(tally(f"Face,{names}", "{f},{r},{s}"))
    chosen = [settings_of(answer) for answer in found[0].question.answers]
    totals = [read_tally(tmp_path / "rolls.csv", DIE, settings).total for settings in chosen]
    assert totals == [180, 60, 120]


def test_a_column_that_is_worked_out_from_the_counts_needs_no_question(read):
    text = "Score,Frequency,fx,cf,Period\n1,4,4,4,2\n2,9,18,13,2\n3,7,21,20,2\n"
    assert read(text, Outcomes("side", 3)).counts == (4, 9, 7)


def test_a_column_that_is_left_out_is_named(read):
    found = read(log("Period,Result", "{b},{r}"))
    assert found.counts == counts(RED) and "'Period'" in found.reading


def test_counts_that_happen_to_count_up_are_kept(read):
    coin = Outcomes("side", 2, ["Heads", "Tails"])
    assert read("Face,Group 1,Group 2\nHeads,1,3\nTails,2,0\n", coin).counts == (4, 2)


def test_lines_labelled_by_colour_are_dice(read):
    found = read(f"red: {str(RED)[1:-1]}\nblue: {str(BLUE)[1:-1]}")
    assert {die.name: die.order for die in found.dice} == {"red": RED, "blue": BLUE}


@pytest.mark.parametrize("names", ["Group 1,Group 2", "Team A,Team B"])
def test_a_column_for_each_group_is_a_die(read, names):
    for text in (log(names, "{r},{b}"), tally(f"Face,{names},Class total", "{f},{r},{b},{s}")):
        found = {die.name: die.counts for die in read(text).dice}
        assert found == dict(zip(names.split(","), map(counts, (RED, BLUE)), strict=True))


@pytest.mark.parametrize(
    "faces",
    [
        "Ones,Twos,Threes,Fours,Fives,Sixes",
        "1s,2s,3s,4s,5s,6s",
        ",".join(f"Number of {face}'s" for face in range(1, 7)),
    ],
)
def test_counts_may_be_headed_by_the_faces_in_the_plural(read, faces):
    # So few that they could pass for rolls.
    found = read(f"Pupil,{faces}\nAnn,1,2,3,1,2,3\nBo,2,2,1,4,1,2\n")
    assert {die.name: die.counts for die in found.dice} == {
        "Ann": (1, 2, 3, 1, 2, 3),
        "Bo": (2, 2, 1, 4, 1, 2),
    }


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("d6", "{r}"),
        ("Roll,Modifier,Result", "{r},+{b},{s}"),
        ("Check,Natural roll,Bonus,DC,Result", "Stealth,{r},{b},4,pass"),
        ("Game no.,Natural roll,Bonus", "1,{r},{b}"),
    ],
)
def test_a_players_log_gives_only_what_the_die_showed(read, header, pattern):
    (die,) = read(log(header, pattern)).dice
    assert list(die.order) == RED


def test_labels_may_be_headed_by_what_they_are(read):
    week = Outcomes("side", 2, ["Mon", "Tue"])
    found = read("Die,Day\nold,Mon\nnew,Tue\nold,Mon\nnew,Mon\nold,Tue\n", week)
    assert {die.name: die.counts for die in found.dice} == {"old": (2, 1), "new": (1, 1)}


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Face,Count,Colour", "{f},{r},colour {r}"),
        ("d6,Tally", "{f},{r}"),
        ("d6,Total", "{f},{r}"),
        ("Colour,How many", "{f},{r}"),
    ],
)
def test_a_die_or_a_colour_in_the_header_does_not_split_a_plain_tally(read, header, pattern):
    (die,) = read(tally(header, pattern)).dice
    assert die.counts == counts(RED)


def test_colours_may_be_the_results(read):
    colours = Outcomes("sector", 3, ["red", "blue", "pink"])
    assert read("Colour,Total\nblue,9\nred,14\npink,7\n", colours).counts == (14, 9, 7)
    assert read("Seconds,Colour\n4,red\n6,blue\n5,red\n4,red\n", colours).counts == (3, 1, 0)


def test_a_name_runs_on_under_a_merged_cell_and_case_does_not_matter(read):
    found = read("die,result\nred,1\n,2\n,2\nblue,3\n,3\nRED.,4\n")
    assert {die.name: die.order for die in found.dice} == {"red": [1, 2, 2, 4], "blue": [3, 3]}
    assert codes(found.warnings) == ["die-name-repeated"]


def test_a_name_cannot_command_the_terminal(read):
    assert [die.name for die in read("die,result\n\x1b[2J,1\nb,2\nb,2\n").dice] == [r"\x1b[2J", "b"]


def test_columns_may_differ_in_length_and_run_past_the_head(read):
    found = read("red,blue\n" + "1,2\n5,3\n" * 2000 + ",4\n")
    assert [die.total for die in found.dice] == [4000, 4001]


def test_wheels_are_told_apart_too(read):
    wheel = Outcomes("sector", 2, ["Tea", "Cake"])
    found = read("Wheel,Prize\nold,Tea\nnew,Cake\nold,Tea\nnew,Tea\nold,Cake\n", wheel)
    assert {die.name: die.counts for die in found.dice} == {"old": (2, 1), "new": (1, 1)}


@pytest.mark.parametrize(
    ("text", "outcomes", "line", "expected"),
    [
        (log("red,blue", "{r},{b}") + "3,7\n", DIE, 62, ["no-such-result"]),
        (log("red,blue", "{r},{b}") + "3,4,5\n", DIE, 62, ["extra-rolls"]),
        (log("red,blue", "{r},{b}") + "3,\n", TOTALS, 62, ["not-a-total"]),
        ("3\n0\n9\n", Outcomes("side", 10), 2, ["no-such-result", "add-one", "keep-d10-numbers"]),
        (log("", "{r},{b}"), DIE, None, ["ambiguous-columns"]),
        (log("Die,Blue die", "{r},{b}"), DIE, None, ["ambiguous-columns"]),
        (tally("face,red,blue", "{f},{r},{b}") + "\nTotal,60,61", DIE, 8, ["wrong-total"]),
    ],
)
def test_a_slip_is_refused_with_its_line(read, text, outcomes, line, expected):
    with refused(expected[0]) as found:
        read(text, outcomes)
    assert (found[0].line, codes(found[0].sequel)) == (line, expected[1:])
