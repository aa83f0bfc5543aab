"""The Lab: odds, simulation and decisions. Workers import this package, so it imports nothing itself."""
