"""Check the nesting depth of markup and JSON before it is parsed."""

import re

from storyline.errors import InputError
from storyline.ingest.limits import ATTRIBUTES, ENTITY_CHARACTERS, NESTING, too_deep

_OPAQUE = re.compile(r"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)", re.S)
_TAG = re.compile(r"<(/?)([A-Za-z][^\s<>/]*+)([^<>]*+)>")
_ATTRIBUTE = re.compile(r"""=\s*+(?:"[^"]*+"|'[^']*+')""")
_NEVER_CLOSED = frozenset({"br", "hr", "img", "input", "li", "link", "meta", "option", "p"})
_LONG_ENTITY = re.compile(rf"<!ENTITY\s[^>]{{{ENTITY_CHARACTERS}}}")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')


def check_markup(source: str, markup: str) -> None:
    """Refuse XML or HTML that would cost a parser far more than its size suggests."""
    if _LONG_ENTITY.search(markup):
        raise InputError(
            f"{source} declares an XML entity of over {ENTITY_CHARACTERS} characters; "
            "write its text in place."
        )
    open_tags: list[str] = []
    for tag in _TAG.finditer(_OPAQUE.sub("", markup)):
        closes, name, rest = tag[1], tag[2].lower(), tag[3]
        if len(rest) > ATTRIBUTES and len(_ATTRIBUTE.findall(rest)) > ATTRIBUTES:
            raise InputError(
                f"{source} has a tag with over {ATTRIBUTES:,} attributes; check that it is news."
            )
        if closes:
            if name in open_tags:
                while open_tags.pop() != name:
                    pass
        elif name not in _NEVER_CLOSED and not rest.endswith("/"):
            open_tags.append(name)
            if len(open_tags) > NESTING:
                raise too_deep(source)


def check_json(where: str, text: str) -> None:
    """Refuse JSON that nests deeply enough to exhaust the parser's stack."""
    if len(text) > NESTING and text.count("[") + text.count("{") > NESTING:
        object_lines(where, text)


def object_lines(where: str, text: str) -> list[int]:
    """The line on which each JSON object starts, in the order that they end. Checks the nesting."""
    lines: list[int] = []
    opened: list[int] = []
    line, offset = 1, 0
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in "[{":
            line, offset = line + text.count("\n", offset, token.start()), token.start()
            opened.append(line)
            if len(opened) > NESTING:
                raise too_deep(where)
        elif token[0] in "]}" and opened:
            lines += [opened.pop()] * (token[0] == "}")
    return lines
