"""Which rows name the columns, and the names."""

import re
import unicodedata
from collections import Counter
from itertools import accumulate, pairwise

from .._words import listed
from ._cells import CURRENCY, UNIT, is_date, is_time, is_value, is_word
from ._grid import Rows
from ._log import Log

_KNOWN_UNIT = re.compile(rf"[(\[]?(%|units?|(in )?({UNIT}|{CURRENCY})(/({UNIT}))?)[)\]]?")
_BRACKETED = re.compile(r"[(\[]..+[)\]]")  # one letter, such as (D), marks a number that is withheld
_RULE = re.compile(r":?[-=]+:?")
_REMARK = re.compile(r"#.|//|.*:( |$)")
_SURVEY_FILLER = re.compile(r"(Open-Ended )?Response")  # SurveyMonkey's second row; Qualtrics' third holds ImportIds
_YEAR = re.compile(r"(1[89]|20)\d\d")


def value_columns(rows: Rows) -> list[int]:
    """Positions of the columns that hold mostly numbers or dates, judged on the last full rows."""
    full = _full(rows)
    judged = [rows[index] for index in (full[1:] or full)[-20:]]

    def holds_values(cells: tuple[str, ...]) -> bool:
        if len(cells) == 20 and all(map(is_value, cells[::5])):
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
    if not typed:  # the first full row is the header, unless each of its cells comes again below
        first = next((index for index in full[:20] if not _is_remark(rows, index)), full[0])
        first = full[0] if _filled(rows[full[0]]) > _filled(rows[first]) or len(rows[first]) == 1 else first
        below = [row for row in rows[first + 1 :] if row != rows[first] or len(row) == 1]  # a header may come again
        return first, not all(any(row[at] == cell for row in below) for at, cell in enumerate(rows[first]) if cell)
    start = _first_data_row(rows, full, typed)
    naming = [index for index in range(start) if is_naming(rows[index], typed) or _numbers_name(rows, index, typed)]

    def merit(index: int) -> tuple[bool, int, bool, int]:
        row = rows[index]
        gaps_above = sum(not any(other) for other in rows[:index])
        return not _is_units(row, typed), _filled(row[1:]), not _REMARK.match(row[0]), gaps_above

    if candidates := [index for index in naming if index in full]:
        return rows.index(rows[max(candidates, key=merit)]), True  # where it first comes
    first = next(index for index in full if index >= start or not _REMARK.match(rows[index][0]))
    if any(is_word(rows[first][position]) for position in typed) or _numbers_name(rows, first, typed):
        return first, True
    if naming and not _REMARK.match(rows[naming[-1]][0]) and _filled(rows[naming[-1]]) > 1:
        return naming[-1], True
    if first == 1 and len(rows[0]) == 2 and rows[0][0][:1].isalnum() and not re.match(r"-?\d*[.,]\d", rows[1][0]):
        return 0, not is_value(rows[0][0]) or bool(_YEAR.fullmatch(rows[0][0]))  # one name, beside row names
    while first and any(is_value(rows[first - 1][at]) for at in typed) and not any(map(is_word, rows[first - 1])):
        first -= 1  # rows of data with many gaps
    return first, not any(is_value(rows[first][position]) for position in typed)


def continues_header(header: list[str], below: Rows, typed: list[int]) -> bool:
    """Whether the first row `below` plainly belongs to the header: units, a ruled line, or a second row of names."""
    row, cells = below[0], [below[0][position] for position in typed if below[0][position] not in ("", "-")]
    if len(row) > 1 and any(row) and all(_RULE.fullmatch(cell) for cell in row if cell):
        return True
    if spans(header, row, typed):
        return True
    if any(map(is_value, cells)) or row == header or not any(row):
        return False
    fillers = [bool(_SURVEY_FILLER.fullmatch(cell)) for cell in row]
    if all(fillers) or (any(fillers) and not row[0]) or any(other[0].startswith('{"ImportId"') for other in below[:2]):
        return True
    unlabelled = header[0] != "" and row[0] in ("", header[0]) and all(other[0] for other in below[1:] if any(other))
    names_more = any(cell and not name for name, cell in zip(header[1:], row[1:], strict=True))
    too_few = 1 if unlabelled or len(typed) == len(row) else 2  # beside a label, two words may be withheld numbers
    all_differ = len(set(cells)) == len(cells) > too_few and all(map(is_word, cells))
    withheld = any(len(cell.strip("([])")) == 1 for cell in cells)
    return _is_units(row, typed) or (unlabelled and names_more) or (all_differ and not withheld)


def spans(upper: list[str], lower: list[str], typed: list[int]) -> bool:
    """Whether two rows name the columns of values only together, as with years, each over “tonnes” and “share”."""
    spread = list(accumulate(upper, lambda last, cell: cell or last, initial=""))[1:]
    above, below = ([row[at] for at in typed if lower[at] and spread[at]] for row in (spread, lower))
    named = all(is_word(cell) or _YEAR.fullmatch(cell) or is_date(cell) for cell in below)
    named = named and all(cell.isdecimal() or is_word(cell) or is_date(cell) for cell in above)
    alone = max(len(set(above)), len(set(below)))
    return named and alone < len(set(zip(above, below, strict=True))) == len(below)


def join_names(upper: list[str], lower: list[str]) -> list[str]:
    """A name that stands over several columns, as a question over its choices, is joined to the name below it."""
    names, group, repeats = [], "", Counter(upper)
    for position, (name, part) in enumerate(zip(upper, lower, strict=True)):
        group = name or group
        shared = not name or repeats[name] > 1 or (upper[position + 1 : position + 2] == [""] and lower[position + 1])
        names.append(": ".join(filter(None, [group, part])) if shared and part and not _RULE.fullmatch(part) else name)
    return names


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
        log.note(f"Columns without a name are called {unnamed}.{shifted}", ask=bool(shifted))
    return names


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _full(rows: Rows) -> list[int]:
    """Indices of the rows that are filled well enough not to be titles or notes."""
    counts = [_filled(row) for row in rows]
    usual = sorted(counts, reverse=True)[sum(map(bool, counts)) // 5]
    return [index for index, count in enumerate(counts) if count > usual / 2 or (count and all(rows[index][1:]))]


def _is_remark(rows: Rows, index: int) -> bool:
    """A comment, a line such as “Source: …”, or a narrow title that a gap sets apart from a full row."""
    row, (gap, below, *_) = rows[index], [*rows[index + 1 : index + 3], [""], [""]]
    return bool(_REMARK.match(row[0])) or (not row[-1] and not any(gap) and all(below))


def _is_units(row: list[str], typed: list[int]) -> bool:
    """Anything in brackets counts as a unit, unless the row has a label. Then “s” is suppressed, “m” missing."""
    labels = [cell for at, cell in enumerate(row) if at not in typed and not _KNOWN_UNIT.fullmatch(cell.lower())]
    labelled = any(cell not in ("", "-") and not _BRACKETED.fullmatch(cell) for cell in labels)
    cells = [row[position] for position in typed if row[position] not in ("", "-")]
    units = [cell for cell in cells if _KNOWN_UNIT.fullmatch(cell) or (not labelled and _BRACKETED.fullmatch(cell))]
    return 2 * len(units) > len(cells) and not (labelled and {cell.strip("([])") for cell in cells} in ({"s"}, {"m"}))


def _first_data_row(rows: Rows, full: list[int], typed: list[int]) -> int:
    """Lines such as “Year,2024” above the header look like data, but not for long, or not without a gap after them."""

    def holding(index: int) -> bool:
        values = [is_value(rows[index][position]) for position in typed]
        words = sum(is_word(rows[index][position]) for position, value in zip(typed, values, strict=True) if not value)
        return sum(values) > words and not rows[index][0].endswith(":")

    for index in full[: min(15, (len(full) + 1) // 2)]:
        apart = 0 < index < len(rows) - 1 and not any(rows[index - 1])
        if apart and (is_naming(rows[index], typed) or _numbers_name(rows, index, typed)) and holding(index + 1):
            return index + 1
    steady = (index for at, index in enumerate(full) if all(map(holding, full[at : at + 3])))
    return next(steady, next(filter(holding, full), full[-1]))


def _numbers_name(rows: Rows, index: int, typed: list[int]) -> bool:
    """Whether the values in a row are names, unlike those below: years or dates, or 0, 1, 2…"""
    row, below = rows[index], rows[index + 1 : index + 30]
    named = [position for position in (range(len(row)) if row[0] == "0" else typed) if is_value(row[position])]

    def counting(other: list[str]) -> bool:
        if len(named) < 2 or not all(re.fullmatch(r"[0-9]{1,4}", other[at]) for at in named):
            return False
        numbers = [int(other[at]) for at in named]
        years = all(1800 <= a <= 2100 and 0 < abs(b - a) <= 10 for a, b in pairwise(numbers))
        return years or (numbers == list(range(len(numbers))) and (len(numbers) > 2 or not row[0]))

    def stands_out(at: int) -> bool:
        cells = [other[at] for other in below if is_value(other[at])]
        alike = _YEAR.fullmatch if _YEAR.fullmatch(row[at]) else is_time if is_time(row[at]) else is_date
        return bool(alike(row[at])) and 3 * sum(bool(alike(cell)) for cell in cells) < len(cells)

    return (counting(row) and not any(map(counting, below))) or (bool(named) and all(map(stands_out, named)))
