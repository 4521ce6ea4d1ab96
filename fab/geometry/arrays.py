"""The names of the two kinds of array that are passed around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# Each side's faces, from 0.
Regions = tuple[tuple[int, ...], ...]
