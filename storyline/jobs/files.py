"""Files that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from storyline.errors import InputError


@contextmanager
def drafting(path: Path, permissions: int = 0o666) -> Iterator[Path]:
    """Give an empty file to fill, which takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(permissions, exist_ok=False)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Put that right or name another place, and "
            "run this again."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
