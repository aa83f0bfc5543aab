"""What the user owns."""
