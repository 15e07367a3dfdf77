"""The workshop: guided steps through the lessons."""
