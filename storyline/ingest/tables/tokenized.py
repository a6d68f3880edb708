"""Close up the spaces that GDELT puts around the punctuation of titles."""

import re
from collections.abc import Sequence

_DETACHED = re.compile(r"\w (?:,|\.(?! \.)|[、，])(?: |$)|\w [:?!] (?: |$)|\( \w.{0,80} \)")
_ATTACHED = re.compile(r"\w[,.、，]")
_WIDE = "、。，：；？！％・「」『』（）《》【】"
_JOINS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\d) \. (?=\d)", "."),  # 2.5
        (r"(?<=\d) , (?=\d{3}\b)", ","),  # 2,500
        (r"(?<=\d) : (?=\d\d\b)", ":"),  # 9:30
        (r"(?<=\b[^\W\d]) \. (?=[^\W\d] \.)", "."),  # U.S.
        (r" \. (?=(?:com|org|net|gov)\b)", "."),
        (r"(?<=[A-Z]) - (?=\d)|(?<=\d) - (?=[a-z\d])|(?<=year) - (?=old)", "-"),  # COVID-19
        (r" (?=[,.;:!?%)\]،؟])|(?<=[(\[¿¡]) |(?<=[$£€]) (?=\d)", ""),
        (rf" (?=[{_WIDE}])|(?<=[{_WIDE}]) ", ""),
    )
]


def are_tokenized(titles: Sequence[str]) -> bool:
    detached = sum(_DETACHED.search(title) is not None for title in titles)
    return detached > 4 * sum(_ATTACHED.search(title) is not None for title in titles)


def detokenized(title: str) -> str:
    """
    >>> detokenized("U . S . ferry gets $2 . 5 million , mayor says")
    'U.S. ferry gets $2.5 million, mayor says'
    """
    title = " ".join(title.split())
    for pattern, replacement in _JOINS:
        title = pattern.sub(replacement, title)
    return title
