"""Playing one game at the table: its history, its saves and its results."""
