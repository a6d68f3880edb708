"""Split the text of an export into its records."""

import re

from storyline.ingest import limits
from storyline.ingest.document import Document


def export_text(document: Document) -> str:
    text = document.text(limits.EXPORT_BYTES, " for an export")
    return text.replace("\ufeff", "").replace("\xa0", " ")


def records(text: str, separator: re.Pattern[str]) -> list[tuple[int, str]]:
    """Each piece between separators, with the line on which its text starts."""
    found, line, start = [], 1, 0
    for end, after in [*(match.span() for match in separator.finditer(text)), (len(text),) * 2]:
        piece = text[start:end]
        found.append((line + piece.count("\n", 0, len(piece) - len(piece.lstrip())), piece))
        line, start = line + text.count("\n", start, after), after
    return found
