"""The Digimon Card Game (2020)."""
