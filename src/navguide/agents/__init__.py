"""What we know of each coding agent."""
