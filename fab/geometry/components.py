"""Finds the connected components of a graph."""

import numpy as np
from scipy.sparse import coo_array, csgraph

from fab.geometry.arrays import Ints


def connected_components(count: int, first: Ints, second: Ints) -> Ints:
    """Label each of `count` nodes with its component. Edge n joins first[n] to second[n]."""
    links = coo_array((np.ones(len(first), np.bool_), (first, second)), (count, count))
    return np.asarray(csgraph.connected_components(links, directed=False)[1], np.int64)
