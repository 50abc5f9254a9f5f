"""Source outlines, the index and ranking. Nothing here knows any of our formats."""
