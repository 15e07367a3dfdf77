"""Small made-up tables whose truth is known."""

import numpy as np
import pandas as pd

from core import study


def run(frame, target="y", seed=0, **choices):
    return study.run(frame, target, rng=np.random.default_rng(seed), **choices)


def normal(rows, names="abc", seed=0):
    """Independent inputs, and noise with a standard deviation of 1."""
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(rows, len(names))), columns=list(names)), rng.normal(size=rows)


def houses(rows=400, seed=0):
    """A curve, a category, a product, a weekday, gaps and an input that does nothing. The noise's sd is 5."""
    rng = np.random.default_rng(seed)
    area, zone = rng.uniform(30, 200, rows).round(1), rng.choice(["east", "north", "west"], rows)
    sold = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), unit="D")
    price = 20 * np.sqrt(area) + (zone == "west") * area / 2 + 15 * (sold.day_of_week == 5) + rng.normal(0, 5, rows)
    age = np.where(rng.random(rows) < 0.3, np.nan, rng.integers(0, 80, rows))
    return pd.DataFrame({"area": area, "zone": pd.Categorical(zone), "sold": sold, "age": age, "y": price})


def three_classes(rows=600, seed=0):
    """The table, and the true probabilities of its classes "high", "low" and "mid"."""
    frame, _ = normal(rows, seed=seed)
    odds = np.exp(np.column_stack([2 * frame["a"], -2 * frame["a"], frame["b"] ** 2]))
    truth = odds / odds.sum(axis=1, keepdims=True)
    drawn = (np.random.default_rng(seed + 1).random((rows, 1)) > truth.cumsum(axis=1)).sum(axis=1)
    return frame.assign(y=np.array(["high", "low", "mid"])[drawn]), truth


def rmse(model, frame, truth):
    return float(np.sqrt(np.mean((model.predict(frame)["prediction"] - truth) ** 2)))
