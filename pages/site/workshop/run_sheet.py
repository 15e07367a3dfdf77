"""The workshop as one self-contained page of HTML, for printing."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from pages.ui.links.keys import PRODUCT

from .steps import Step

_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 46em; margin: 2em auto; }
section { break-inside: avoid; border-top: 1px solid #999; }
h2 { font-size: 1em; } p { margin: 0.3em 0; } a { color: inherit; overflow-wrap: anywhere; }
"""


@dataclass(frozen=True)
class Slot:
    """A step's place in one run of the workshop."""

    step: Step
    start: int
    minutes: int
    url: str

    @property
    def timing(self) -> str:
        return f"Minutes {self.start} to {self.start + self.minutes}"


def write(slots: Sequence[Slot]) -> str:
    title = f"{PRODUCT}: {sum(slot.minutes for slot in slots)}-minute run sheet"
    sections = "".join(_section(place, slot) for place, slot in enumerate(slots, 1))
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body><h1>{title}</h1>{sections}</body></html>'


def _section(place: int, slot: Slot) -> str:
    step, url = slot.step, escape(slot.url)
    reveal = "".join(f"<b>{escape(part)}</b>" if at % 2 else escape(part) for at, part in enumerate(step.reveal))
    return (
        f'<section><h2>{place}. {step.page.title} · {slot.timing}</h2><p><a href="{url}">{url}</a></p>'
        f"<p><i>Ask:</i> {escape(step.question)}</p><p><i>Reveal:</i> {reveal}</p>"
        f"<p><i>Notes:</i> {escape(step.notes)}</p></section>"
    )
