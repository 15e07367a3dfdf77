"""Charts and their words, still or following a slider."""
