"""Parts that pages are built from. Nothing here knows a lesson."""
