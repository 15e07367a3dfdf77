import pytest

from core.errors import DataError
from pages.ui.links import typed


@pytest.mark.parametrize(
    ("entered", "value"),
    [("2,5", 2.5), ("1/6", 1 / 6), (" −2 ", -2), ("5%", 0.05), ("1e6", 1e6), ("0,125", 0.125), ("1,250,000", 1.25e6)],
)
def test_a_number_is_read_as_it_was_meant(entered, value):
    assert typed.number(entered, -1e9, 1e9) == value


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ("1,500", "Type 1500 or 1.500"),
        ("", "An empty field isn't a number"),
        *((junk, "isn't a number") for junk in ("1/0", "two", "nan", "1_0", "1 5", "1,2,3", "1/2/3", "$5")),
        ("1e10", "from −1×10⁹ to 1×10⁹"),
    ],
)
def test_anything_else_gets_a_message(entered, message):
    with pytest.raises(DataError, match=message):
        typed.number(entered, -1e9, 1e9)


def test_a_count_may_have_a_thousands_mark_but_no_fraction():
    assert typed.number("1,500", 10, 2000, whole=True) == 1500
    with pytest.raises(DataError, match="a whole number"):
        typed.number("20,5", 10, 2000, whole=True)
