"""Every lesson, on every source that it offers, at both ends of every control, shows a result or a plain message."""

import re

import pytest

from core import samples
from pages.ui.links.keys import LESSONS
from tests.pages.driver import charts, run, visit, words

SCENES = [
    (page.name, source)
    for page in LESSONS.values()
    for source in ("sim", *(name for name, sample in samples.CATALOGUE.items() if getattr(sample, page.task)))
]


def assert_sound(app):
    prose, drawn = words(app), charts(app)
    assert drawn or app.warning or "|" in prose
    assert not re.search(r"\b(nan|inf|undefined|None)\b", prose), prose
    for spec, datasets in drawn:
        assert any(len(rows) for rows in datasets.values())
        assert not any(rows.isna().any(axis=None) for rows in datasets.values())
        for channel in spec["encoding"].values():
            low, high = channel["scale"]["domain"]
            assert low < high
            assert low > 0 or channel["scale"]["type"] != "log"


def ends(widget):
    match widget.type:
        case "slider" | "number_input":
            return [type(widget.value)(widget.min), type(widget.value)(widget.max)]
        case "toggle":
            return [not widget.value]
        case "multiselect":
            return [widget.value[:1], []]


def widgets(app, kinds):
    return [(kind, widget.key) for kind in kinds for widget in app.get(kind) if not widget.disabled]


def try_ends(url, kinds):
    app = visit(url)
    for kind, key in widgets(app, kinds):
        if key.endswith("-data-field"):
            continue
        visit(url, app)
        for end in (0,) if kind == "toggle" else (0, -1):
            widget = app.get_by_key(key)
            if widget.type == "selectbox":
                widget.select_index(end % len(widget.options))
            elif widget.type == "select_slider":
                widget.set_value(_option(widget, end))
            else:
                widget.set_value(ends(widget)[end])
            assert_sound(run(app))


def _option(widget, end):
    """The value behind a label, read back from the digits that it shows."""
    plain = widget.options[end].translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return float(plain.replace("×10", "e"))


@pytest.mark.parametrize(("page", "source"), SCENES)
def test_first_screen_at_both_ends_of_every_control(page, source):
    app = visit(f"{page}?data={source}")
    assert charts(app)
    assert len(app.tabs) == len(LESSONS[page].tabs)
    try_ends(f"{page}?data={source}", ("slider", "select_slider", "number_input", "toggle", "selectbox", "multiselect"))


@pytest.mark.parametrize(("page", "source"), SCENES)
def test_deeper_tabs_at_both_ends_of_their_sliders(page, source):
    for place, tab in enumerate(LESSONS[page].tabs[1:], 1):
        url = f"{page}?data={source}&tab={tab}"
        app = visit(url)
        assert_sound(app)
        assert [bool(len(opened.children)) for opened in app.tabs] == [at == place for at in range(len(app.tabs))]
        try_ends(url, ("slider", "select_slider"))


@pytest.mark.parametrize(
    "url",
    [
        *(f"{page}?n=10&test=0.5&noise=0.05&deg=15&m=12&f=line&seen=1000" for page in LESSONS),
        *(f"{page}?n=2000&test=0.1&noise=1.5&shape=uneven&f=step&book=1&basis=radial&cv=loo" for page in LESSONS),
        *(f"{page}?data=longley&deg=15&m=12&book=1&order=1&x1=year&x=year,gnp&cv=holdout" for page in LESSONS),
        *(f"{page}?data=mpg&y=model-year&x1=cylinders&x=origin&deg=15&m=12" for page in LESSONS),
        "decisions?prior=0.01&sep=6&fn=1e9&prev=0.999&refer=-1",
        "decisions?prior=0.99&sep=0.25&fn=0&prev=0.001&refer=1e9",
        "decisions?tn=0&fp=0&fn=0&tp=0",
        "decisions?tn=5&fp=0&fn=0&tp=5",
        "decisions?tn=-3&fp=-1&fn=-2&tp=-9&data=cancer&model=qda",
        "decisions?tn=1&fp=0&fn=0&tp=3&data=credit&model=naive_bayes&order=1",
        "decisions?fp=-1&data=penguins&y=species&pos=gentoo&neg=adelie",
    ],
)
def test_awkward_combinations_in_every_tab(url):
    app = None
    for tab in LESSONS[url.partition("?")[0]].tabs:
        assert_sound(app := visit(f"{url}&tab={tab}", app))


@pytest.mark.parametrize("page", LESSONS)
def test_the_main_slider_changes_the_data_of_charts_but_not_their_specs(page):
    app = visit(page)
    before, first = charts(app), next(node for node in app.main if node.type in ("slider", "select_slider"))
    first.set_value(_option(first, -2) if first.type == "select_slider" else first.value - 1)
    after = charts(run(app))
    assert [spec for spec, _ in after] == [spec for spec, _ in before]
    assert any(
        not rows.equals(old[name])
        for (_, new), (_, old) in zip(after, before, strict=True)
        for name, rows in new.items()
    )
    assert not app.sidebar.slider
    assert not app.sidebar.select_slider
