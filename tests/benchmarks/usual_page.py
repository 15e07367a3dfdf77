"""The yardstick: a ridge page as one would usually write it, on Streamlit's default settings.

It builds three layered Altair charts on every move. The benchmarks serve it from this folder, away from the app's
configuration.
"""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

LOG_PENALTIES = np.linspace(-6, 4, 60)

chosen = st.slider("log₁₀ λ", -6.0, 4.0, -1.0, 0.1)
rng = np.random.default_rng(1)
x, grid = rng.uniform(-1, 1, 40), np.linspace(-1, 1, 200)
y = np.sin(np.pi * x) + 0.3 * rng.standard_normal(40)
design, on_grid = (np.vander(values, 10, increasing=True) for values in (x, grid))


def smoother(log_penalty):
    return np.linalg.solve(design.T @ design + 10**log_penalty * np.eye(10), design.T)


smoothers = np.array([smoother(value) for value in LOG_PENALTIES])
hats = design @ smoothers
misses = ((y - hats @ y) / (1 - hats.diagonal(axis1=1, axis2=2))) ** 2
weights, spread = smoother(chosen) @ y, 0.6 * np.linalg.norm(on_grid @ smoother(chosen), axis=1)

curve = alt.Chart(
    pd.DataFrame({"x": grid, "fit": on_grid @ weights, "truth": np.sin(np.pi * grid)}).eval(
        "low = fit - @spread\nhigh = fit + @spread"
    )
)
paths = pd.DataFrame(smoothers @ y).assign(penalty=LOG_PENALTIES).melt("penalty", var_name="power")
errors = pd.DataFrame({"penalty": LOG_PENALTIES, "error": misses.mean(axis=1), "se": misses.std(axis=1) / 40**0.5})
errors = alt.Chart(errors.assign(low=errors.error - errors.se, high=errors.error + errors.se))
now = alt.Chart(pd.DataFrame({"penalty": chosen, "power": range(10), "value": weights}))
marker = alt.Chart(pd.DataFrame({"penalty": [chosen]})).mark_rule().encode(x="penalty:Q")

charts = [
    alt.layer(
        curve.mark_area(opacity=0.25).encode(x="x:Q", y=alt.Y("low:Q").scale(domain=(-2, 2)), y2="high:Q"),
        curve.mark_line().encode(x="x:Q", y="fit:Q"),
        curve.mark_line(color="gray").encode(x="x:Q", y="truth:Q"),
        alt.Chart(pd.DataFrame({"x": x, "y": y})).mark_point().encode(x="x:Q", y="y:Q", tooltip=["x:Q", "y:Q"]),
    ),
    alt.layer(
        alt.Chart(paths).mark_line().encode(x="penalty:Q", y="value:Q", color="power:N"),
        now.mark_circle().encode(x="penalty:Q", y="value:Q", color="power:N", tooltip=["power:N", "value:Q"]),
        marker,
    ),
    alt.layer(
        errors.mark_area(opacity=0.25).encode(x="penalty:Q", y="low:Q", y2="high:Q"),
        errors.mark_line().encode(x="penalty:Q", y="error:Q", tooltip=["penalty:Q", "error:Q"]),
        marker,
    ),
]
for chart in charts:
    st.altair_chart(chart, height=250)
