"""The workshop: guided steps through the lessons."""

from .page import PAGE, show

__all__ = ["PAGE", "show"]
