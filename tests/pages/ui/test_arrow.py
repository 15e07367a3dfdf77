import numpy as np
import pyarrow as pa
import pytest

from pages.ui.charts import arrow


@pytest.mark.parametrize("rows", [0, 1, 3, 8, 301])
@pytest.mark.parametrize("extra", [{}, {"text": np.array(["λ"], dtype=object)}])
def test_arrow_reads_back_what_was_written(rows, extra):
    wild = np.resize([np.nan, -np.inf, 1e-300], rows)
    columns = {"x": np.arange(2.0 * rows)[::2], "y": wild, "y2": np.array([7]), **extra}
    read = pa.ipc.open_stream(arrow.stream(columns)).read_all()
    assert read.column_names == list(columns)
    for name, values in columns.items():
        np.testing.assert_array_equal(read[name].to_numpy(), np.broadcast_to(values, rows))
