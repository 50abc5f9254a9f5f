"""The language server. It parses nothing itself."""
