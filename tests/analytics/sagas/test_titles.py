from storyline.analytics.sagas.titles import key_phrase


def phrase(*titles, language="en"):
    return key_phrase([(title, language) for title in titles])


def test_the_phrase_is_spelt_as_in_a_sentence_and_has_no_verb_or_furniture():
    assert (
        phrase(
            "What To Know About The Ferry Strike",
            "Ferry strike live updates: crews walk out",
            "Talks over the ferry strike",
            "Ferry strike spreads to the islands",
            "Ferry strike spreads further",
            "Ferry strike spreads again",
        )
        == "Ferry strike"
    )


def test_titles_that_share_no_phrase_give_none():
    assert phrase("Floods in Lorn", "Lorn counts the cost", "Aid for the valley") is None


def test_one_title_carried_by_many_outlets_counts_once():
    assert phrase(*["Inquiry into the ferry strike"] * 5) is None


def test_a_polish_phrase_is_taken_from_a_label_and_so_is_not_inflected():
    labelled = [f"Strajk promowy. {rest}" for rest in ("Koniec rozmów", "Nowa oferta", "Apel")]
    inflected = [f"Komunikat {n} o strajku promowym" for n in range(5)]
    assert phrase(*labelled, *inflected, language="pl") == "Strajk promowy"


def test_a_title_does_not_stop_in_the_middle_of_a_name():
    openings = "Five lessons from", "Crowds gather for", "What we know about", "Anger over"
    titles = [(f"{opening} Lorn's Day of the Harvest", "en") for opening in openings]
    assert key_phrase(titles).endswith("Day of the Harvest")
