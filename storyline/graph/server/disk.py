"""Detect a full disk, on which Neo4j can neither commit, start nor shut down."""

import shutil

from storyline.errors import DatabaseError
from storyline.graph.server.folder import Folder

_LEAST_ROOM = 10_000_000  # bytes


def is_full(folder: Folder) -> bool:
    try:
        nearest = next(path for path in (folder.root, *folder.root.parents) if path.exists())
        return shutil.disk_usage(nearest).free < _LEAST_ROOM
    except OSError:
        return False


def require_room(folder: Folder) -> None:
    if is_full(folder):
        raise DatabaseError(
            f"The disk that holds {folder.root.parent} is full; free some space there, and run "
            "the command again."
        )
