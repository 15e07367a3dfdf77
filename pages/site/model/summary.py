"""The five sentences that open the report, for someone who reads no further."""

from . import drivers, failures, quality
from .findings import Findings, Lead


def sentences(found: Findings) -> list[str]:
    """One for each of the page's questions, written like `words.Words`."""
    model = found.study.model
    answers = (
        quality.how_good(model, found.setup),
        quality.what_was_chosen(found),
        drivers.importance(found),
        failures.overall(found),
    )
    return [next(part.words for part in parts if isinstance(part, Lead)) for parts in answers]
