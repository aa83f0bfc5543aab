"""A game of DiaFight in progress."""
