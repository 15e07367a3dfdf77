"""Which row names the columns, and the names."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from ._cells import CURRENCY, UNIT, is_value, is_word
from ._grid import Log
from ._words import listed

Rows = list[list[str]]

_UNITS = re.compile(rf"[(\[].*[)\]]|%|units?|(in )?({UNIT}|{CURRENCY})(/({UNIT}))?")
_RULE = re.compile(r":?[-=]+:?")
_REMARK = re.compile(r"#.|//|.*:( |$)")


def value_columns(rows: Rows) -> list[int]:
    """Positions of the columns that hold mostly numbers or dates, judged on the last full rows."""
    full = _full(rows)
    judged = [rows[index] for index in (full[1:] or full)[-20:]]

    def holds_values(cells: tuple[str, ...]) -> bool:
        if all(map(is_value, cells[::5])):
            return True
        values = sum(map(is_value, cells))
        return values > 0 and 3 * values >= 2 * sum(map(is_word, cells))

    return [position for position, cells in enumerate(zip(*judged, strict=True)) if holds_values(cells)]


def is_naming(row: list[str], typed: list[int]) -> bool:
    """Whether the row has mostly words where the others have numbers or dates."""
    return sum(is_word(row[position]) for position in typed) > sum(is_value(row[position]) for position in typed)


def find_header(rows: Rows, typed: list[int]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row holds names."""
    full = _full(rows)
    if not typed:
        return _header_of_words(rows, full)
    start = _first_data_row(rows, full, typed)
    naming = [index for index in range(start) if is_naming(rows[index], typed)]

    def merit(index: int) -> tuple[bool, int, bool, int]:
        row = rows[index]
        gaps_above = sum(not any(other) for other in rows[:index])
        return not is_units(row, typed, strict=True), _filled(row[1:]), not _REMARK.match(row[0]), gaps_above

    if candidates := [index for index in naming if index in full]:
        return max(candidates, key=merit), True
    first = next(index for index in full if index >= start or not _REMARK.match(rows[index][0]))
    row = rows[first]
    if any(is_word(row[position]) for position in typed) or _counts_columns(row, rows[first + 1 :], typed):
        return first, True
    if naming and not _REMARK.match(rows[naming[-1]][0]) and _filled(rows[naming[-1]]) > 1:
        return naming[-1], True
    while (
        first
        and any(is_value(rows[first - 1][position]) for position in typed)
        and not any(map(is_word, rows[first - 1]))
    ):
        first -= 1  # rows of data with many gaps
    return first, not any(is_value(row[position]) for position in typed)


def is_units(row: list[str], typed: list[int], *, strict: bool = False) -> bool:
    """Whether a row gives units, is a ruled line or, unless `strict`, has any words in place of all its numbers."""
    if len(row) > 1 and any(row) and all(_RULE.fullmatch(cell) for cell in row if cell):
        return True
    cells = [row[position] for position in typed if row[position] not in ("", "-")]
    if not cells or any(map(is_value, cells)):
        return False
    if 2 * sum(bool(_UNITS.fullmatch(cell)) for cell in cells) > len(cells):
        return True
    return not strict and len(cells) > 1 and all(map(is_word, cells))


def unique_names(cells: list[str], log: Log) -> list[str]:
    tidy = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
    names = [name or f"Column {position}" for position, name in enumerate(tidy, start=1)]
    taken, seen = set(names), Counter[str]()
    for position, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while (numbered := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            names[position] = numbered
            taken.add(numbered)
    if repeated := [name for name, count in seen.items() if count > 1]:
        log.note(f"Numbered the repeats of the column name {listed(repeated)}.")
    if any(tidy) and not all(tidy):
        unnamed = listed([name for name, given in zip(names, tidy, strict=True) if not given])
        shifted = "" if tidy[-1] else " Check that no cell was split in two at a comma."
        log.note(f"Columns without a name are called {unnamed}.{shifted}")
    return names


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _full(rows: Rows) -> list[int]:
    """Indices of the rows that are filled well enough not to be titles or notes."""
    counts = [_filled(row) for row in rows]
    usual = sorted(counts, reverse=True)[sum(map(bool, counts)) // 5]
    return [index for index, count in enumerate(counts) if count > usual / 2]


def _first_data_row(rows: Rows, full: list[int], typed: list[int]) -> int:
    """Lines such as “Year,2024” above the header look like data, but not for long, or not without a gap after them."""

    def holding(index: int) -> bool:
        values = [is_value(rows[index][position]) for position in typed]
        words = sum(is_word(rows[index][position]) for position, value in zip(typed, values, strict=True) if not value)
        return sum(values) > words and not rows[index][0].endswith(":")

    for index in full[: min(15, len(full) // 2)]:
        if index and not any(rows[index - 1]) and is_naming(rows[index], typed) and holding(index + 1):
            return index + 1
    steady = (index for at, index in enumerate(full) if all(map(holding, full[at : at + 3])))
    return next(steady, next(filter(holding, full), full[-1]))


def _header_of_words(rows: Rows, full: list[int]) -> tuple[int, bool]:
    """Without numbers to go by, the first full row is the header, unless each of its cells comes again below."""
    first = next((index for index in full[:20] if not _REMARK.match(rows[index][0])), full[0])
    if _filled(rows[full[0]]) > _filled(rows[first]) or len(rows[first]) == 1:
        first = full[0]
    below = rows[first + 1 :]
    return first, not all(any(row[at] == cell for row in below) for at, cell in enumerate(rows[first]) if cell)


def _counts_columns(row: list[str], below: Rows, typed: list[int]) -> bool:
    """Whether numbers in the first row are names: years in steps, or 0, 1, 2…, unlike the rows below."""

    def counting(cells: list[str]) -> bool:
        if len(cells) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", cell) for cell in cells):
            return False
        numbers = [int(cell) for cell in cells]
        years = all(1900 <= a < b <= min(a + 10, 2100) for a, b in pairwise(numbers))
        return years or (numbers == list(range(len(numbers))) and (len(numbers) > 2 or not row[0]))

    named = [position for position in (range(len(row)) if row[0] == "0" else typed) if row[position]]
    return counting([row[at] for at in named]) and not any(counting([other[at] for at in named]) for other in below)
