"""Atomic file writing: a file is written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storyline.errors import InputError


@contextmanager
def drafting(path: Path, permissions: int = 0o666) -> Iterator[Path]:
    """`atomic_write` for a path that a user gave, which may be a stream. Raises InputError."""
    try:
        is_stream = path.exists() and not path.is_file()
        if path.is_file():  # a private file stays private
            permissions &= path.stat().st_mode
        with _copied_to(path) if is_stream else atomic_write(path, permissions) as draft:
            yield draft
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Put that right or name another place, and "
            "run this again."
        ) from error


@contextmanager
def atomic_write(path: Path, permissions: int) -> Iterator[Path]:
    """Yield a temporary file beside `path`, and rename it to `path` on success. Raises OSError."""
    target = Path(os.path.realpath(path))
    # Hidden, so that an ingest of the folder skips a draft that a killed process left.
    draft = target.with_name(f".storyline-{secrets.token_hex(8)}.partial")
    try:
        draft.touch(permissions, exist_ok=False)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _copied_to(path: Path) -> Iterator[Path]:
    """For a device or a pipe, such as /dev/stdout, which must not be replaced."""
    with TemporaryDirectory() as folder:
        draft = Path(folder, "draft")
        draft.touch()
        yield draft
        with draft.open("rb") as written, path.open("wb") as stream:
            shutil.copyfileobj(written, stream)
