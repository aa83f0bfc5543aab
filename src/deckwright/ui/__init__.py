"""The window. It draws what the services and games describe, and decides no rule."""
