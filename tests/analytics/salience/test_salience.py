from math import prod
from types import SimpleNamespace

import numpy as np
import pytest

from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import regression_salience, thesis_regression
from storyline.analytics.salience.weighted import breakdown, factors
from storyline.analytics.text.lda import top_terms
from storyline.errors import InputError
from storyline.model import Judgement, Weighting


def test_the_options_of_weighted_salience_worked_by_hand():
    found = factors(3, 5, 0.1, 2, 10, Weighting(lead=2, other=0.5, optimum=0.3))

    assert found == pytest.approx((3, 2 + 4 * 0.5, 5 / 10.87, 0.8, 0.8))


def test_a_breakdown_multiplies_out_to_the_chains_salience():
    snapshots = [factors(1, 2, 0.5, 0, 4, Weighting()), factors(3, 6, 0.1, 3, 4, Weighting())]

    whole = breakdown([[snapshot] for snapshot in snapshots])

    assert (whole.hours, whole.weight) == (4, (1 * 5 + 3 * 9) / 4)
    assert prod(whole) == pytest.approx(sum(map(prod, snapshots)))


def test_branches_in_one_edition_add_weight_and_no_hours():
    branches = [factors(24, 2, 0.5, 0, 4, Weighting()), factors(24, 6, 0.1, 3, 4, Weighting())]

    whole = breakdown([branches])

    assert (whole.hours, whole.weight) == (24, 5 + 9)
    assert prod(whole) == pytest.approx(sum(map(prod, branches)))


@pytest.mark.parametrize("articles", [1, 3, 40])
@pytest.mark.parametrize("model", [None, thesis_regression()])
def test_the_shipped_regressions_favour_the_top_of_the_page_and_a_long_life(model, articles):
    def score(position, hours):
        profile = SimpleNamespace(
            best_position=position, duration_hours=hours, average_articles=articles, live_share=0
        )
        return regression_salience(profile, model)

    assert score(0, 48) > score(0, 5) > score(0.9, 5)


def sheets(**judges):
    return [
        Judgement(judge, "page", chain, rank)
        for judge, ranks in judges.items()
        for chain, rank in zip("abcd", ranks, strict=True)
    ]


def test_importance_is_from_the_median_rank_and_agreement_from_all_pairs():
    ranks = sheets(ann=(1, 2, 3, 4), bo=(1, 2, 3, 4), cy=(4, 3, 2, 1))

    assert list(regression_training.importance(ranks).values()) == [0.75, 0.5, 0.25, 0]
    assert regression_training.agreement(ranks) == pytest.approx((1 - 1 - 1) / 3)
    assert regression_training.importance(sheets(ann=(None, 1, None, None))) == {
        ("page", "b"): 0.75
    }
    with pytest.raises(InputError, match="ranks 1 to 4"):
        regression_training.importance(sheets(ann=(1, 2, 3, 40)))


@pytest.mark.parametrize("method", [regression_training.lasso, regression_training.pairwise])
def test_training_finds_a_real_signal_and_claims_none_in_noise(method):
    chance = np.random.default_rng(0)
    features = chance.random((60, 3))

    def examples(importance):
        pages, chains = (np.array([str(n // size) for n in range(60)]) for size in (20, 1))
        return regression_training.Examples(("x", "y", "z"), features, importance, pages, chains)

    signal = examples(0.9 - 0.8 * features[:, 0] + chance.normal(0, 0.05, 60))

    assert dict(method(signal).weights)["x"] == pytest.approx(-0.8, abs=0.1)
    assert regression_training.cross_validated(method, signal) > 0.85
    assert regression_training.cross_validated(method, examples(chance.random(60))) < 0.1


def test_top_terms_speak_for_each_strand_of_a_large_story():
    rescue = ["Rescuers pull survivors from rubble as crews dig through collapsed homes at night"]
    texts = rescue * 45 + ["Builders arrested"] * 15

    terms = top_terms([(text, "en") for text in texts])

    assert len(terms) == 10
    assert "Builders" in terms
    texts = rescue * 30 + ["Crews dig rubble. Builders"] + ["Sun rain"] * 8
    assert "Builders" not in top_terms([(text, "en") for text in texts])
