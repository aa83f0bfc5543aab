"""Finds the files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them in the package; a checkout keeps them at its root.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent


def cards_db(game_id: str) -> Path:
    return _ROOT / "cards_db" / game_id


def resource(name: str) -> Path:
    return _ROOT / "resources" / name


def manual() -> Path:
    return _ROOT / "docs"
