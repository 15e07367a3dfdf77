"""For each lesson: the deeper tabs, which compute only when open."""
