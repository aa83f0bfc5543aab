"""Verified copies of the library, and how long each is kept."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from deckwright.storage import library_file
from deckwright.storage.errors import StorageError, storage_errors
from deckwright.storage.files import replacing

SUFFIX = ".deckwright"
AUTOMATIC = "automatic"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-([a-z-]+)")
_TIME = "%Y%m%d-%H%M%S-%f"

_KEEP_PER_REASON = 10
_KEEP_PER_PERIOD: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (7, lambda taken: taken.date()),
    (5, lambda taken: taken.isocalendar()[:2]),
    (12, lambda taken: (taken.year, taken.month)),
)


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken: datetime
    reason: str  # "automatic", or what it was taken before, such as "before-import"


def write_backup(library: Path, target: Path) -> None:
    """A backup is itself a library. It gets its name only after it has passed the integrity check."""
    with replacing(target) as scratch:
        library_file.copy(library, scratch)
        library_file.check(scratch, thorough=True)


class BackupFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[Backup]:
        """Newest first."""
        backups = []
        for path in sorted(self.folder.glob(f"*{SUFFIX}"), reverse=True):
            if match := _NAME.fullmatch(path.stem):
                backups.append(Backup(path, datetime.strptime(match[1], _TIME).replace(tzinfo=UTC), match[2]))
        return backups

    def newest_good(self) -> Backup | None:
        for backup in self.all():
            try:
                library_file.check(backup.path, thorough=True)
            except StorageError:
                continue
            return backup
        return None

    def take(self, library: Path, reason: str, now: datetime | None = None) -> Backup:
        taken = now or datetime.now(UTC)
        backup = Backup(self.folder / f"{taken.strftime(_TIME)}-{reason}{SUFFIX}", taken, reason)
        with storage_errors(self.folder):
            self.folder.mkdir(exist_ok=True)
            write_backup(library, backup.path)
            backups = self.all()
            for old in set(backups) - _to_keep(backups) - {backup}:
                old.path.unlink(missing_ok=True)
        return backup


def _to_keep(newest_first: Sequence[Backup]) -> set[Backup]:
    """The latest few for each reason, and the last one of each recent day, week and month that has any."""
    keep: set[Backup] = set()
    for reason in {backup.reason for backup in newest_first}:
        keep.update([backup for backup in newest_first if backup.reason == reason][:_KEEP_PER_REASON])
    for count, period_of in _KEEP_PER_PERIOD:
        last_of_period: dict[Hashable, Backup] = {}
        for backup in newest_first:
            last_of_period.setdefault(period_of(backup.taken), backup)
        keep.update(list(last_of_period.values())[:count])
    return keep
