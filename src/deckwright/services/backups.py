"""Backing up, restoring, and getting a library into a state that is safe to open."""

import logging
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from deckwright.engine.errors import InputError
from deckwright.engine.text import counted
from deckwright.services.changes import Change, Changes, Topic
from deckwright.services.home import Home
from deckwright.storage import library_file, migrations
from deckwright.storage.backups import AUTOMATIC, Backup, BackupFolder, write_backup
from deckwright.storage.errors import DamagedError, StorageError, storage_errors
from deckwright.storage.files import replacing, scratch_beside

log = logging.getLogger(__name__)

_INTERVAL = timedelta(minutes=30)


class LibraryLostError(StorageError):
    """The library is damaged or gone. It stays as it is until `restore` or `start_afresh` sets it aside."""

    def __init__(self, cause: str, backup: Backup | None) -> None:
        self.cause = cause
        self.backup = backup
        if backup is None:
            advice = (
                "There is no automatic backup. Restore a backup file of your own, or open the window to start anew."
            )
        else:
            advice = f'To go back to the newest good backup, run: deckwright restore "{backup.path}"'
        super().__init__(f"{cause} Nothing was overwritten. {advice}")


@dataclass(frozen=True, slots=True)
class Contents:
    decks: tuple[str, ...]
    copies: int
    own_cards: int
    photos: int
    saved_games: int

    def __str__(self) -> str:
        counts = {
            "deck": len(self.decks),
            "owned card": self.copies,
            "self-made card": self.own_cards,
            "photo": self.photos,
            "saved game": self.saved_games,
        }
        return ", ".join(counted(count, noun) for noun, count in counts.items())


class Backups:
    def __init__(self, home: Home, changes: Changes) -> None:
        self._home = home
        self._folder = BackupFolder(home.backups)
        self._edited = False
        changes.listen(self._follow)

    def all(self) -> list[Backup]:
        return self._folder.all()

    def take(self, reason: str) -> Backup:
        """Back up now. The reason is lower-case words joined by hyphens, such as "before-import"."""
        return self._folder.take(self._home.library, reason)

    def take_if_due(self, interval: timedelta = _INTERVAL) -> Backup | None:
        """Back up if there are edits and the last automatic backup is old enough. A failure is only logged."""
        newest = next((backup for backup in self.all() if backup.reason == AUTOMATIC), None)
        if not self._edited or (newest and timedelta() <= datetime.now(UTC) - newest.taken < interval):
            return None
        self._edited = False
        try:
            return self.take(AUTOMATIC)
        except StorageError as error:
            self._edited = True
            log.warning("The automatic backup failed. %s", error)
            return None

    def save_to(self, path: Path) -> None:
        """Write one file with everything of the user's."""
        if path.resolve() in (self._home.library.resolve(), self._home.catalogue.resolve()):
            raise InputError(f"{path} is in use by Deckwright. Choose another name for the backup.")
        write_backup(self._home.library, path)

    def _follow(self, change: Change) -> None:
        self._edited |= change.topic is not Topic.SETTINGS


def ready_library(home: Home) -> None:
    """Create, check or upgrade the library, whichever is due."""
    backups = BackupFolder(home.backups)
    with storage_errors(home.folder):
        home.folder.mkdir(parents=True, exist_ok=True)
    if not home.library.exists():
        if backup := backups.newest_good():
            raise LibraryLostError(f"{home.library} is missing.", backup)
        library_file.create(home.library)
    try:
        revision = library_file.check(home.library)
    except DamagedError as error:
        raise LibraryLostError(str(error), backups.newest_good()) from error
    if revision != migrations.REVISIONS[-1]:
        backups.take(home.library, "before-upgrade")
        library_file.upgrade(home.library)


def contents_of(backup: Path) -> Contents:
    """Check a backup file, and say what it holds."""
    if not backup.is_file():
        raise InputError(f"There is no file {backup}.")
    library_file.check(backup, thorough=True)
    with storage_errors(backup), closing(library_file.open_read_only(backup)) as connection:
        names = connection.execute("SELECT json_extract(content, '$.name') FROM deck ORDER BY 1").fetchall()
        counts = connection.execute(
            "SELECT (SELECT coalesce(sum(count), 0) FROM holding), (SELECT count(*) FROM own_card), "
            "(SELECT count(*) FROM photo), (SELECT count(*) FROM saved_game)"
        ).fetchone()
    return Contents(tuple(name for (name,) in names), *counts)


def restore(home: Home, backup: Path) -> Path | None:
    """Replace the library with a backup's contents. Returns where the replaced library was kept, if there was one."""
    contents_of(backup)
    with storage_errors(home.library), scratch_beside(home.library) as restored:
        home.folder.mkdir(parents=True, exist_ok=True)
        library_file.copy(backup, restored)  # first, since taking a backup may rotate this one away
        library_file.upgrade(restored)
        if _is_sound(home.library):
            kept = BackupFolder(home.backups).take(home.library, "before-restore").path
            # Written into the live file, so that a window that has it open sees the change.
            library_file.copy(restored, home.library, standalone=False)
            return kept
        with replacing(home.library) as scratch:
            restored.replace(scratch)
            return library_file.set_aside(home.library)


def start_afresh(home: Home) -> Path | None:
    """Set a damaged library aside and make an empty one. Returns where the old one was kept."""
    kept = library_file.set_aside(home.library)
    library_file.create(home.library)
    return kept


def _is_sound(library: Path) -> bool:
    try:
        return library.exists() and bool(library_file.check(library, thorough=True))
    except DamagedError:
        return False
