"""The text of a Word document."""

from xml.parsers import expat

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.archives import WORD_DOCUMENT, zip_member
from storyline.ingest.document import Document

_SPACING = {"w:p": "\n", "w:br": " ", "w:tab": " ", "w:noBreakHyphen": "-"}


def word_text(document: Document) -> str:
    """A line for each paragraph."""
    damaged = InputError(f"{document.source} is a damaged Word document; get it again.")
    pieces: list[str] = []
    element = ""

    def start(name: str, _: object) -> None:
        nonlocal element
        element = name

    def end(name: str) -> None:
        nonlocal element
        element = ""
        if name in _SPACING:
            pieces.append(_SPACING[name])

    def text(content: str) -> None:
        if element == "w:t":
            pieces.append(content.replace("\n", " "))

    def refuse(*_: object) -> None:
        raise damaged  # Word declares no entities, and they could expand past the limit

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, refuse
    xml = zip_member(document.source, document.data, WORD_DOCUMENT, limits.EXPORT_BYTES)
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two are encodings
        raise damaged from error
    return "".join(pieces)
