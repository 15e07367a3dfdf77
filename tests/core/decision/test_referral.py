from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core import decision
from tests.core.classification_cases import QUICK

GRID = np.arange(21) / 20


TENTHS = arrays(int, (2, 2), elements=st.integers(-9, 9), fill=st.nothing())


def exact_losses(p, loss):
    return [(1 - p) * Fraction(loss[0][d]) + p * Fraction(loss[1][d]) for d in (0, 1)]


def test_referral_has_two_thresholds_and_counts_its_own_cost():
    referral = decision.referral([[0, 1], [4, 0]], 0.3)
    assert (referral.low, referral.high) == (0.075, 0.7)
    assert referral.decide([0.075, 0.076, 0.69, 0.7]).tolist() == [0, 2, 2, 1]
    outcome = referral.outcome([1, 0, 1, 0, 0], [0.01, 0.5, 0.5, 0.9, 0.02])
    assert (outcome.risk, outcome.referred) == pytest.approx((5.6 / 5, 0.4))


def test_rounding_does_not_turn_a_tie_into_a_referral():
    referral = decision.referral([[0, 1], [4, 0]], 0.3)
    assert referral.decide(np.nextafter([0.075, 0.7], 0.5)).tolist() == [0, 1]


def test_a_referral_keeps_its_own_copy_of_the_loss():
    loss = np.array([[0.0, 1], [4, 0]])
    referral = decision.referral(loss, 0.3)
    loss[:] = 0
    assert referral.outcome([1], [0.01]).risk == 4


@pytest.mark.parametrize(("cost", "band"), [(0.8, (None, None)), (9, (None, None)), (0, (0, 1)), (-1, (0, 1))])
def test_referral_at_the_ends_of_its_cost(cost, band):
    referral = decision.referral([[0, 1], [4, 0]], cost)
    assert (referral.low, referral.high) == band


@QUICK
@given(TENTHS, st.integers(-9, 9))
def test_referral_picks_the_cheapest_of_three_actions(tenths, cost):
    losses = [exact_losses(Fraction(k, 20), tenths.tolist()) for k in range(21)]
    best = [2 if cost < min(zero, one) else int(one <= zero) for zero, one in losses]
    referral = decision.referral(tenths / 10, cost / 10)
    for p in (GRID, np.linspace(0, 1, 21)):
        assert referral.decide(p).tolist() == best
