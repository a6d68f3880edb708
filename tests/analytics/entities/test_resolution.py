from collections import Counter
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.entities import Entity, Registry, lookup_keys, resolve
from storyline.errors import InputError, NotFoundError
from storyline.model import EntityType, Mention

PERSON, ORGANIZATION, PLACE, OTHER = EntityType


def named(type):
    return lambda *texts: [Mention(text, type, 1, 0.5, 0.0) for text in texts]


people, bodies, places, others = map(named, EntityType)


@pytest.fixture
def known():
    return Registry()


def meant(known, *story):
    """The name of the entity behind each mention of a story, in order."""
    answers = chain.from_iterable(resolve(story, known))
    return [answer.entity and known[answer.entity].name for answer in answers]


def id_of(known, name):
    (id,) = [entity.id for entity in known if entity.name == name]
    return id


def test_a_title_a_surname_and_a_possessive_are_one_person(known):
    story = people("Joe Biden"), people("President Biden"), people("Biden", "Biden’s")
    assert meant(known, *story) == ["Joe Biden"] * 4
    (entity,) = known
    assert entity.aliases == ["Biden", "Biden’s", "Joe Biden", "President Biden"]


def test_a_country_is_one_place_however_it_is_written(known):
    for text in ("US", "U.S.", "the United States"):
        assert meant(known, places(text)) == ["United States"]


def test_a_nationality_counts_for_its_country_but_is_no_place(known):
    ((dutch,),) = resolve([others("Dutch")], known)
    assert (dutch.type, known[dutch.entity].type) == (OTHER, PLACE)
    assert known[dutch.entity].name == "Netherlands"


def test_weekdays_and_stray_letters_are_no_entities(known):
    assert meant(known, others("Monday", "U", "2024", "us")) == [None] * 4


def test_a_story_teaches_an_acronym_to_later_stories(known):
    meant(known, bodies("Silicon Valley Bank"), bodies("SVB"))
    assert meant(known, bodies("SVB")) == ["Silicon Valley Bank"]


def test_an_acronym_that_came_first_is_folded_in_when_a_story_spells_it_out(known):
    ((early,),) = resolve([bodies("SVB")], known)
    meant(known, bodies("Silicon Valley Bank", "SVB"))
    (bank,) = known
    assert known.merged == {early.entity: bank.id}
    assert (bank.name, bank.mentions) == ("Silicon Valley Bank", 3)


def test_a_story_may_mean_something_else_by_a_known_acronym(known):
    meant(known, bodies("Coastal Mining Agency", "CMA"))
    assert meant(known, bodies("CMA", "City Music Academy")) == ["City Music Academy"] * 2


def test_a_surname_is_decided_by_its_story_and_else_by_who_is_commonly_meant(known):
    meant(known, *[people("Biden", "Joe Biden")] * 4)
    assert meant(known, people("Hunter Biden"), people("Biden")) == ["Hunter Biden"] * 2
    assert meant(known, people("Biden")) == ["Joe Biden"]


def test_where_a_story_has_two_of_a_family_each_article_decides(known):
    story = people("Ada Okafor", "Okafor"), people("Ben Okafor", "Okafor")
    assert meant(known, *story) == ["Ada Okafor"] * 2 + ["Ben Okafor"] * 2


def test_the_one_who_goes_by_the_surname_keeps_it_beside_a_relative(known):
    meant(known, *[people("Biden", "Joe Biden")] * 3, *[people("Biden")] * 20)
    meant(known, *[people("Hunter Biden")] * 20)
    assert meant(known, people("Biden", "Hunter Biden")) == ["Joe Biden", "Hunter Biden"]


def test_a_surname_that_many_share_is_pinned_on_none_of_them(known):
    meant(known, people("Ann Smith", "Carl Smith", "Dora Smith"))
    assert meant(known, people("Smith")) == ["Smith"]


def test_a_surname_that_came_first_is_folded_into_the_full_name(known):
    meant(known, people("Okafor"))
    meant(known, people("Ada Okafor"))
    assert [(entity.name, entity.mentions) for entity in known] == [("Ada Okafor", 2)]


@pytest.mark.parametrize(
    ("full", "other"),
    [
        ("Ada Okafor-Lind", "Okafor-Lind"),
        ("Eva van der Berg", "Van der Berg"),
        ("Omar al-Masri", "Masri"),
        ("Li Wenhua", "Li"),
        ("Zoë Brandt", "Zoe K. Brandt"),
        ("Ivan Petrovsky", "Ivan Petrovskiy"),
    ],
)
def test_names_from_many_traditions(known, full, other):
    assert meant(known, people(full), people(full), people(other)) == [full] * 3


def test_a_son_is_not_his_father(known):
    story = [people("Tom Reed")] * 5 + [people("Tom Reed Jr.")]
    assert meant(known, *story)[-2:] == ["Tom Reed", "Tom Reed Jr."]


def test_a_person_and_a_country_share_a_name(known):
    meant(known, places("Jordan"))
    assert meant(known, people("Kim Jordan", "Jordan")) == ["Kim Jordan"] * 2
    assert meant(known, places("Jordan")) == ["Jordan"]


def test_the_story_outvotes_a_wrong_type(known):
    answers = resolve([bodies("Brindle"), bodies("Brindle"), people("Brindle")], known)
    assert {answer.type for (answer,) in answers} == {ORGANIZATION}


def test_the_story_outvotes_a_wrong_boundary(known):
    agreed = [people("Ada Okafor") + bodies("North Averlund Bank")] * 3
    slips = people("Ada Okafor Slams") + bodies("Averlund Bank")
    assert meant(known, *agreed, slips)[-2:] == ["Ada Okafor", "North Averlund Bank"]


def test_names_that_only_overlap_stay_apart(known):
    story = [places("South Sudan") + bodies("Apple")] * 3 + [
        places("Sudan") + bodies("Apple Music")
    ]
    assert meant(known, *story)[-4:] == ["South Sudan", "Apple", "Sudan", "Apple Music"]


def test_a_merge_is_stored_and_holds_for_later_news(known):
    meant(known, bodies("Twitter"))
    meant(known, bodies("Birdsite"))
    kept = known.merge(id_of(known, "Birdsite"), id_of(known, "Twitter"))
    later = Registry(Entity.from_json(entity.to_json()) for entity in known.changed)
    assert resolve([bodies("Birdsite")], later)[0][0].entity == kept.id


def test_a_split_alias_leaves_even_the_story_that_tied_it(known):
    story = [bodies("Silicon Valley Bank", "SVB")]
    (before,) = resolve(story, known)
    known.split(before[0].entity, "SVB")
    known.retract(before)
    assert meant(known, *story) == ["Silicon Valley Bank", "SVB"]
    assert [entity.mentions for entity in known] == [1, 1]


def test_a_split_overrides_a_convention(known):
    meant(known, places("US", "America"))
    known.split(id_of(known, "United States"), "America")
    assert meant(known, places("US", "America")) == ["United States", "America"]


def test_a_new_name_and_hiding_keep_the_id_and_are_stored(known):
    ((first,),) = resolve([places("Averlund")], known)
    known.rename(first.entity, "Averlund City")
    known.hide(first.entity)
    later = Registry(Entity.from_json(entity.to_json()) for entity in known.changed)
    assert resolve([places("Averlund")], later) == [[first]]
    assert (later[first.entity].name, later[first.entity].hidden) == ("Averlund City", True)


def test_edits_that_make_no_sense_are_refused(known):
    (((_, _, id, *_),),) = resolve([places("Averlund")], known)
    with pytest.raises(InputError, match="choose two"):
        known.merge(id, id)
    with pytest.raises(InputError, match="no alias"):
        known.split(id, "Oslo")
    with pytest.raises(InputError, match="very name"):
        known.split(id, "Averlund")
    with pytest.raises(NotFoundError):
        known.hide("nobody")


TEXTS = ["Ada Okafor", "Ben Okafor", "Okafor", "Ada", "Dr Okafor", "Ada Okafor Says", "US", "Dutch"]
TEXTS += ["NAB", "North Averlund Bank", "New Art Board", "Averlund Bank", "Averlund", "Monday"]
TEXTS += [
    "Perth",
    "Ada Perth",
    "Senate",
    "Kenyan Senate",
    "Kenya",
    "NorthAverlund Bank",
    "Scotland",
]
texts = st.sampled_from(TEXTS) | st.text(max_size=3)
mentions = st.builds(
    Mention,
    texts,
    st.sampled_from([PERSON, ORGANIZATION, PERSON, PLACE]),
    st.just(1),
    st.just(0.5),
    st.just(0.0),
)
stories = st.lists(st.lists(mentions, max_size=4, unique_by=lambda m: m.text), max_size=5)
quick = settings(derandomize=True, max_examples=100, deadline=None)


@quick
@given(st.lists(stories, max_size=6))
def test_loading_only_the_entities_looked_up_gives_the_same_result(news):
    everything, stored = Registry(), {}
    for story in news:
        keys = lookup_keys(chain.from_iterable(story))
        entities = map(Entity.from_json, stored.values())
        some = Registry(entity for entity in entities if entity.keys & keys)
        assert resolve(story, some) == resolve(story, everything)
        stored = {id: text for id, text in stored.items() if id not in some.merged}
        stored |= {entity.id: entity.to_json() for entity in some.changed}
    assert stored == {entity.id: entity.to_json() for entity in everything}


@quick
@given(st.lists(stories, max_size=4))
def test_resolving_a_growing_story_again_counts_each_mention_once(news):
    known, answers = Registry(), {}
    for size in (1, 3, 5):
        for number, story in enumerate(news):
            known.retract(chain.from_iterable(answers.get(number, ())))
            answers[number] = resolve(story[:size], known)
    given = [each for story in answers.values() for each in chain(*story) if each.entity]
    counts = Counter({entity.id: entity.mentions for entity in known})
    assert counts == Counter(known[each.entity].id for each in given)
    assert sum(entity.confirmed.total() for entity in known) == sum(x.confirmed for x in given)
