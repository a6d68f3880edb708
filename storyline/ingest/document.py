"""A source's content, unpacked and readable as text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.archives import is_archive, members, unpack
from storyline.ingest.encoding import STRAY_BYTES, encoding_of
from storyline.ingest.files import file_bytes, is_address
from storyline.ingest.nesting import check_markup
from storyline.ingest.reading import place
from storyline.redaction import keys_in, redact_address
lazy from storyline.ingest.download import download

_FIRST_LINE_ENDS_IN_LINE_FEED = re.compile(r"[^\r\n]*+\r*+\n")


@dataclass(frozen=True)
class Document:
    source: str  # as messages name it, so with no password or key
    data: bytes
    address: str | None = None  # where it was served from; relative links start here
    keys: frozenset[str] = frozenset()  # in the address that was asked for, or that served it

    @cached_property
    def encoding(self) -> str | None:
        """None when the content is not text."""
        return encoding_of(self.data)

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format."""
        return self._open().read(100_000).lstrip("\ufeff \t\r\n")

    def markup(self) -> str:
        """The whole text of a feed or page, with every line ending as a line feed."""
        text = self.text(limits.MARKUP_BYTES, " for a feed or page")
        check_markup(self.source, text)
        return text

    def text(self, limit: int, state: str) -> str:
        if len(self.data) > limit:
            raise limits.too_large(self.source, limit, state)
        return self._open().read()

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each physical line with its number, from 1.

        Where lines end in line feeds, a carriage return alone is part of a value, as a space.
        """
        line_feeds = _FIRST_LINE_ENDS_IN_LINE_FEED.match(self._open("").read(100_000))
        stream, limit, number = self._open("\n" if line_feeds else None), limits.ROW_CHARACTERS, 0
        while line := stream.readline(limit + 1):
            number += 1
            if len(line) > limit:
                raise InputError(
                    f"{place(self.source, number)} is over the limit of {limit:,} characters; "
                    "put each article on a line of its own."
                )
            if "\r" in line:
                line = line.rstrip("\r\n").replace("\r", " ") + "\n"
            yield number, line.lstrip("\ufeff")  # files joined end to end have one for each

    def _open(self, newline: str | None = None) -> io.TextIOWrapper:
        if self.encoding is None:
            raise InputError(f"{self.source} is not a text file; save it as CSV or plain text.")
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, STRAY_BYTES, newline)


def load(source: str) -> Document:
    if not is_address(source):
        name = "standard input" if source == "-" else source
        return Document(name, unpack(name, file_bytes(source)))
    data, address = download(source)
    return downloaded(source, unpack(redact_address(source), data), address)


def downloaded(asked: str, data: bytes, address: str) -> Document:
    """What `address` served in answer to a request for `asked`."""
    keys = keys_in(asked) | keys_in(address)
    return Document(redact_address(asked), data, redact_address(address), keys)


def documents(source: str) -> Iterator[Document]:
    """A source, or each file in it if it is an archive. Archives in it share its limit of size."""
    left = limits.FILE_BYTES

    def opened(document: Document, depth: int) -> Iterator[Document]:
        nonlocal left
        if not is_archive(document.data):
            yield document
            return
        if depth == limits.ARCHIVE_NESTING:
            raise InputError(f"{source} has archives nested over {depth} deep; unpack it yourself.")
        empty = True
        for name, data in members(document.source, document.data):
            path, empty = f"{document.source}/{''.join(filter(str.isprintable, name))}", False
            member = Document(path, unpack(path, data))
            if (left := left - len(member.data)) < 0:
                raise limits.too_large(source, limits.FILE_BYTES, " once unpacked")
            yield from opened(member, depth + 1)
        if empty:
            raise InputError(f"{document.source} holds no files; check that it was saved in full.")

    return opened(load(source), 0)
