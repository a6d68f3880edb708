"""Choose the encoding in which bytes are read as text."""

import codecs
import re

lazy import chardet

STRAY_BYTES = "storyline.stray_bytes"  # the name of an error handler
_DECLARATION = re.compile(rb"(?:<\?xml[^<>]*encoding|<meta[^<>]*charset)\s*=", re.I)


def encoding_of(data: bytes) -> str | None:
    """None when the data is not text."""
    # chardet ignores a declaration from outside the era, and guesses worse among all encodings.
    declared = _DECLARATION.search(data, 0, 4096)
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.ALL if declared else chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) or 1,
        prefer_superset=True,
    )["encoding"]
    if encoding and not encoding.lower().startswith("utf") and _is_mostly_utf8(data):
        return "utf-8"
    return encoding


def _is_mostly_utf8(data: bytes) -> bool:
    """chardet rules UTF-8 out at the first invalid byte. Other encodings have far more of them."""
    text = data.decode(errors="ignore")
    valid, invalid = len(text) - len(text.encode("ascii", "ignore")), len(data) - len(text.encode())
    return valid > invalid


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A stray byte in UTF-8 was most likely pasted in from Windows."""
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    is_pasted = error.encoding == "utf-8" and len(stray) == 1
    return stray.decode("cp1252", "replace") if is_pasted else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, _as_windows_1252)
