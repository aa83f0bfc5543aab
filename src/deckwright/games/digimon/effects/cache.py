"""Compiled trees on disk, so that only new or changed cards are ever compiled twice. It can always be deleted."""

import hashlib
import json
import logging
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from deckwright import __version__
from deckwright.engine.bundled import cards_db
from deckwright.games.digimon.card import DigimonCard

log = logging.getLogger(__name__)
_FILE_NAME = "digimon-effects.cache"


@cache
def compiler_version() -> str:
    """A digest of the compiler and its tables, so that no change to either can leave a stale tree in use."""
    digest = hashlib.sha256(__version__.encode())  # a frozen build has no source files, but has a version
    tables = [cards_db("digimon") / name for name in ("corrections.toml", "effects.json", "traits.toml")]
    for path in sorted(Path(__file__).parent.rglob("*.py")) + tables:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def key_of(card: DigimonCard) -> str:
    """All that a card's tree depends on."""
    facts = (card.number, card.name, card.category, card.source, tuple(card.wording), tuple(card.second_wording or ()))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


class TreeCache:
    """One file: a line with the compiler's version and the digest of the rest, then a line for each card."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE_NAME
        self._lines: dict[str, str] | None = None

    def _known(self) -> dict[str, str]:
        if self._lines is None:
            self._lines = self._read()
        return self._lines

    def __contains__(self, card: DigimonCard) -> bool:
        return key_of(card) in self._known()

    def get(self, card: DigimonCard) -> Any:
        """The card's abilities as JSON data, or None."""
        line = self._known().get(key_of(card))
        return None if line is None else json.loads(line)

    def add(self, trees: dict[DigimonCard, Any]) -> None:
        """Another program may be writing too. Each replaces the file whole, so at worst some work is done again."""
        new = {key_of(card): json.dumps(tree, separators=(",", ":")) for card, tree in trees.items()}
        self._lines = self._known() | self._read() | new
        body = "".join(f"{key} {line}\n" for key, line in self._lines.items()).encode()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent) as scratch:
                draft = Path(scratch) / _FILE_NAME
                draft.write_bytes(_header(body) + b"\n" + body)
                draft.replace(self._path)
        except OSError as error:
            log.warning("Could not save the compiled cards in %s: %s", self._path, error)

    def _read(self) -> dict[str, str]:
        try:
            header, _, body = self._path.read_bytes().partition(b"\n")
        except OSError:
            return {}
        if header != _header(body):
            return {}
        return {line[:24]: line[25:] for line in body.decode().splitlines()}


def _header(body: bytes) -> bytes:
    return f"{compiler_version()} {hashlib.sha256(body).hexdigest()}".encode()


_in_use: TreeCache | None = None


def use_cache(folder: Path | None) -> None:
    """Keep what `prepare` compiles in this folder, and look there first. Nothing is read until a tree is needed."""
    global _in_use
    _in_use = None if folder is None else TreeCache(folder)


def cache_in_use() -> TreeCache | None:
    return _in_use
