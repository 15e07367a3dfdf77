import tomllib

from pages.ui.charts import marks
from tests.pages.driver import ROOT


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_colour_has_an_ink_that_can_be_read_on_each_theme():
    theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    assert set(marks.INKS) == {value for value in vars(marks).values() if isinstance(value, str) and value[:1] == "#"}
    for inks in marks.INKS.values():
        for ink, name in zip(inks, ("light", "dark"), strict=True):
            dark, light = sorted((luminance(ink), luminance(theme[name]["backgroundColor"])))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, name)
