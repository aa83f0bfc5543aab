"""Finds out whether a window can open, before Qt would abort the process with a misleading message."""

import os
import sys

from deckwright import system_libraries


def why_no_window() -> str:
    """What stands in the way, or "" if nothing."""
    if not sys.platform.startswith("linux"):
        return ""
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        return (
            "There is no display, so the Deckwright window cannot open.\n"
            "The command line works without one: add --help to see its commands."
        )
    missing = system_libraries.missing(window=system_libraries.uses_x11())
    return system_libraries.explain(missing) if missing else ""
