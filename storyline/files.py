"""Files that are written whole or not at all."""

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
    """Give an empty file to fill, which takes the place of `path` if all goes well."""
    try:
        is_stream = path.exists() and not path.is_file()
        with _copied_to(path) if is_stream else _renamed_to(path, permissions) as draft:
            yield draft
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Put that right or name another place, and "
            "run this again."
        ) from error


@contextmanager
def _renamed_to(path: Path, permissions: int) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    # Hidden, so that an ingest of the folder skips a draft that a killed process left.
    draft = target.with_name(f".storyline-{secrets.token_hex(8)}.partial")
    if target.exists():  # a private file stays private
        permissions &= target.stat().st_mode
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
