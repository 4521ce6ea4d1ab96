"""Type aliases for arrays, and for the grouping of a die's faces."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# The indices of the faces that make up each side of a die.
Regions = tuple[tuple[int, ...], ...]
