"""Reads and writes deck files for any game. `reader` and `writer` are the ways in; `formats` is a game's part."""
