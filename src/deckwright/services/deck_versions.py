"""Named versions of a deck: copies that later edits leave alone."""

from dataclasses import dataclass, replace

from sqlmodel import col, select

from deckwright.engine.deck import Deck
from deckwright.engine.errors import InputError
from deckwright.services.changes import Change, Topic
from deckwright.services.decks import StoredDeck, new_id
from deckwright.services.history import ReplaceRows
from deckwright.services.workspace import Workspace
from deckwright.storage.library import timestamp
from deckwright.storage.tables import DeckVersionRow


@dataclass(frozen=True, slots=True)
class Version:
    id: str
    deck_id: str
    name: str
    deck: Deck
    created: str


def versions_of(workspace: Workspace, deck_id: str | None = None) -> list[Version]:
    """Newest first: those of one deck, or of every deck."""
    query = select(DeckVersionRow).order_by(col(DeckVersionRow.created).desc())
    with workspace.library.reading() as session:
        rows = session.exec(query if deck_id is None else query.where(DeckVersionRow.deck_id == deck_id))
        return [Version(row.id, row.deck_id, row.name, Deck.from_data(row.content), row.created) for row in rows]


def save_version(workspace: Workspace, deck_id: str, name: str = "") -> Version:
    """A version without a name gets the next number."""
    version = _draft(workspace, _existing(workspace, deck_id), name)
    workspace.history.run(f"save version {version.name}", _put(version))
    return version


def restore_version(workspace: Workspace, version: Version) -> None:
    """Bring back a version's cards and format. A list that no version holds is kept as one first."""
    stored = _existing(workspace, version.deck_id)
    restored = _with_list_of(stored.deck, version.deck)
    if restored == stored.deck:
        return
    commands = [workspace.decks.put_command(replace(stored, deck=restored))]
    if all(_with_list_of(stored.deck, each.deck) != stored.deck for each in versions_of(workspace, stored.id)):
        commands.append(_put(_draft(workspace, stored, f"Before restoring {version.name}")))
    workspace.history.run(f"restore version {version.name}", *commands)


def rename_version(workspace: Workspace, version: Version, name: str) -> None:
    if (name := " ".join(name.split())) and name != version.name:
        workspace.history.run(f"rename version {version.name}", _put(replace(version, name=name)))


def delete_version(workspace: Workspace, version: Version) -> None:
    workspace.history.run(f"delete version {version.name}", replace(_put(version), rows=[]))


def _with_list_of(deck: Deck, source: Deck) -> Deck:
    """The name, notes and tags describe the deck through all its versions, so they stay."""
    return replace(source, name=deck.name, notes=deck.notes, tags=deck.tags)


def _existing(workspace: Workspace, deck_id: str) -> StoredDeck:
    stored = workspace.decks.get(deck_id)
    if stored is None:
        raise InputError("That deck no longer exists.")
    return stored


def _draft(workspace: Workspace, stored: StoredDeck, name: str) -> Version:
    taken = [version.name for version in versions_of(workspace, stored.id)]
    numbered = (f"Version {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
    name = " ".join(name.split()) or next(each for each in numbered if each not in taken)
    return Version(new_id(), stored.id, name, stored.deck, timestamp())


def _put(version: Version) -> ReplaceRows:
    row = {
        "id": version.id,
        "deck_id": version.deck_id,
        "name": version.name,
        "content": version.deck.to_data(),
        "created": version.created,
    }
    change = Change(Topic.DECK_VERSIONS, version.deck.game, (version.deck_id,))
    return ReplaceRows("deck_version", {"id": version.id}, [row], change)
