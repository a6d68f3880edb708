from datetime import UTC, datetime, timedelta

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from storyline.analytics.text.chain_documents import wordings
from storyline.analytics.themes import assignment
from storyline.analytics.themes.density import merge_dense
from storyline.analytics.themes.labels import name_themes
from storyline.model import Article
from storyline.model.chain_documents import ChainDocument

VOLCANO = [
    "Ash from the Mount Orla volcano grounds flights",
    "Villages near the Mount Orla volcano are evacuated",
    "Lava from Mount Orla slows as the volcano calms",
]
LEAGUE = [
    "Harbour Rovers sack their football coach",
    "New coach leads Harbour Rovers to the football cup final",
]
ALONE = ["Central bank holds interest rates", "Rare orchid blooms in a school greenhouse"]


def wording(title):
    return wordings([[Article(title, None, title, "", None, datetime.min.replace(tzinfo=UTC))]])[0]


def chains(titles):
    days = [datetime(2024, 5, 1, tzinfo=UTC) + timedelta(days=n) for n in range(len(titles))]
    return [ChainDocument(f"{n:02}", at, at, wording(titles[n])) for n, at in enumerate(days)]


def sort(documents, stored=None, former=None, vacant=()):
    """Sort the chains that are not `stored` in a theme."""
    stored, former = stored or {}, former or {}

    def around(place, before, after):
        index = [d.chain for d in documents].index(place[1])
        return [(d, stored.get(d.chain)) for d in documents[max(0, index - before) : index + after]]

    changed = {(d.ended, d.chain): former.get(d.chain) for d in documents if d.chain not in stored}
    return assignment.sort_into_themes("news", changed, vacant, around)[0]


def clusters(themes):
    return sorted([c for c in sorted(themes) if themes[c] == theme] for theme in {*themes.values()})


def test_chains_on_one_subject_make_a_theme_and_the_rest_make_none():
    themes = sort(chains(VOLCANO + ALONE + LEAGUE)).themes
    assert clusters(themes) == [["00", "01", "02"], ["05", "06"]]


def test_a_new_chain_joins_a_theme_under_its_old_id():
    assert sort(chains(VOLCANO), {"00": "orla", "01": "orla"}).themes == {"02": "orla"}


def test_a_theme_whose_chains_all_changed_keeps_its_id():
    former = {"00": "rovers", "01": "rovers"}
    assert sort(chains(LEAGUE), former=former, vacant={"rovers"}).themes == former


def test_the_larger_of_two_themes_on_one_subject_absorbs_the_other():
    stored = {"00": "small", "01": "large", "02": "large"}
    assert sort(chains(VOLCANO + ALONE), stored).absorbed == {"small": "large"}


def test_a_theme_runs_on_from_one_window_to_the_next(monkeypatch):
    monkeypatch.setattr(assignment, "BEFORE", 2)
    monkeypatch.setattr(assignment, "AFTER", 2)
    themes = sort(chains([VOLCANO[0], ALONE[0], VOLCANO[1], ALONE[1], VOLCANO[2]])).themes
    assert clusters(themes) == [["00", "02", "04"]]


def test_one_article_that_keeps_returning_is_no_theme():
    assert sort(chains([VOLCANO[0]] * 3)).themes == {}


def test_chains_with_no_words_are_in_no_theme():
    assert sort(chains(["?", "It is what it is"])).themes == {}


def test_videos_have_nothing_in_common_for_being_videos():
    assert sort(chains([f"Watch: {title}. Video, 00:01:05" for title in ALONE])).themes == {}


def test_one_item_between_two_clusters_does_not_join_them():
    affinity = np.eye(11)
    affinity[:5, :5] = affinity[5:10, 5:10] = 1
    affinity[10, :10] = affinity[:10, 10] = 0.4
    labels = merge_dense(csr_array(affinity), np.arange(11), threshold=0.14)
    assert labels[0] != labels[5]


def named(titles):
    return name_themes({"theme": {wording(title): title for title in titles}}, [])["theme"]


def test_a_label_has_whole_names_and_no_stems():
    label = named(VOLCANO)
    assert label.label.startswith("Mount Orla volcano")
    assert all(any(phrase in title for title in VOLCANO) for phrase in label.terms)


def test_a_label_reads_as_a_phrase_and_names_a_person_once():
    titles = [
        "Voters back President Ana Roke on pensions",
        "Why President Ana Roke wants to cut pensions",
        "Unions and Ana Roke agree on pensions",
    ]
    assert named(titles).label == "Ana Roke pensions"


def test_a_shared_name_alone_makes_no_theme():
    rugby = ["Rugby World Cup scrum", "World Cup rugby scrum win"]
    chess = ["Chess World Cup endgame", "World Cup chess endgame draw"]
    themes = sort(chains(rugby + chess + ALONE + VOLCANO)).themes
    assert clusters(themes)[:2] == [["00", "01"], ["02", "03"]]


def test_a_label_keeps_a_hyphenated_name_whole():
    label = named(["Critics praise Ana Roke-Lind", "A prize for Ana Roke-Lind at last"])
    assert label.terms[0] == "Ana Roke-Lind"
    assert "Lind" not in label.terms


def test_a_label_names_a_country_once_and_ignores_title_case():
    titles = [
        "Drought Hits Zembla Farms",
        "Long drought ruins the Zemblan harvest, says Zembla",
        "Rain ends the drought in Zembla, say Zemblan farmers",
    ]
    assert named(titles).terms[:2] == ("Zembla", "drought")
    assert "Zemblan" not in named(titles).terms


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sampled_from([*VOLCANO, *LEAGUE, *ALONE, "東京都で地震", ""]), max_size=10))
def test_a_theme_has_two_chains_or_more_and_the_same_news_gives_the_same_ids(titles):
    themes = sort(chains(titles)).themes
    assert all(len(cluster) > 1 for cluster in clusters(themes))
    assert sort(chains(titles)).themes == themes


def test_a_language_is_not_a_theme():
    titles = [
        "Правительство объявило о пенсионной реформе",
        "Правительство отложило закон о пенсионной реформе",
        "Цены на хлеб в столице снова выросли",
        "В пригороде открылась новая линия метро",
        "Учёные нашли планету в обитаемой зоне",
    ]
    assert clusters(sort(chains(titles)).themes) == [["00", "01"]]
