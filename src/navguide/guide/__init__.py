"""The navigation guide: its model, parser, verifier and writers."""
