"""Errors whose message is written for the user."""


class DeckwrightError(Exception):
    """An expected failure. The window and the command line show the message as it is, without a traceback."""


class InputError(DeckwrightError):
    """A file, query or value that cannot be used."""


class IllegalActionError(DeckwrightError):
    """A move that the rules refuse. The game state is unchanged."""


class CancelledError(DeckwrightError):
    """The user stopped a long task."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)
