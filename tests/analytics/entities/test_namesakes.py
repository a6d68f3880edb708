from dataclasses import replace

import pytest

from storyline.analytics.entities import Registry, resolve
from storyline.analytics.entities.folding import fold_spent
from storyline.analytics.entities.lookup import ranked
from tests.analytics.entities.test_resolution import bodies, id_of, meant, others, people, places


@pytest.fixture
def known():
    return Registry()


def stating(mentions, **facts):
    return [replace(mention, **facts) for mention in mentions]


def looked_up(known, name):
    return [entity.name for entity in ranked(name, known)]


def test_the_places_around_a_name_say_which_place_it_is(known):
    assert meant(known, places("Hyderabad", "Karachi", "Pakistan"))[0] == "Hyderabad (Pakistan)"
    assert meant(known, places("Hyderabad", "Mumbai"))[0] == "Hyderabad"
    assert [known[id_of(known, n)].country for n in looked_up(known, "Hyderabad (India)")] == ["IN"]


def test_a_small_town_has_to_be_spelled_out(known):
    assert meant(known, places("Paris", "Texas", "Houston"))[0] == "Paris"
    assert meant(known, stating(places("Paris"), within="Texas")) == ["Paris (Texas)"]
    town = known[id_of(known, "Paris (Texas)")]
    assert town.description == "city in Texas, United States"
    assert town.place.coordinates == pytest.approx((33.7, -95.6), abs=0.1)


def test_a_town_and_its_team_are_two_and_company_outweighs_a_wrong_tag(known):
    match = bodies("Porto") + people("Ada Okafor", "Ben Lind")
    (team, *_), _ = resolve([match, match], known)
    ((town,),) = resolve([places("Porto")], known)
    ((mistagged, *_),) = resolve([places("Porto") + people("Okafor", "Lind")], known)
    assert town.entity != team.entity == mistagged.entity
    assert [entity.id for entity in ranked("Porto (city)", known)] == [town.entity]


def test_each_country_has_its_senate(known):
    assert meant(known, bodies("Senate"), bodies("Senate", "US Senate")) == ["Senate"] * 3
    stated = stating(bodies("Senate"), within="Kenya") + places("Kenya")
    assert meant(known, stated, bodies("Senate"))[::2] == ["Senate (Kenya)"] * 2
    assert meant(known, bodies("Senate") + places("Nairobi"))[0] == "Senate (Kenya)"
    assert meant(known, bodies("Senate") + places("Peru"))[0] == "Senate"
    assert looked_up(known, "Kenyan Senate") == ["Senate (Kenya)"]


def test_a_surname_tagged_as_a_country_is_the_person_beside_the_full_name(known):
    meant(known, *[places("Chad")] * 9)
    story = people("Ada Chad") + places("Chad"), places("Chad", "Sudan"), places("Chad")
    assert meant(known, *story) == ["Ada Chad", "Ada Chad", "Chad", "Sudan", "Chad"]


def test_a_surname_tagged_as_an_unknown_place_joins_its_bearer(known):
    meant(known, *[places("Brindleby")] * 3)
    meant(known, people("Ada Brindleby") + places("Brindleby"), *[places("Brindleby")] * 3)
    assert [(entity.name, entity.type) for entity in known] == [("Ada Brindleby", "person")]


def test_company_says_who_is_meant_by_a_shared_surname(known):
    meant(known, people("Ann Smith") + bodies("Norvik Bank"))
    meant(known, people("Carl Smith") + bodies("Averlund Rovers"))
    assert meant(known, people("Smith") + bodies("Averlund Rovers"))[0] == "Carl Smith"


@pytest.mark.parametrize(
    ("kind", "usual", "variant"),
    [
        (bodies, "Kenya Defence Forces", "Kenyan Defense Forces"),
        (bodies, "Department of Fisheries", "Fisheries Department"),
        (bodies, "Federal Fisheries Board", "US Federal Fisheries Board"),
        (places, "Sinai", "Sinai Peninsula"),
        (people, "Yevgeny Orlov", "Evgeniy Orlov"),
        (people, "Ada Okafor-Lind", "Ada Okafor Lind"),
        (others, "Hurricane Oda", "Tropical Storm Oda"),
    ],
)
def test_variants_are_one_entity(known, kind, usual, variant):
    assert (
        resolve([kind(usual)], known)[0][0].entity == resolve([kind(variant)], known)[0][0].entity
    )


def test_initials_and_a_storms_name_stand_for_the_whole(known):
    assert meant(known, people("Ada Okafor-Lind"), bodies("AOL"))[1] == "Ada Okafor-Lind"
    assert meant(known, others("Hurricane Oda"), people("Oda"))[1] == "Hurricane Oda"


def test_a_stated_renaming_joins_the_names_and_keeps_both_ids(known):
    ((old,),), ((new,),) = resolve([bodies("Birdsite")], known), resolve([bodies("Q")], known)
    meant(known, stating(bodies("Q"), formerly="Birdsite") + bodies("Birdsite"))
    assert known[new.entity] is known[old.entity]
    assert resolve([others("Q")], known)[0][0].entity == old.entity


def test_a_name_with_a_life_apart_is_not_joined_by_one_remark(known):
    meant(known, *[bodies("Omnia")] * 30)
    story = stating(bodies("Omnia"), formerly="Birdsite") + bodies("Birdsite")
    assert meant(known, story) == ["Omnia", "Birdsite"]


def test_a_tentative_name_counts_only_if_it_is_known(known):
    meant(known, bodies("Norvik"))
    assert meant(known, stating(bodies("Norvik", "Dlaczego"), tentative=True)) == ["Norvik", None]


def test_the_commonest_introduction_describes_an_entity_until_it_is_taken_back(known):
    roles = "Norvik founder", "Norvik founder", "former banker"
    answers = resolve([stating(people("Ada Okafor"), description=role) for role in roles], known)
    (ada,) = known
    assert ada.description == "Norvik founder"
    known.retract(answers[0] + answers[1])
    assert ada.description == "former banker"


def test_an_exact_name_beats_an_alias_and_the_others_are_listed(known):
    meant(known, places("Chad"))
    meant(known, *[people("Ada Chad", "Chad")] * 5)
    assert looked_up(known, "chad") == ["Chad", "Ada Chad"]


def test_a_cut_name_passes_its_id_and_chosen_name_to_the_whole_one(known):
    (before,) = resolve([people("Ada Okafor", "Lind")], known)
    known.rename(before[0].entity, "Dr Okafor-Lind")
    known.hide(before[1].entity)
    known.retract(before)
    (after,) = resolve([people("Ada Okafor-Lind")], known)
    fold_spent([(before, after)], known)
    whole = known[before[0].entity]
    assert (whole.id, whole.name, whole.hidden) == (after[0].entity, "Dr Okafor-Lind", False)


def test_a_role_says_who_is_meant_by_a_shared_surname(known):
    meant(known, *[stating(people("Ann Smith"), description="Mayor") + people("Smith")] * 3)
    both = people("Carl Smith") + stating(people("Smith"), description="Mayor")
    assert meant(known, both, *[people("Carl Smith")] * 4)[:2] == ["Carl Smith", "Ann Smith"]


def test_a_title_that_is_cut_short_or_in_two_is_the_whole_title(known):
    meant(known, others("Oda's Voyage"))
    halves = others("Oda") + stating(others("Voyage"), within="Oda")
    assert meant(known, halves) == ["Oda's Voyage"] * 2
    assert meant(known, places("Corvina"), *[others("Corvina Star")] * 3)[0] == "Corvina Star"


def test_a_well_known_name_is_not_taken_for_an_obscure_place(known):
    meant(known, places("Asia"), places("Cordoba"), places("Bali"))
    assert [entity.country for entity in known] == [None, "AR", "ID"]


def test_a_small_place_is_located_only_where_its_company_is(known):
    meant(known, places("Long Island", "Brooklyn"), places("Cornwall", "London"))
    assert [known[id_of(known, name)].country for name in ("Long Island", "Cornwall")] == [
        None,
        "GB",
    ]


def test_later_mentions_outvote_a_wrong_first_type(known):
    for mentions in [others("Norvik")] * 3 + [bodies("Norvik")] * 4:
        meant(known, mentions)
    assert [entity.type for entity in known] == ["organization"]
