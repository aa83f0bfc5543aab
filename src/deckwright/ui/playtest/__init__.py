"""The playtest screen: the lobby and the table."""
