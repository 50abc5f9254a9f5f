"""Changes to a guide that keep every other byte."""
