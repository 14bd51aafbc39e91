"""Names for the arrays that the steps hand to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV does not declare which type of number it returns, so the first two cannot be narrower.
Pixels = NDArray[Any]
Numbers = NDArray[Any]
Flags = NDArray[np.bool_]
