"""Card pictures in the window."""
