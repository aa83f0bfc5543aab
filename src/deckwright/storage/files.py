"""Writing a file so that a crash leaves either the old one or the whole new one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckwright.storage.errors import storage_errors


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """An unused name in the same folder, and so on the same disk. Whatever is left under it is removed."""
    scratch = path.with_name(f".deckwright-{secrets.token_hex(6)}.tmp")
    try:
        yield scratch
    finally:
        if scratch.exists():
            scratch.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path to fill, which takes the place of `path` if the block succeeds."""
    with storage_errors(path), scratch_beside(path) as scratch:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
        sync_folder(path.parent)


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows cannot open a folder, and does not need to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
