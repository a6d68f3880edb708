"""Detect the language of an article, with py3langid."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from storyline.analytics.text.words import without_urls
from storyline.model import Article

CHARACTERS = 160  # reading further costs time and hardly ever changes the answer

# A few words can look like any language, so one that has little news needs more evidence. These
# log-odds are added for English, and for the other languages that most news is written in.
ENGLISH_PRIOR, MAJOR_PRIOR = 12, 6
_MAJOR = frozenset(
    {"ar", "de", "es", "fr", "hi", "id", "it", "ja", "ko", "nl", "pl", "pt", "ru", "tr", "vi", "zh"}
)
# Nobody publishes news in these, but headlines full of names are mistaken for them.
_NOT_NEWS = frozenset({"an", "eo", "la", "sa", "vo", "wa"})


def language_of(article: Article) -> str | None:
    """The ISO 639-1 code of the language of an article's title and summary.

    None when they have no letters. The result depends on this article alone.

    >>> from datetime import UTC, datetime
    >>> def language(title):
    ...     return language_of(Article("a", None, title, "", None, datetime.now(UTC)))
    >>> language("Storm reaches the coast"), language("Burza dotarła na wybrzeże"), language("404")
    ('en', 'pl', None)
    """
    text = without_urls(f"{article.title} {article.summary[: 3 * CHARACTERS]}")[:CHARACTERS]
    if not any(map(str.isalpha, text)):
        return None
    # In lower case, because Title Case looks like German.
    return str(_identifier().classify(text.lower())[0])


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(
        [code for code in identifier.labels if len(code) == 2 and code not in _NOT_NEWS]
    )
    # That leaves the weights by column, and in half precision. Each text looks up rows.
    identifier.nb_ptc = identifier.nb_ptc.astype("float32", order="C")
    identifier.nb_pc += [
        ENGLISH_PRIOR if code == "en" else MAJOR_PRIOR * (code in _MAJOR)
        for code in identifier.nb_classes
    ]
    return identifier
