"""Writes the Python script that reproduces a page's headline numbers. Users' text enters only through `!a`."""

import re

from pages.ui.data import sources
from pages.ui.data.classification import Real, Simulated
from pages.ui.data.regression import Data
from pages.ui.data.sources import Table

_MODULES = re.compile(
    r"\b(bayes|calibration|classifiers|decision|encoding|features|intervals|least_squares|overfitting|residuals"
    r"|ridge|risk|samples|simulate|splits|tables|two_classes)\.[A-Za-z_]+\("
)
_UNPACK = "X, y = design.X, design.y\n"


def write(title: str, data: Data | Real | Simulated | None, lesson: str) -> str:
    """`lesson` is code that turns the data into a dictionary called `figures`."""
    body = f"{_data_code(data)}\n{lesson.lstrip()}".strip()
    modules = ", ".join(sorted(set(_MODULES.findall(body))))
    reads_file = data is not None and data.table is not None and data.table.upload is not None
    usage = "\n\nPut the data file beside it, or give its path as the first argument." if reads_file else ""
    imports = ["import sys\nfrom pathlib import Path"] * reads_file + ["import numpy as np"] * ("np." in body)
    return f'''"""Reproduces the headline numbers of the {title} page of Statistical Learning Lab.{usage}"""

{"".join(f"{line}{chr(10) * 2}" for line in imports)}try:
    from statlearn_lab.core import {modules}
except ModuleNotFoundError:  # not installed: run this from the root of a checkout
    from core import {modules}

{body}
for name, value in figures.items():
    print(f"{{name}}: {{value:.12g}}")
'''


def _data_code(data: Data | Real | Simulated | None) -> str:
    if isinstance(data, Real):
        recipe = data.recipe
        arguments = f"{recipe.target!a}, {list(recipe.inputs)!a}, {recipe.positive!a}, {recipe.negative!a}"
        reading = _table_code(data.table, bool(recipe.test_share))
        return f"{_rng(recipe.seed)}{reading}\ndesign = encoding.classification(frame, {arguments})\n{_UNPACK}"
    if not isinstance(data, Data):
        return ""
    if data.table:
        encode = f"design = encoding.regression(frame, {data.target!a}, {list(data.inputs)!a})"
        code = f"{_table_code(data.table, data.ordered)}\n{encode}\n{_UNPACK}"
    else:
        code = f"x, y = simulate.{data.population!r}.draw({len(data.y)}, rng({sources.DRAWING}))\nX = x[:, None]\n"
    if data.test_share:
        rng = "None" if data.ordered else f"rng({sources.SPLITTING})"
        code += f"train, test = splits.hold_out(len(y), {data.test_share!r}, {rng})\n"
    return _rng(data.seed) + code


def _rng(seed: int) -> str:
    return f"def rng(*stream):\n    return np.random.default_rng([{seed}, *stream])\n\n\n"


def _table_code(table: Table, ordered: bool) -> str:
    turned = ".iloc[::-1]  # oldest first" if sources.is_reversed(table, ordered) else ""
    if table.upload is None:
        return f"frame = samples.load({table.key!a}){turned}"
    options = "".join(f", {name}={value!a}" for name, value in table.upload.options.items())
    path = f"path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / {table.upload.name!a}"
    return f"{path}\nframe = tables.read(path.read_bytes(), path.name{options}).frame{turned}"
