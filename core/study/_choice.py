"""Choosing among the candidates by their held-out loss."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from .._arrays import Floats
from ._candidates import Setting

_PICKS = 10


@dataclass(frozen=True, eq=False)
class Answers:
    """Each setting's outputs (C, n) for rows that it did not see, and those rows' targets."""

    outputs: dict[Setting, Floats]
    y: Floats


class Judge:
    """Scores the `offered` settings, and blends of them, on the answers of other fits."""

    def __init__(self, answers: Sequence[Answers], offered: Collection[Setting], is_class: bool) -> None:
        self.settings = [key for key in offered if all(key in part.outputs for part in answers)]
        self.outputs = np.array([np.hstack([part.outputs[key] for part in answers]) for key in self.settings])
        self.y, self.is_class = np.concatenate([part.y for part in answers]), is_class
        self.losses = dict(zip(self.settings, (mean_loss(own, self.y, is_class) for own in self.outputs), strict=True))

    def best(self, settings: Sequence[Setting]) -> Setting:
        return min(settings, key=lambda key: self.losses.get(key, np.inf))

    def blend(self) -> dict[Setting, float]:
        """Each setting's share. Ten times over, add the one that most improves the average of those so far."""
        picks: list[int] = []
        total, least, best = np.zeros_like(self.outputs[0]), np.inf, 1
        for count in range(1, _PICKS + 1):
            losses = [mean_loss((total + own) / count, self.y, self.is_class) for own in self.outputs]
            picks.append(int(np.argmin(losses)))
            total += self.outputs[picks[-1]]
            if min(losses) < least * (1 - 1e-9):
                least, best = min(losses), count
        return {self.settings[pick]: times / best for pick, times in Counter(picks[:best]).items()}


def mean_loss(outputs: Floats, y: Floats, is_class: bool) -> float:
    """The mean squared error of predictions (1, n), or the mean log loss of scores (C, n)."""
    if not is_class:
        misses = outputs[0] - y
        return float(misses @ misses / len(y))
    if len(outputs) == 1:
        against = outputs[0] * (1 - 2 * y)
        return float((np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))).mean())
    shifted = outputs - outputs.max(axis=0)
    return float((np.log(np.exp(shifted).sum(axis=0)) - shifted[y.astype(np.int64), np.arange(len(y))]).mean())
