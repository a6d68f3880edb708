import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.text.embeddings import DIMENSIONS, embed
from storyline.analytics.text.words import terms, tfidf, words

quick = settings(derandomize=True, max_examples=60, deadline=None)


def test_spellings_of_one_word_are_one_term():
    assert terms("U.S. café’s FLOODING") == terms("US cafe floods") == ["us", "cafe", "flood"]


def test_the_country_is_not_the_pronoun():
    assert terms("US tells us") == ["us", "tell"]


def test_vowel_marks_do_not_cut_a_word():
    assert words("नदी में बाढ़।") == ["नदी", "में", "बाढ़"]


def test_latin_words_stand_out_of_unspaced_text():
    assert words("新型iPhone発表") == ["新型", "iPhone", "発表"]


def test_a_shared_term_counts_for_less_than_a_rare_one():
    rows = tfidf([["dam", "burst"], ["dam", "vote"]]).toarray()
    rare = 1 + math.log(3 / 2)
    assert rows[0] @ rows[1] == pytest.approx(1 / (1 + rare**2))


def test_documents_with_no_terms_are_rows_of_zeros():
    assert tfidf([[], ["dam"]]).toarray().tolist() == [[0], [1]]
    assert tfidf([[], []]).nnz == 0


@quick
@given(st.lists(st.text(), min_size=1, max_size=5))
def test_any_text_gives_a_row_of_unit_length_or_of_zeros(texts):
    documents = [terms(text) for text in texts]
    lengths = np.linalg.norm(tfidf(documents).toarray(), axis=1)
    assert lengths == pytest.approx([float(bool(each)) for each in documents], abs=1e-5)


@quick
@given(st.lists(st.text(), min_size=1, max_size=5))
def test_an_embedding_does_not_depend_on_its_batch(texts):
    assert np.array_equal(embed(texts), np.vstack([embed([text]) for text in texts]))


def test_broken_or_missing_text_can_be_embedded():
    assert embed([]).shape == (0, DIMENSIONS)
    assert not embed([""]).any()
    assert np.array_equal(embed(["dam\ud83d"]), embed(["dam"]))
