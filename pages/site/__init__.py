"""The frame around every page, and the pages that aren't lessons."""
