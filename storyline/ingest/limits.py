"""Limits on the size and depth of input. They are listed in docs/reference/inputs.md."""

import io
from collections.abc import Sequence
from typing import BinaryIO

from storyline.errors import InputError

MB = 1_000_000
FILE_BYTES = 500 * MB  # on disk, and again once unpacked
DOWNLOAD_BYTES = 100 * MB
DOWNLOAD_SECONDS = 120.0
SILENCE_SECONDS = 20.0
MARKUP_BYTES = 50 * MB  # feeds and pages are parsed whole, tables a row at a time
JSON_BYTES = 100 * MB
EXPORT_BYTES = 100 * MB  # of a news database, as text, HTML or an unpacked Word document
WORKBOOK_BYTES = 250 * MB
SHEET_ROWS = 1_048_576  # as in Excel
LEAST_ROW_BYTES = 100  # what a Parquet row counts as, however well it compresses
MEMBERS = 200_000
ARCHIVE_NESTING = 3
ROW_CHARACTERS = 5_000_000
COLUMNS = 16_384  # as in Excel
URL_CHARACTERS = 32_000
HOST_CHARACTERS = 253  # as in DNS
NESTING = 500
ENTITY_CHARACTERS = 200
ATTRIBUTES = 1000  # of one tag
PAGE_TAGS = 50_000  # a busy front page has under 10,000


def too_large(source: str, limit: int, state: str = "") -> InputError:
    return InputError(
        f"{source} is over the limit of {limit / MB:g} MB{state}; split it into smaller files."
    )


def read_within_limit(source: str, stream: BinaryIO | io.BufferedIOBase, state: str = "") -> bytes:
    """All of a stream whose size is not known beforehand."""
    content = io.BytesIO()
    while chunk := stream.read(MB):
        content.write(chunk)
        if content.tell() > FILE_BYTES:
            raise too_large(source, FILE_BYTES, state)
    return content.getvalue()


def check_archive(source: str, sizes: Sequence[int]) -> None:
    if len(sizes) > MEMBERS:
        raise InputError(f"{source} is over the limit of {MEMBERS:,} files; split it.")
    if sum(sizes) > FILE_BYTES:
        raise too_large(source, FILE_BYTES, " once unpacked")


def too_deep(where: str) -> InputError:
    return InputError(f"{where} is nested over {NESTING} levels deep; check that it is news.")
