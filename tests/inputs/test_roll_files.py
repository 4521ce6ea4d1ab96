import numpy as np
import pytest

from fab.geometry.random_shape import random_shape
from fab.inputs.roll_files import Run, read_rolls, rolls_bytes
from fab.inputs.stored_dice import stored_die
from fab.inputs.tallies.headings import SURFACE_NAMES
from fab.inputs.tallies.layout import Settings
from fab.simulation.throw import SURFACES
from problems import codes, refused

COUNTS = np.arange(100, 136)


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"{index}.csv" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return read_rolls(paths, stored_die("classic").shape)

    return read


def simulated(counts=COUNTS, seed=1, shape=None, throw="bounce 0.5, friction 0.5"):
    columns = counts if isinstance(counts, dict) else {"count": counts}
    return rolls_bytes(shape or stored_die("classic").shape, columns, Run(seed, throw), 2)


def tally(counts):
    return "".join(f"{face},{count}\n" for face, count in enumerate(counts, 1)).encode()


def through_excel(content):
    return b"".join(line.replace(b",", b";") + b";;\r\n" for line in content.splitlines())


def test_runs_with_different_seeds_add_up(read):
    rolls = read(simulated(), through_excel(simulated(COUNTS + 1, seed=2)))
    assert rolls.columns.tolist() == [(2 * COUNTS + 1).tolist()]
    assert (rolls.total, rolls.simulated, rolls.warnings) == (8496, True, ())


def test_the_same_run_is_refused_though_longer_or_saved_again(read):
    for first, second in [
        (simulated(), through_excel(simulated(2 * COUNTS))),
        (tally(COUNTS), tally(COUNTS)),
    ]:
        with refused("same-run") as found:
            read(first, second)
        assert found[0].file.name == "1.csv" and found[0].values["other"].endswith("0.csv")


def test_rolls_of_another_shape_are_refused(read):
    other = simulated(shape=random_shape(1))
    fewer_faces = simulated(COUNTS[:20], shape=random_shape(1))
    for content in (other, fewer_faces, through_excel(other), b"1\n2\n3\n4\n5\n6\n7\n" * 50):
        with refused("other-shape"):
            read(content)


def test_real_rolls_are_not_called_simulated(read):
    assert not read(tally(COUNTS)).simulated
    mixed = read(tally(COUNTS + 1), simulated())
    assert not mixed.simulated
    assert codes(mixed.warnings) == ["simulated-and-real"]


def test_a_file_that_was_cut_short_is_noticed(read):
    (warning,) = read(simulated()[:-2]).warnings
    assert (warning.code, warning.values["written"]) == ("total-changed", 4230)


def test_shares_cannot_be_added_without_their_total(read):
    with refused("total-needed"):
        read(tally(COUNTS / COUNTS.sum()), tally(COUNTS))


def table(header, *columns, above="", separator=","):
    rows = (separator.join(map(str, row)) for row in zip(range(1, 37), *columns, strict=True))
    return "\n".join([above + header, *rows]).encode()


WOOD, FELT = COUNTS, COUNTS[::-1] * 2


@pytest.mark.parametrize(
    "content",
    [
        simulated({"wood": WOOD, "felt": FELT}),
        through_excel(simulated({"wood": WOOD, "felt": FELT})),
        simulated({"gentle": WOOD, "short print": FELT}),
        table("face,wood,felt", WOOD, FELT),
        table("Face;WOOD;Carpet", WOOD, FELT, separator=";", above="Our d7\n\n"),
        table("face\twood\tfelt\ttotal", WOOD, FELT, WOOD + FELT, separator="\t"),
        table("face,Wood count,Felt count,notes", WOOD, FELT, ["ok"] * 36),
        table("face,wood,felt", WOOD, FELT) + b"\ntotal,4230,8460",
    ],
    ids=range(8),
)
def test_a_column_for_each_table_stays_apart(read, content):
    rolls = read(content)
    assert rolls.columns.tolist() == [WOOD.tolist(), FELT.tolist()]
    assert (rolls.total, rolls.warnings) == (3 * 4230, ())


def test_files_add_up_table_by_table(read):
    both = table("face,wood,felt", WOOD, FELT), table("face,Felt,Wood", FELT + 1, WOOD + 2)
    assert read(*both).columns.tolist() == [(2 * WOOD + 2).tolist(), (2 * FELT + 1).tolist()]
    runs = simulated(), simulated(FELT, throw="bounce 0.25, friction 0.7"), simulated(WOOD + 1, 2)
    assert read(*runs).columns.tolist() == [(2 * WOOD + 1).tolist(), FELT.tolist()]


def test_columns_that_may_not_be_tables_are_asked_about(read):
    with refused("ambiguous-counts"):
        read(table("face,Ann,Bob", WOOD, FELT))


def test_a_slip_in_a_later_column_is_named_by_its_line(read):
    with refused("not-a-count", text="-1") as found:
        read(table("face,wood,felt", WOOD, np.where(np.arange(36) == 2, -1, FELT)))
    assert found[0].line == 4


def test_too_many_columns_are_refused(read):
    with refused("too-many-surfaces", count=33, most=32):
        read(simulated({f"table {n}": COUNTS + n for n in range(33)}))


def test_the_reader_knows_the_simulators_tables():
    assert set(SURFACES) == SURFACE_NAMES


def test_an_answer_goes_only_to_the_file_that_needs_it(tmp_path):
    (doubtful := tmp_path / "a.csv").write_bytes(table("face,Ann,Bob", WOOD, FELT))
    (plain := tmp_path / "b.csv").write_bytes(table("face,count", WOOD + 1))
    shape = stored_die("classic").shape
    rolls = read_rolls([doubtful, plain], shape, Settings("tally", ("face", "Bob")))
    assert rolls.counts.tolist() == (FELT + WOOD + 1).tolist()
