"""An alert as a message for Slack, Mattermost and Discord, in which news is never markup."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from storyline.model import Article

_LONGEST = 2000  # characters, which is Discord's limit
_LONGEST_LINE = 300
_LISTED = 5
# Slack and Mattermost read one field and share no escape, so look-alikes stand in for markup.
_LOOK_ALIKES = str.maketrans("@#*_~`[]<>|\\", "＠＃∗＿∼ˋ［］‹›∣＼")
_EMOJI_OR_LINK = re.compile(r":(?=[\w+-]+:|//)")


def chat_fields(title: str, articles: Sequence[Article]) -> dict[str, object]:
    """The fields of a webhook's body that the three services show. Each ignores the others'."""
    lines = [f"Storyline: {_inert(title)}"]
    for article in articles[:_LISTED]:
        outlet = f" ({_inert(article.outlet)})" if article.outlet else ""
        line = f"• {_inert(article.title)}{outlet} {quote(article.url or '', safe=':/?&=%#+,;')}"
        if sum(len(each) + 1 for each in (*lines, line)) < _LONGEST - 30:  # room for the last line
            lines.append(line.rstrip())
    if more := len(articles) - (len(lines) - 1):
        lines.append(f"and {more} more")
    message = "\n".join(lines)
    return {
        "text": message.replace("&", "&amp;"),  # Slack and Mattermost
        "mrkdwn": False,  # Slack
        "content": message,  # Discord
        "allowed_mentions": {"parse": []},  # Discord
    }


def _inert(text: str) -> str:
    line = " ".join(text.split())[:_LONGEST_LINE]
    return _EMOJI_OR_LINK.sub("∶", line.translate(_LOOK_ALIKES))
