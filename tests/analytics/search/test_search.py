from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from storyline.analytics.search.expansion import from_titles
from storyline.analytics.search.lucene import any_of, compile_search, in_titles, two_of
from storyline.analytics.search.query import All, Either, Not, Words, parse
from storyline.analytics.search.terms import highlight, index_terms
from storyline.analytics.text.words import stem
from storyline.errors import InputError

DAM, FLOOD, BEAVER = (Words((word,)) for word in ("dam", "flood", "beaver"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("dams floods", All((DAM, FLOOD))),
        ("dam AND flood OR beaver", Either((All((DAM, FLOOD)), BEAVER))),
        ("dam (flood OR beaver", All((DAM, Either((FLOOD, BEAVER))))),
        ("dam NOT beaver", All((DAM, Not(BEAVER)))),
        ("dam -(flood beaver)", All((DAM, Not(All((FLOOD, BEAVER)))))),
        ("dam - flood", All((DAM, FLOOD))),
        ("OR dam AND ) NOT", DAM),
        ("the dam and a flood", All((DAM, FLOOD))),
        ("The Who", Words(("the", "who"))),
        ("“sea wall", Words(("sea", "wall"))),
        ("covid-19", Words(("covid", "19"))),
        ('?! "" ()', None),
    ],
)
def test_what_a_search_means(text, meaning):
    assert parse(text) == meaning


@pytest.mark.parametrize("text", ["(" * 11 + "dam", "dam " * 101, "x" * 1001])
def test_a_search_past_the_limits_is_refused(text):
    with pytest.raises(InputError, match="at most"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "search", "marked"),
    [
        ("AT&T sues the U.S. over fees", "at&t", ["AT&T"]),
        ("AT&T sues the U.S. over fees", "US", ["U.S"]),
        ("Why C++ beat C", "c++", ["C++"]),
        ("Erdoğan’s party wins", "erdogan", ["Erdoğan’s"]),
        ("東京都で地震", "地震", ["地震"]),
        ("A wall by the sea", "sea wall", []),
    ],
)
def test_highlights_fall_on_the_words_as_written(text, search, marked):
    assert [piece for piece, matched in highlight(text, [index_terms(search)]) if matched] == marked


@settings(derandomize=True, deadline=None)
@given(st.text("ab .’+&東京é-", max_size=30), st.text("ab 東京", min_size=1, max_size=4))
def test_highlighting_loses_no_text(text, search):
    phrases = [(term,) for term in index_terms(search)] + [index_terms(text)[:2] or ("a",)]

    assert "".join(piece for piece, _ in highlight(text, phrases)) == text


WORDS = "dam dams The a C++ U.S. it's 9/11 AND OR NOT TO && titleTerms: 東京都 ำ ﷺ ＂ ＼ İ"
PIECES = [*WORDS.split(), *"\"“”()-+!*?~^:/\\[]{}'_\0\u0301\u3000\ud800", *" " * 20, "x" * 300]
KNOWN = compile_search("dam", False).lucene
TYPED = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


def test_neo4j_accepts_whatever_is_typed(news):
    news.change("CREATE (:Article {titleTerms: 'dam burst', summaryTerms: 'the cplusplus'})")
    ask = "UNWIND $all AS q CALL db.index.fulltext.queryNodes('articleText', q) YIELD node RETURN q"

    @settings(derandomize=True, deadline=None)
    @given(TYPED, st.booleans(), st.lists(TYPED, max_size=2))
    @example(" ".join(f"w{n}" for n in range(100)), True, ["sea wall"])
    @example("(-" * 10 + "dam", False, [])
    def search(text, any_word, titles):
        with suppress(InputError):
            found = compile_search(text, any_word, from_titles(titles))
            queries = [found.lucene, in_titles(found), *any_of("titleTerms", found.phrases)]
            queries += [two_of("titleTerms", found.phrases[:5])] * bool(found.phrases)
            assert (KNOWN,) in news.cypher(ask, all=[*queries, KNOWN])

    search()


@pytest.mark.parametrize(
    ("one", "other"),
    [("hospitality", "hospitals"), ("Coronation's", "coroner"), ("witnesses", "wit")],
)
def test_unrelated_words_that_share_a_stem_stay_apart(one, other):
    assert stem(one) == stem(other) and index_terms(one) != index_terms(other)
    assert highlight(f"{one} {other}", [index_terms(other)])[-1] == (other, True)


def test_a_word_kept_apart_still_finds_its_other_forms():
    assert len(set(index_terms("witness Witnesses witnessed"))) == 1
    assert index_terms("coronations") == index_terms("coronation")
