"""What lessons are made of, and how one is shown."""
