"""Process-wide set-up that Streamlit's configuration has no option for."""

import gc
from functools import cache

import scipy.linalg  # noqa: F401  (loads SciPy's own BLAS, so that it is limited too)
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from core import tables


@cache
def prepare() -> None:
    # Visitors already run in parallel; BLAS threads on top of them stall a room.
    threadpool_limits(1)
    # Starlette would spool any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * tables.MAX_BYTES
    # Imported modules live for good, and scanning them is what makes a full collection pause everyone.
    gc.freeze()
