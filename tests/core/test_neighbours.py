"""Nearest neighbours against scikit-learn, and the moons against simulation."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from core import neighbours
from core.errors import DataError
from core.moons import Moons

X, Y = Moons().draw(120, np.random.default_rng(0))
QUERIES = Moons().draw(700, np.random.default_rng(1))[0]


@pytest.mark.parametrize("k", [1, 2, 4, 7, 60, 120])
def test_the_vote_is_scikit_learns_tied_votes_included(k):
    theirs, shares = KNeighborsClassifier(k).fit(X, Y), neighbours.vote_shares(X, Y, QUERIES, [k])
    assert neighbours.nearest(X, QUERIES, k).tolist() == theirs.kneighbors(QUERIES)[1].tolist()
    assert shares[:, 0] == pytest.approx(theirs.predict_proba(QUERIES)[:, 1], abs=1e-15)
    assert neighbours.error_rates(shares, theirs.predict(QUERIES)) == 0
    assert k not in (2, 4) or (shares == 0.5).any()


@pytest.mark.parametrize("k", [1, 3, 4, 20, 50])
def test_equally_near_rows_count_in_their_order(k):
    """scikit-learn's choice among them depends on its algorithm, so it is compared in three ways that don't."""
    lattice, queries = np.round(2 * X), np.round(2 * QUERIES)
    distances, shares = cdist(queries, lattice), neighbours.vote_shares(lattice, Y, queries, [k])[:, 0]
    theirs = KNeighborsClassifier(k).fit(lattice, Y)
    reached = np.take_along_axis(distances, neighbours.nearest(lattice, queries, k), axis=1)
    assert reached == pytest.approx(theirs.kneighbors(queries)[0])
    settled = (distances <= reached[:, -1:]).sum(axis=1) == k
    assert settled.any() and not settled.all()
    assert shares[settled] == pytest.approx(theirs.predict_proba(queries[settled])[:, 1])
    in_order = KNeighborsClassifier(k, metric="precomputed").fit(cdist(lattice, lattice), Y)
    assert shares == pytest.approx(in_order.predict_proba(distances + 1e-9 * np.arange(len(Y)))[:, 1])


def test_one_neighbour_makes_no_training_error_and_all_of_them_give_the_commonest_class():
    errors = neighbours.error_rates(neighbours.vote_shares(X, Y, X, [1, len(Y)]), Y)
    assert errors == pytest.approx([0, min(Y.mean(), 1 - Y.mean())])


def test_leave_one_out_is_a_refit_without_each_row():
    refitted = cross_val_predict(KNeighborsClassifier(5), X[:40], Y[:40], cv=LeaveOneOut(), method="predict_proba")
    assert neighbours.leave_one_out_shares(X[:40], Y[:40], [5])[:, 0] == pytest.approx(refitted[:, 1])
    assert neighbours.leave_one_out_shares([0, 0, 0, 0], [0, 1, 1, 1], [1])[:, 0].tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X, Y, QUERIES, [121]), "smaller k"),
        ((X, Y, QUERIES, [0]), "at least 1"),
        ((X, Y, QUERIES[:, 0], [1]), "columns"),
        ((X * 1e200, Y, QUERIES, [1]), "Standardise"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(DataError, match=message):
        neighbours.vote_shares(*arguments)


@pytest.mark.parametrize("noise", [0.2, 0.35, 1])
def test_the_moons_probabilities_are_calibrated_and_their_rule_has_the_bayes_error(noise):
    moons = Moons(noise)
    points, classes = moons.draw(100_000, np.random.default_rng(2))
    p, error = moons.probability(points), moons.bayes_error
    assert np.mean((p > 0.5) != classes) == pytest.approx(error, abs=4 * np.sqrt(error / len(p)))
    for part in (p < 0.2, (p > 0.2) & (p < 0.5), p > 0.7):
        assert classes[part].mean() == pytest.approx(p[part].mean(), abs=2 / np.sqrt(part.sum()))
