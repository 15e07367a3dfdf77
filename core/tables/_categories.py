"""A column of words as categories."""

import copy
import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._words import plain
from ._cells import MISSING_TEXT, TRUTHS
from ._grid import Column, flags, matches, trimmed, without
from ._log import Log

_MANY_LEVELS = 50_000


def verbatim(column: Column) -> pd.Categorical:
    """Every spelling is a category of its own, and only an empty cell is missing."""
    return pd.Categorical(pd.array(without(column.text, frozenset({""})), dtype="str"))


def known_categories(column: Column, levels: tuple[str, ...], log: Log) -> pd.Categorical:
    """Each cell as the level that it spells, whatever its case, spacing or leading zeros. The rest stay as typed."""
    said = {plain(level).removesuffix(".") for level in levels}
    has_truths = said <= TRUTHS.keys() or bool(said & {"true", "false", "yes", "no"})

    def loose(cell: str) -> str:
        bare = re.sub(r"^0*([0-9]+?)(\.0+)?$", r"\1", cell)  # a spreadsheet turns 02 into 2
        bare = plain(bare).removesuffix(".")
        return TRUTHS.get(bare, bare) if has_truths else bare

    def by_key(key: Callable[[str], str]) -> dict[str, str]:
        repeats = Counter(map(key, levels))
        return {key(level): level for level in levels if repeats[key(level)] == 1}

    lookups = [(key, by_key(key)) for key in (str, plain, loose)]
    cells = pc.dictionary_encode(without(column.text, frozenset({""}))).combine_chunks()
    names = []
    for cell in (scalar.as_py() for scalar in cells.dictionary):
        level = next((found[key(cell)] for key, found in lookups if key(cell) in found), None)
        if level is not None and plain(level) != plain(cell):
            log.about(column.name, "Other spellings, such as 2 for 02, were matched to the first table's levels in {}.")
        names.append(level or (None if plain(cell) in MISSING_TEXT else cell))
    log.gaps(column.name, cells.dictionary.filter(pa.array([name is None for name in names], pa.bool_())))
    named = pa.array([*names, *levels], pa.string())  # every level is a category, whether it occurs or not
    del names
    return pd.Categorical(pd.array(named, dtype="str")).take(np.asarray(cells.indices.fill_null(-1)), allow_fill=True)


def categories(column: Column, log: Log) -> pd.Categorical:
    """Spellings that differ only in case, spacing or a full stop, or all say yes or all no, become the commonest."""
    encoded = pc.dictionary_encode(column.text).combine_chunks()
    rows = np.asarray(pc.fill_null(encoded.indices, len(encoded.dictionary)) if encoded.null_count else encoded.indices)
    spellings = keys = trimmed(encoded.dictionary)
    del encoded
    if not flags(pc.string_is_ascii(spellings)).all():
        keys = pc.utf8_normalize(spellings, "NFKC")
        if (apart := matches(spellings, r"\pM")).any():  # macOS stores “é” as two characters
            composed = (unicodedata.normalize("NFC", cell.as_py()) for cell in spellings.filter(apart))
            spellings = pc.replace_with_mask(spellings, apart, pa.array(composed, pa.string(), size=apart.sum()))
    keys = pc.utf8_lower(pc.replace_substring_regex(keys, r"\s\s+|[\t\n\r]", " "))
    keys = pc.replace_substring_regex(keys, r"(\pL\pL)\.$", r"\1") if flags(pc.ends_with(keys, ".")).any() else keys
    missing = flags(pc.is_in(keys, pa.array(sorted(MISSING_TEXT))))
    if missing.any() and (code := flags(pc.equal(spellings, "NA"))).any():
        others = spellings.filter(~missing)
        coded = len(others) and matches(others, "^[A-Z]{2,5}$" if len(others) > 1 else "^[A-Z]{2}$").all()
        if coded and not matches(others, "^(YES|TRUE|FALSE)$").any() and others.to_pylist() not in (["NO"], ["OK"]):
            missing &= ~code  # North America or Namibia
            log.about(column.name, "Kept “NA” as a category in {}, among other codes. If it is missing, empty it.")
    log.gaps(column.name, spellings.filter(missing))

    said = set(keys.filter(~missing)[:100].to_pylist())
    if len(keys) < 100 and (said & {"true", "false"} or (said <= TRUTHS.keys() and max(map(len, said), default=0) > 1)):
        keys = pa.array([TRUTHS.get(key, key) for key in keys.to_pylist()])
    by_count = np.argsort(-np.bincount(rows, minlength=len(keys) + 1)[:-1], kind="stable")
    by_count = by_count[~missing[by_count]].astype(np.int32)
    groups = np.asarray(pc.rank(keys.take(by_count), tiebreaker="dense"), dtype=np.int32) - 1
    names = spellings.take(by_count[np.unique(groups, return_index=True)[1]])
    if len(names) < len(by_count) and len(names) < len(pc.unique(spellings.filter(~missing))):
        log.about(column.name, "Merged spellings of one value in {}. To keep them apart, read them as text, as typed.")
    order = np.asarray(pc.sort_indices(names), dtype=np.int32)
    codes = np.full(len(keys) + 1, -1, dtype=np.int32)
    codes[by_count] = np.argsort(order)[groups]
    levels = pd.Index(pd.array(names.take(order), dtype="str"))
    if len(levels) > _MANY_LEVELS:
        del keys, spellings, names, groups, by_count, order
        pa.default_memory_pool().release_unused()
    # pandas checks the levels as Python strings, and keeps those, at 100 bytes each; a copy is without them.
    dtype = pd.CategoricalDtype(levels)
    return pd.Categorical.from_codes(codes[rows], dtype=copy.deepcopy(dtype), validate=False)
