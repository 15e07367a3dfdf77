"""Which row names the columns, and the names."""

import re
from collections import Counter
from itertools import pairwise

from ._cells import CURRENCY, UNIT, is_value, is_word
from ._grid import Log
from ._words import listed

Rows = list[list[str]]

_UNITS = re.compile(rf"[(\[].*[)\]]|%|units?|(in )?({UNIT}|{CURRENCY})(/({UNIT}))?")
_REMARK = re.compile(r"#.|//|.*:( |$)")
_COLUMNS_JUDGED = 60


def value_columns(rows: Rows) -> list[int]:
    """Positions of the columns that hold mostly numbers or dates, judged on the last full rows."""
    full = _full(rows)
    judged = [rows[index] for index in (full[1:] or full)[-20:]]
    found: list[int] = []
    for position, cells in enumerate(zip(*judged, strict=True)):
        values = sum(map(is_value, cells))
        if values and values >= 0.4 * (values + sum(is_word(cell) for cell in cells if not is_value(cell))):
            found.append(position)
        if len(found) == _COLUMNS_JUDGED:
            break
    return found


def find_header(rows: Rows, typed: list[int]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row holds names."""
    full = _full(rows)
    if not typed:
        plain = [index for index in full[:20] if not rows[index][0].startswith("# ")] or full
        first = max(plain, key=lambda index: _filled(rows[index][1:]))
        if _filled(rows[plain[0]]) > 1 and not _REMARK.match(rows[plain[0]][0]):
            first = plain[0]
        below = rows[first + 1 :]
        recurring = [any(row[at] == cell for row in below) for at, cell in enumerate(rows[first]) if cell]
        return first, not all(recurring) or (rows[first] in below and len(recurring) > 2)

    def naming(index: int) -> bool:
        cells = [rows[index][position] for position in typed]
        return sum(map(is_word, cells)) > sum(map(is_value, cells))

    def holding(index: int) -> bool:
        remark = _REMARK.match(rows[index][0]) and (0 in typed or rows[index][0].endswith(":"))
        return not remark and not naming(index) and any(is_value(rows[index][position]) for position in typed)

    # Lines such as "Year,2024" above the header look like data, but not for long, or not without a gap after them.
    start = next((index for at, index in enumerate(full) if all(map(holding, full[at : at + 3]))), full[-1])
    start = next((index + 1 for index in full[:30] if index > start and not any(rows[index - 1]) and naming(index)
                  and not any(map(naming, full[: full.index(start)])) and index + 1 in full and holding(index + 1)), start)  # fmt: skip
    above = [index for index in range(start) if any(rows[index]) and naming(index)]
    early = [index for index in above if index in full]

    def merit(index: int) -> tuple[bool, int, bool, int]:
        row = rows[index]
        gaps = sum(not any(other) for other in rows[:index])
        return not is_units(row, typed, strict=True), _filled(row[1:]), not _REMARK.match(row[0]), gaps

    if early:
        return max(early, key=merit), True
    first = next((index for index in full if index >= start or not _REMARK.match(rows[index][0])), start)
    row = rows[first]
    if any(is_word(row[position]) for position in typed) or _counts_columns(row, rows[first + 1 :], typed):
        return first, True
    if above and not _REMARK.match(rows[above[-1]][0]) and _filled(rows[above[-1]]) > 1:
        return above[-1], True
    return first, not any(is_value(row[position]) for position in typed)


def is_units(row: list[str], typed: list[int], *, strict: bool = False) -> bool:
    """Whether a row below the header gives units or, unless `strict`, any words in place of all its numbers."""
    cells = [row[position] for position in typed if row[position] not in ("", "-")]
    if not cells or any(map(is_value, cells)):
        return False
    if 2 * sum(bool(_UNITS.fullmatch(cell)) for cell in cells) > len(cells):
        return True
    return not strict and len(cells) > 1 and all(map(is_word, cells))


def unique_names(cells: list[str], log: Log) -> list[str]:
    names = [" ".join(cell.split()) or f"Column {position}" for position, cell in enumerate(cells, start=1)]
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
    return names


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _full(rows: Rows) -> list[int]:
    """Indices of the rows that are filled well enough not to be titles or notes."""
    counts = [_filled(row) for row in rows]
    usual = sorted(counts, reverse=True)[sum(map(bool, counts)) // 4]
    indices = [index for index, count in enumerate(counts) if count > usual / 2]
    return indices


def _counts_columns(row: list[str], below: Rows, typed: list[int]) -> bool:
    """Whether numbers in the first row are names: years in steps, or 0, 1, 2…, unlike the rows below."""

    def counting(cells: list[str]) -> bool:
        if len(cells) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", cell) for cell in cells):
            return False
        numbers = [int(cell) for cell in cells]
        years = all(1900 <= number <= 2100 for number in numbers) and all(0 < b - a <= 10 for a, b in pairwise(numbers))
        return years or (numbers == list(range(len(numbers))) and (len(numbers) > 2 or not row[0]))

    named = [position for position in typed if row[position]]
    return counting([row[at] for at in named]) and not any(counting([other[at] for at in named]) for other in below)
