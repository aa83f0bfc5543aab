"""The Lab screen: odds, simulation, comparison and swaps."""
