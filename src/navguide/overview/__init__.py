"""What each file and directory is for, and how much it matters."""
