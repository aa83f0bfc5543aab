"""The cards that users enter themselves, with their photos and files."""
