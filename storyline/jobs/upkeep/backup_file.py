"""A backup's file: gzipped lines of JSON, with a header first and the SHA-256 of the rest last."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from storyline import __version__
from storyline.errors import InputError

FORMAT = 1

# Every format starts with these bytes, so that any Storyline can tell a backup from another file.
_OPENING = b'{"storyline":"backup",'


@dataclass(frozen=True)
class Header:
    schema: int
    made: str
    lines: int  # between the header and the checksum


def write(path: Path, schema: int, lines: Iterable[dict[str, Any]]) -> None:
    header = {
        "storyline": "backup",
        "format": FORMAT,
        "schema": schema,
        "version": __version__,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    digest = sha256(opening := _line(header))
    with path.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=1, fileobj=raw) as file:
        file.write(opening)
        for line in map(_line, lines):
            digest.update(line)
            file.write(line)
        file.write(_line({"sha256": digest.hexdigest()}))


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_OPENING)) == _OPENING
    except gzip.BadGzipFile, EOFError, zlib.error:
        return False


def verify(path: Path, latest_schema: int) -> Header:
    """Read a backup through, and refuse one that is not whole or that this version cannot read."""
    lines = _checked_lines(path)
    try:
        header = json.loads(next(lines))
        newer = header["format"] > FORMAT or header["schema"] > latest_schema
        version, made = header["version"], header["made"]
    except ValueError, KeyError, TypeError:
        raise _damaged(path) from None
    if newer:
        raise InputError(f"{path} is from a newer Storyline ({version}); upgrade to restore it.")
    return Header(header["schema"], made, sum(1 for _ in lines))


def read(path: Path) -> Iterator[dict[str, Any]]:
    """The lines that were given to `write`."""
    lines = _checked_lines(path)
    next(lines)
    return map(json.loads, lines)


def _checked_lines(path: Path) -> Iterator[bytes]:
    digest = sha256()
    try:
        if not is_backup(path):
            raise InputError(f"{path} is not a Storyline backup; `storyline backup` makes one.")
        with gzip.open(path) as file:
            last = next(file)
            for line in file:
                digest.update(last)
                yield last
                last = line
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise _damaged(path) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if last != _line({"sha256": digest.hexdigest()}):
        raise _damaged(path)


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or cut short; restore another copy of it.")
