"""From a card's raw text to clean pieces, one for each ability, and on to tokens."""
