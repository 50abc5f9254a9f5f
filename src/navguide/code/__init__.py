"""What source files declare and import."""
