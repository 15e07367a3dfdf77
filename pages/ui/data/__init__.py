"""The table that a page is on: a simulation, a sample or an upload."""
