import numpy as np
import pytest

from fab.errors import InputError
from fab.geometry.random_shape import random_shape
from fab.reading.rolls import Run, read_rolls, rolls_bytes
from fab.reading.stored_dice import stored_die

COUNTS = np.arange(100, 136)


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"{index}.csv" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return read_rolls(paths, stored_die("classic").shape)

    return read


def simulated(counts=COUNTS, seed=1, shape=None):
    return rolls_bytes(
        shape or stored_die("classic").shape, counts, Run(seed, "bounce 0.5, friction 0.5"), 2
    )


def tally(counts):
    return "".join(f"{face},{count}\n" for face, count in enumerate(counts, 1)).encode()


def through_excel(content):
    return b"".join(line.replace(b",", b";") + b";;\r\n" for line in content.splitlines())


def test_runs_with_different_seeds_add_up(read):
    rolls = read(simulated(), through_excel(simulated(COUNTS + 1, seed=2)))
    assert rolls.counts.tolist() == (2 * COUNTS + 1).tolist()
    assert (rolls.total, rolls.simulated, rolls.seeds, rolls.warnings) == (8496, True, (1, 2), ())


def test_the_same_run_is_refused_though_longer_or_saved_again(read):
    for first, second in [
        (simulated(), through_excel(simulated(2 * COUNTS))),
        (tally(COUNTS), tally(COUNTS)),
    ]:
        with pytest.raises(InputError, match=r"1.csv: this is the same run as .*0.csv"):
            read(first, second)


def test_rolls_of_another_shape_are_refused(read):
    other = simulated(shape=random_shape(1))
    fewer_faces = simulated(COUNTS[:20], shape=random_shape(1))
    for content in (other, fewer_faces, through_excel(other), b"1\n2\n3\n4\n5\n6\n7\n" * 50):
        with pytest.raises(InputError, match="of another shape"):
            read(content)


def test_real_rolls_are_not_called_simulated(read):
    assert not read(tally(COUNTS)).simulated
    mixed = read(tally(COUNTS + 1), simulated())
    assert not mixed.simulated
    assert "added to real ones" in mixed.warnings[0]


def test_a_file_that_was_cut_short_is_noticed(read):
    assert "fab wrote 4,230 rolls" in read(simulated()[:-2]).warnings[0]


def test_shares_cannot_be_added_without_their_total(read):
    with pytest.raises(InputError, match="without the number of rolls"):
        read(tally(COUNTS / COUNTS.sum()), tally(COUNTS))
