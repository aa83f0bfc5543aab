"""Digimon's rules engine. `rules.DigimonPlay` is its way in, and documents what a table or bot sees."""
