"""The project's own programs, and the flags, subcommands and variables that they take."""
