"""Project trees in the notations that people already use in their documents."""
