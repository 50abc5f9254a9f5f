"""Settings files that name paths and commands. Each format is one module."""
