"""Decks in and out of the window."""

from deckwright.ui.exchange.export_menu import ExportMenu
from deckwright.ui.exchange.import_dialog import accept_deck_drops, import_decks

__all__ = ["ExportMenu", "accept_deck_drops", "import_decks"]
