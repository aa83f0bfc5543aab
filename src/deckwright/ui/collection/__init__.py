"""The Collection screen."""
