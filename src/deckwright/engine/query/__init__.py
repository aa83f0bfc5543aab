"""The search language: one grammar, to which each game adds its own keys."""

from deckwright.engine.query.chips import chips_on, toggle_chip
from deckwright.engine.query.completion import Completion, complete
from deckwright.engine.query.context import SearchContext
from deckwright.engine.query.help import HelpEntry, help_sections
from deckwright.engine.query.index import Results, SearchIndex
from deckwright.engine.query.syntax import QueryError

__all__ = [
    "Completion",
    "HelpEntry",
    "QueryError",
    "Results",
    "SearchContext",
    "SearchIndex",
    "chips_on",
    "complete",
    "help_sections",
    "toggle_chip",
]
