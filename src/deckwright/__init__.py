"""Deckwright: a deck builder, collection manager and playtester for the Digimon Card Game and DiaFight."""

__version__ = "0.1.0"
