"""The Decks screen: the card pool, the deck library and the deck being built."""
