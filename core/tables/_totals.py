"""Rows that sum up a table or comment on it: totals, subtotals and footnotes."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from .._arrays import Flags
from ._cells import is_word
from ._grid import Grid, Log, distinct, flags, matches, may_contain, trimmed
from ._words import counted, listed, quoted

_TOTAL = r"(?i)^((grand |sub-? ?)?total[se]?|totaal|sum(me|a)?|somme|(ins)?gesamt(summe|ergebnis)?)( ?\(.*\))?:?$"
_SUBTOTAL = r"(?i)^(sub-? ?totals?\b.*|zwischensumme.*|.+ total:?)$"
_SUMMARY = re.compile(r"(?i)(average|avg|mean|median|mittelwert|std|sd|min|max|count|all|overall|total .*):?")
_FOOTNOTE = re.compile(
    r"(?i)(sources?|notes?|quelle)\b.*:|(generated|exported|printed|copyright) |©|\*+ ?\w|[(\[]?\d+ rows|```|~~~"
)
_KEEP = "To keep such rows, turn on “keep totals”."
_LAST_ROWS = 30


def drop_ending(grid: Grid, keep: Flags, empty: Flags, typed: list[int], keep_totals: bool, log: Log) -> None:
    """Clears `keep` for footnotes and totals, from the last row up to the first that is data."""
    notes: dict[int, str] = {}
    totals: dict[int, str] = {}
    first, *rest = np.flatnonzero(keep)[-_LAST_ROWS:]
    spaced = empty[first : rest[-1] if rest else first].sum() > 3  # then a gap sets nothing apart
    for index in reversed(rest):
        row = grid.rows(index, 1)[0]
        position, label = next((at, cell) for at, cell in enumerate(row) if cell)
        alone = len(row) - row.count("") == 1
        misplaced = position in typed and is_word(label)
        apart = not spaced and bool(empty[max(index - 4, first) : index].any())
        if typed and not alone and _is_summary(grid, index, position, label, misplaced, apart):
            if keep_totals:
                break
            totals[index] = label
        elif (_FOOTNOTE.match(label) and (alone or misplaced or apart or 2 * row.count("") >= len(row))) or (
            alone and is_word(label) and _stands_out(len(row), label, typed, misplaced, apart)
        ):
            notes[index] = label
        else:
            break
    keep[[*notes, *totals]] = False
    if totals:
        labels = listed([*totals.values()][::-1])
        log.left_out(grid.lines[sorted(totals)], f"a summary of the others, labelled {labels}", _KEEP)
    if notes:
        log.left_out(grid.lines[sorted(notes)], f"notes below the table, starting with {quoted(notes[min(notes)])}")


def drop_subtotals(grid: Grid, keep: Flags, log: Log) -> None:
    """Clears `keep` for subtotals. A plain “Total” among the rows may be a category, so it only gets a note."""
    for column in grid.cells.columns[:2]:
        if not may_contain(column, "total", "summe"):
            continue
        text = trimmed(column)
        subtotal = keep & matches(text, _SUBTOTAL)
        named = text.filter(subtotal & ~matches(text, "(?i)^(sub|zwischen)"))
        # “North total” comes once, after rows of “North”; “Cholesterol total” is a category.
        groups = pc.replace_substring_regex(named, r"(?i) total:?$", "")
        if subtotal.any() and distinct(named) and flags(pc.is_in(groups, pc.unique(text))).all():
            log.left_out(grid.lines[subtotal], f"subtotals, such as {quoted(text.filter(subtotal)[0].as_py())}", _KEEP)
            keep &= ~subtotal
        if len(lines := grid.lines[keep & (matches(text, _TOTAL) | subtotal)]):
            log.note(
                f"Kept {counted(len(lines), 'row')} labelled as a total ({log.where(lines)}). "
                "If they add up other rows, delete them from the file."
            )


def drop_unlabelled_total(frame: pd.DataFrame, line: int, log: Log) -> pd.DataFrame:
    """The frame without a last row that has no label and is the sum of the others."""
    summed = 0
    for _, column in frame.items():
        if pd.isna(last := column.iloc[-1]):
            continue
        if column.dtype != np.float64:
            return frame
        above = np.nan_to_num(column.to_numpy()[:-1])
        with np.errstate(over="ignore", invalid="ignore"):
            if np.count_nonzero(above) < 3 or not np.isclose(above.sum(), last, rtol=1e-4, atol=0):
                return frame
        summed += 1
    if summed and frame.shape[1] == 1:  # too little to go on
        log.note(f"The last value ({log.unit} {line}) equals the sum of the others. If it is a total, delete it.")
    elif summed:
        log.left_out(np.array([line]), "a total of the rows above it", _KEEP)
        return frame.iloc[:-1]
    return frame


def _is_summary(grid: Grid, index: int, position: int, label: str, misplaced: bool, apart: bool) -> bool:
    total = re.match(_TOTAL, label)
    if not total and not _SUMMARY.fullmatch(label):
        return False
    column = trimmed(grid.cells[position])
    if misplaced or flags(pc.equal(column, label)).sum() > 1:
        return misplaced
    # “Average” may be a rating. It is a summary after a gap, near a total, or among names that never repeat.
    near_total = matches(column.slice(max(index - 4, 0), 9), _TOTAL).any()
    among_names = index > 7 and label.lower() not in ("max", "min", "sd") and distinct(column.drop_null())
    return bool(total or apart or near_total or among_names)


def _stands_out(width: int, label: str, typed: list[int], misplaced: bool, apart: bool) -> bool:
    """Whether a lone word or phrase is a note, rather than a row whose other cells are missing."""
    phrase = label.count(" ") > 1
    return misplaced and (apart or phrase) if width == 1 else apart or misplaced or (phrase and bool(typed))
