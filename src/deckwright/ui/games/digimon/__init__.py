"""Digimon's own card face and mat."""
