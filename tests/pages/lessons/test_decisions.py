import pytest

from tests.pages.driver import visit, words


@pytest.mark.parametrize(
    ("matrix", "sentence"),
    [
        ("fp=-1", "Always decide “positive”"),
        ("fn=-1", "Always decide “negative”"),
        ("fp=0&fn=0", "doesn't matter"),
        ("fp=-1&fn=-1", "reward being wrong"),
    ],
)
def test_a_matrix_without_a_usual_threshold_is_explained(matrix, sentence):
    assert sentence in words(visit(f"decisions?{matrix}"))
