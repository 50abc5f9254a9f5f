"""One thin module per command, imported only when that command is asked for."""
