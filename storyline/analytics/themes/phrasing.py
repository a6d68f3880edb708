"""Join a theme's key phrases into one that reads as a name for it."""

import re
from collections.abc import Mapping
from statistics import mode

from storyline.analytics.text.words import terms
from storyline.model.chain_documents import Wording

NAME_SHARE, WORD_SHARE = 0.25, 0.15  # of the best term's score, that a second name or a word needs
HEADLINE_SHARE = 0.3  # of the headlines, that a common word must be in

_NOT_NOUN = re.compile(r"(?:ed|ly|est|ial|[st]ive|\b(?:former|new|first|full|dead))$")
_NATIONALITY = re.compile(r"\w+(?:ian|ish|ese|can)")
_OFFICE = re.compile(
    r"^(?:.* )?(?:President|Minister|Premier|Governor|Gov|Secretary|Justice|CEO|Rep|Sen|Former)"
    r"(?: (?=[A-Z]\w+ [A-Z])|$)"
)


def as_phrase(
    phrases: Mapping[str, str], scores: Mapping[str, float], headlines: Mapping[Wording, str]
) -> str:
    """Up to two names and what is said of them: "Zembla drought", "Ana Roke and Lorn: elections".

    `phrases` and `scores` are by term, the best first.
    """
    language = mode(wording.language for wording in headlines)
    names, topics = _choose(phrases, scores, headlines, language)
    conjunction = " and " if language == "en" else " & "
    who, what = conjunction.join(names), conjunction.join(topics[: 1 if names else 2])
    is_compound = language == "en" and len(names) == 1 and len(f"{who} {what}".split()) <= 3
    label = (" " if is_compound else ": ").join(filter(None, (who, what)))
    label = label or next(iter(phrases.values()), "")
    return label[:1].upper() + label[1:] if label.partition(" ")[0].islower() else label


def _choose(
    phrases: Mapping[str, str],
    scores: Mapping[str, float],
    headlines: Mapping[Wording, str],
    language: str,
) -> tuple[list[str], list[str]]:
    """The names and the common nouns that are strong enough, and that repeat no other."""
    usable = {term: _OFFICE.sub("", text) for term, text in phrases.items() if not text.isdigit()}
    best = max((scores[term] for term in usable), default=0)
    titles = [set(terms(headline, language)) for headline in headlines.values()]
    full_names = [set(terms(name, language)) for wording in headlines for name in wording.names]
    names: list[str] = []
    topics: list[str] = []
    for term, text in usable.items():
        chosen = set(terms(" ".join(names + topics), language))
        # "Joe" adds nothing to "President Biden".
        repeats = chosen.intersection(terms(text, language)) or any(
            term in name and chosen & name for name in full_names
        )
        if repeats or not text:
            continue
        if not text.islower():
            dangles = names and _NATIONALITY.fullmatch(text) and " " in names[0]
            if scores[term] >= NAME_SHARE * best and len(names) < 2 and not dangles:
                names.append(text)
        elif not chosen or (
            scores[term] >= WORD_SHARE * best
            and not _NOT_NOUN.search(text)
            and sum(term in title for title in titles) >= HEADLINE_SHARE * len(titles)
        ):
            topics.append(text)
    return names, topics
