"""The screen where users enter their own cards."""
