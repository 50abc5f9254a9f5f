"""Hooks and agent instructions, as changes to the files that other tools read."""
