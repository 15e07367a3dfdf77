"""The practice page: a lesson's problems to answer, or a sheet of them to print."""

from .page import PAGE, show

__all__ = ["PAGE", "show"]
