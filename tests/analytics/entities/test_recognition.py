import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.entities import recognise
from storyline.analytics.entities.pipelines import find_names
from storyline.errors import InputError
from storyline.model import Article, EntityType

PERSON, ORGANIZATION, PLACE, OTHER = EntityType


def article(title, summary="", outlet="example.org"):
    return Article(title, None, title, summary, outlet, datetime(2024, 5, 1, tzinfo=UTC))


def mentions(*parts, pipeline=None):
    return {mention.text: mention for mention in recognise([article(*parts)], pipeline)[0]}


def types(*parts, pipeline=None):
    return {text: mention.type for text, mention in mentions(*parts, pipeline=pipeline).items()}


def test_people_organisations_and_places_are_found_though_never_heard_of():
    assert types("Marta Kowalczyk quits Brindle Motors after protests in Lisbon") == {
        "Marta Kowalczyk": PERSON,
        "Brindle Motors": ORGANIZATION,
        "Lisbon": PLACE,
    }


def test_title_case_does_not_turn_every_word_into_a_name():
    assert types("Angela Merkel Warns of Rising Prices During Visit to Poland") == {
        "Angela Merkel": PERSON,
        "Poland": PLACE,
    }


def test_a_name_is_counted_once_for_the_title_and_once_for_the_summary():
    found = mentions("Norway's dam bursts", "Engineers from Sweden are on their way to Norway.")
    assert [(m.text, m.count) for m in found.values()] == [("Norway", 2), ("Sweden", 1)]
    assert found["Norway"].relevance > 0.8 > 0.4 > found["Sweden"].relevance


def test_each_name_takes_the_sentiment_of_its_own_sentence():
    found = mentions(
        "Council meets",
        "Anna Berg was praised for her brilliant, generous work. "
        "Peter Holm was accused of fraud and lying. Maria Lund said the meeting is on Monday.",
    )
    assert found["Peter Holm"].sentiment < 0 < found["Anna Berg"].sentiment
    assert found["Maria Lund"].sentiment == 0


def test_sentiment_does_not_depend_on_who_is_named():
    names = "Donald Trump", "Nelson Mandela", "Anna Berg"
    assert len({mentions(f"{name} is accused of lying")[name].sentiment for name in names}) == 1


def test_articles_without_words_have_no_mentions():
    assert recognise([]) == []
    assert recognise([article(""), article(" ", "\n"), article("\ud800?")]) == [(), (), ()]


FRAGMENTS = ["Oslo", "Anna Berg", "wins", "U.S.", "'s", ".", "not", "(AP)", "By", "|", "東京", "\n"]
passages = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.builds(article, passages, passages), max_size=5))
def test_an_article_gives_the_same_sound_mentions_alone_or_in_a_batch(articles):
    together = recognise(articles)
    assert together == [recognise([each])[0] for each in articles]
    for each, found in zip(articles, together, strict=True):
        text = " ".join(f"{each.title} {each.summary}".split())
        assert len({mention.text for mention in found}) == len(found)
        for mention in found:
            assert text.count(mention.text) >= mention.count >= 1
            assert 0 < mention.relevance <= 1
            assert -1 <= mention.sentiment <= 1


def test_a_name_is_placed_in_the_text_however_that_is_spaced():
    text = "Talks resume  in Geneva.\n"
    [names] = find_names([text])
    assert [(text[start:end], type) for start, end, type in names] == [("Geneva", PLACE)]


@pytest.fixture
def ruled(tmp_path):
    """The folder of a pipeline that finds exactly the given names."""

    def make(**labels):
        nlp = spacy.blank("xx")
        patterns = [{"label": label, "pattern": name} for label, name in labels.items()]
        nlp.add_pipe("entity_ruler").add_patterns(patterns)
        nlp.to_disk(tmp_path)
        return str(tmp_path)

    return make


def test_another_pipeline_takes_over_and_its_labels_are_mapped(ruled):
    folder = ruled(GPE="Köln", PERSON="Jana Roth", DATE="Montag")
    found = types("Jana Roth kommt am Montag nach Köln", pipeline=folder)
    assert found == {"Jana Roth": PERSON, "Köln": PLACE}


def test_the_summary_shows_which_words_of_a_title_case_headline_are_names(ruled):
    # This pipeline takes "Flood Barrier" for a name, and sees "Lind" only as a sentence's start.
    folder = ruled(ORG="Flood Barrier", PERSON=[{"TEXT": "Lind", "IS_SENT_START": True}])
    title, summary = "Flood Barrier Opened by Lind", "Lind says that the flood barrier will hold."
    found = mentions(title, summary, pipeline=folder)
    assert [(mention.text, mention.count) for mention in found.values()] == [("Lind", 2)]


def test_a_royal_keeps_the_title_that_stands_in_for_a_surname(ruled):
    assert types("Crowds greet Queen Sigrid", pipeline=ruled(PER="Sigrid")) == {
        "Queen Sigrid": PERSON
    }


def test_a_double_surname_is_one_name_and_two_countries_are_two():
    assert types("Marta Kowalczyk-Lindgren says the Peru-Chile talks have failed") == {
        "Marta Kowalczyk-Lindgren": PERSON,
        "Peru": PLACE,
        "Chile": PLACE,
    }


def test_a_storm_and_a_bank_are_typed_by_their_words(ruled):
    folder = ruled(PER="Oda", LOC="Norvik Bank", GPE="West Bank")
    found = types("Hurricane Oda shuts the Norvik Bank in the West Bank", pipeline=folder)
    assert found == {"Hurricane Oda": OTHER, "Norvik Bank": ORGANIZATION, "West Bank": PLACE}


def test_a_headlines_name_does_not_swallow_its_verb(ruled):
    folder = ruled(PER="Ada Okafor Slams", PERSON=[{"TEXT": "Ada"}, {"TEXT": "Okafor"}])
    found = mentions("Ada Okafor Slams Port Plan", "Ada Okafor is against it.", pipeline=folder)
    assert [(mention.text, mention.count) for mention in found.values()] == [("Ada Okafor", 2)]


def test_a_mention_keeps_what_the_text_says_of_it(ruled):
    folder = ruled(PER="Ada Okafor", ORG="Birdsite", ORGANIZATION="Senate", LOC="Kenya")
    summary = "Former Birdsite boss Ada Okafor told Kenya's Senate on Q, formerly Birdsite."
    found = mentions("Hearing opens", summary, pipeline=folder)
    assert found["Ada Okafor"].description == "Former Birdsite boss"
    assert (found["Senate"].within, found["Q"].formerly) == ("Kenya", "Birdsite")


def test_a_single_word_in_another_language_is_tentative():
    polish = replace(article("Marta Kowalczyk jedzie do Berlina"), language="pl")
    found = {mention.text: mention.tentative for mention in recognise([polish])[0]}
    assert found.pop("Marta Kowalczyk") is False
    assert all(found.values())


def test_a_missing_pipeline_is_explained():
    with pytest.raises(InputError, match='"xx_not_there" cannot be loaded'):
        recognise([article("Dam bursts")], "xx_not_there")


def test_a_pipeline_that_finds_no_entities_is_refused(tmp_path):
    spacy.blank("xx").to_disk(tmp_path)
    with pytest.raises(InputError, match="finds no entities"):
        recognise([article("Dam bursts")], str(tmp_path))


def test_importing_the_package_loads_no_heavy_library():
    check = "import sys, storyline.analytics.entities; print({'spacy', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_a_royal_title_that_is_tagged_apart_joins_its_name(ruled):
    assert types("Prince Oskar weds", pipeline=ruled(PER="Oskar", ORG="Prince")) == {
        "Prince Oskar": PERSON
    }


def test_a_nickname_cuts_no_name_and_a_party_letter_is_none(ruled):
    folder = ruled(PER="Ada", LOC="R", GPE="Ohio")
    found = types('Ada "Sparks" Okafor, R - Ohio, resigns', pipeline=folder)
    assert found == {'Ada "Sparks" Okafor': PERSON, "Ohio": PLACE}
