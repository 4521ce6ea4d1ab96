"""Groups of things that are joined in pairs."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fab.geometry.arrays import Ints


def joined(count: int, first: Ints, second: Ints) -> Ints:
    """(count,) each thing's group, from 0, where `first[n]` is joined to `second[n]`."""
    links = coo_array((np.ones(len(first), np.bool_), (first, second)), (count, count))
    return np.asarray(connected_components(links, directed=False)[1], np.int64)
