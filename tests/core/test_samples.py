from pathlib import Path

import pandas as pd
import pytest

from core import samples, tables
from core.errors import DataError


@pytest.mark.parametrize("name", samples.CATALOGUE)
def test_a_sample_is_credited_and_reads_like_an_upload_of_its_file(name):
    folder = Path(samples.__file__).parent
    assert f"`{name}.csv`" in (folder / "CREDITS.md").read_text(encoding="utf-8")
    uploaded = tables.read((folder / f"{name}.csv").read_bytes(), f"{name}.csv").frame
    pd.testing.assert_frame_equal(
        samples.load(name), uploaded, check_categorical=False, check_dtype=False, check_exact=True
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: samples.load("iris"), "no sample"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
