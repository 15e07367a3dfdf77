"""The one error that `core` raises on purpose."""

__all__ = ["DataError"]


class DataError(ValueError):
    """Input that allows no answer. The message names the cause and the way out, in plain text."""
