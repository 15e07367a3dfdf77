"""`statlearn-lab predict`: a saved model's predictions for a file, with no server."""

import argparse
import sys
from pathlib import Path
from typing import Any

from core import study, tables
from core.errors import DataError


def main(arguments: list[str]) -> None:
    """Exits with status 1 and a message if a file is refused, and then writes nothing."""
    options = vars(_parser().parse_args(arguments))
    model, rows, output = (options.pop(name) for name in ("model", "rows", "output"))
    try:
        if output and output.exists() and any(output.samefile(source) for source in (model, rows)):
            raise DataError(f"{output} is one of the files to read. Give -o another name.")
        written = _predict(model, rows, options)
        if output:
            output.write_bytes(written)
        else:
            sys.stdout.buffer.write(written)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        sys.stdout = None  # the reader, such as `head`, has all that it wants
    except OSError as error:
        sys.exit(f"statlearn-lab: {error.filename or 'output'}: {error.strerror}.")
    except DataError as error:
        sys.exit(f"statlearn-lab: {error}")


def _predict(saved: Path, rows: Path, choices: dict[str, Any]) -> bytes:
    """The same bytes as the page's download. What was assumed about the file goes to standard error."""
    model = study.load(_start_of(saved, study.MAX_MODEL_BYTES))
    table = tables.read_like(_start_of(rows, tables.MAX_BYTES), rows.name, model.schema, **choices)
    for note in table.notes:
        print(f"note: {note}", file=sys.stderr)
    return table.to_csv(study.predict_table(model, table))


def _start_of(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the file to be refused."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "statlearn-lab predict", description="Writes the new rows as CSV, with a saved model's predictions beside them."
    )
    parser.add_argument("model", type=Path, help="the JSON file that a study saved")
    parser.add_argument("rows", type=Path, help="a table with the model's input columns")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead of to standard output")
    reading = parser.add_argument_group("how the table is read, where that isn't found by itself")
    reading.add_argument(
        "--sheet", type=lambda given: int(given) if given.isdecimal() else given, help="name or number"
    )
    reading.add_argument("--separator", metavar="CHARACTER")
    reading.add_argument("--decimal", choices=(".", ","), metavar="MARK")
    reading.add_argument("--encoding")
    reading.add_argument("--header-row", type=int, metavar="NUMBER")
    reading.add_argument(
        "--day-first", action=argparse.BooleanOptionalAction, help="the order of dates like 01/02/2024"
    )
    return parser
