"""Decompress gzip, xz and bzip2 data, and read the members of zip and tar archives."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.files import is_hidden

_COMPRESSIONS: dict[bytes, tuple[str, Callable[[io.BytesIO], Any]]] = {
    b"\x1f\x8b": ("gzip", gzip.open),
    b"\xfd7zXZ": ("xz", lzma.open),
    **{b"BZh%d1AY&SY" % level: ("bzip2", bz2.open) for level in range(1, 10)},
}
_CORRUPTION_ERRORS = (
    *(OSError, EOFError, ValueError, OverflowError),
    *(zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile),
)
# zipfile's other methods unpack without bound, whatever size a member states.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
WORKBOOK, WORD_DOCUMENT = "xl/workbook.xml", "word/document.xml"
# Office files are zip archives too. Each kind is known by one of its parts.
OFFICE_FILES = {
    WORKBOOK: "a workbook",
    WORD_DOCUMENT: "a Word document",
    "xl/workbook.bin": "a binary workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages file",
}


def unpack(source: str, data: bytes) -> bytes:
    """The content of gzip, xz or bzip2 data, whatever the source is called. Others pass through."""
    for magic, (name, opener) in _COMPRESSIONS.items():
        if data.startswith(magic):
            with _translate_errors(source, name), opener(io.BytesIO(data)) as packed:
                return limits.read_within_limit(source, packed, " once unpacked")
    return data


def office_part(data: bytes) -> str | None:
    """The key in `OFFICE_FILES` of an office file. A zip archive ends with its members' names."""
    if _is_zip(data) and any(part.encode() in data[-2_000_000:] for part in OFFICE_FILES):
        with (
            suppress(*_CORRUPTION_ERRORS, RuntimeError),
            zipfile.ZipFile(io.BytesIO(data)) as archive,
        ):
            return next(filter(archive.namelist().__contains__, OFFICE_FILES), None)
    return None


def is_archive(data: bytes) -> bool:
    return not office_part(data) if _is_zip(data) else data[257:262] == b"ustar"


def members(source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of an archive's visible files, in order. Nothing is written to disk."""
    with _translate_errors(source, "archive"):
        yield from (_zip_members if _is_zip(data) else _tar_members)(source, data)


def zip_member(source: str, data: bytes, name: str, limit: int) -> bytes:
    with _translate_errors(source, "zip"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        _checked_entries(source, archive)
        if (size := archive.getinfo(name).file_size) > limit:
            raise limits.too_large(source, limit, " once unpacked")
        with archive.open(name) as file:
            return file.read(size)


def unzipped_size(source: str, data: bytes) -> int:
    with _translate_errors(source, "zip"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(entry.file_size for entry in _checked_entries(source, archive))


def _is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _zip_members(source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in sorted(_checked_entries(source, archive), key=lambda entry: entry.filename):
            if not entry.filename.endswith("/") and _is_visible(entry.filename):
                with archive.open(entry) as file:
                    yield entry.filename, file.read(entry.file_size)


def _checked_entries(source: str, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    entries = archive.infolist()
    limits.check_archive(source, [entry.file_size for entry in entries])
    if any(entry.compress_type not in _ZIP_METHODS for entry in entries):
        raise _unsupported_packing(source)
    return entries


def _tar_members(source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
        entries = list(islice(tar, limits.MEMBERS + 1))
        limits.check_archive(source, [abs(entry.size) for entry in entries])
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.isfile() and _is_visible(entry.name) and (file := tar.extractfile(entry)):
                yield entry.name, file.read()


def _is_visible(name: str) -> bool:
    return not any(is_hidden(part) for part in PurePosixPath(name).parts)


@contextmanager
def _translate_errors(source: str, kind: str) -> Iterator[None]:
    try:
        yield
    except _CORRUPTION_ERRORS:
        raise InputError(
            f"{source} is a damaged or incomplete {kind} file; get it again."
        ) from None
    except RuntimeError:
        raise _unsupported_packing(source) from None


def _unsupported_packing(source: str) -> InputError:
    return InputError(f"{source} is encrypted or oddly packed; unpack it yourself.")
