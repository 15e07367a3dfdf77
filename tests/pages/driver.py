"""Drives the app through Streamlit's AppTest."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pyarrow as pa
from streamlit.testing.v1 import AppTest

from pages.ui import scenes
from pages.ui.links.keys import PAGES
from pages.ui.links.link import Link

ROOT = Path(__file__).parents[2]


def visit(url, app=None):
    """Opens "page?query", in a new session unless one is given."""
    name, _, query = url.partition("?")
    app = app or AppTest.from_file(ROOT / "app.py", default_timeout=120)
    app.switch_page(PAGES[name].script)
    app.query_params.clear()
    app.query_params.update(parse_qsl(query))
    return run(app)


def run(app):
    """Reruns the app, or the app of a widget that was just set."""
    app = app.run()
    assert not app.exception, (app.exception[0].message, app.exception[0].stack_trace, dict(app.query_params))
    return app


def upload(name, content, app=None):
    app = visit("data", app)
    return run(app.file_uploader[0].upload(name, content.encode() if isinstance(content, str) else content))


def press(app, label):
    (button,) = (button for button in app.button if button.label.startswith(label))
    return run(button.click())


def words(app):
    """All the prose on the page, as a reader sees it."""
    parts = (*app.markdown, *app.caption, *app.warning, *app.info, *app.error)
    prose = " ".join(part.value for part in parts if not part.value.startswith("<style>"))
    return prose.replace("\\", "").replace("\u2060", "").replace("**", "")


def query(app):
    return {key: value[0] if isinstance(value, list) else value for key, value in app.query_params.items()}


def charts(app):
    """For each chart, its spec and its datasets."""
    return [
        (
            json.loads(chart.proto.spec),
            {part.name: pa.ipc.open_stream(part.data.data).read_all().to_pandas() for part in chart.proto.datasets},
        )
        for chart in app.get("vega_lite_chart")
    ]


def link(url, file=None):
    name, _, written = url.partition("?")
    return Link(PAGES[name], dict(parse_qsl(written)), file)


def figures(url, file=None):
    return scenes.figures(link(url, file))
