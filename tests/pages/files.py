"""Tables for the tests to upload."""

import numpy as np
import pandas as pd

HOSTILE = "![x](http://127.0.0.1:9/x.png) $a$ <b>:smile: www.a.example \\\"'''"


def houses(rows=200, seed=0):
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(30, 200, rows).round(1), rng.integers(0, 80, rows)
    district = rng.choice(["north", "south", "None"], rows)
    sold = rng.random(rows) < 1 / (1 + np.exp((age - 30) / 12))
    price = (2 * area - age + 40 * (district == "south") + rng.normal(0, 20, rows)).round(2)
    return pd.DataFrame(
        {"area": area, "age": age, "district": district, "sold": np.where(sold, "yes", "no"), "price": price}
    )


def hostile_houses():
    """Names and labels that Markdown, LaTeX, a chart, Python or a spreadsheet could take for something else."""
    frame = houses().replace({"sold": {"yes": "=1+1", "no": f"no {HOSTILE}"}, "district": {"south": "@SUM(A1)"}})
    return frame.set_axis(["Sepal.Length [m] t:s\\", "=age", "image", "sold", f"price {HOSTILE}"], axis=1)


def predictions(rows=400, as_scores=False):
    rng = np.random.default_rng(1)
    odds = rng.normal(-1, 2, rows)
    p = 1 / (1 + np.exp(-odds))
    return pd.DataFrame({"label": (rng.random(rows) < p) * 1, "score": (3 * odds if as_scores else p).round(6)})


def csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()
