"""Files in each format, built in memory."""

import io
import struct
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from core import tables

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def read(text, **settings):
    return tables.read(text.encode(), "table.csv", **settings)


def contents(table):
    """The frame as lists by name, with None for missing and dates as text."""

    def plain(values):
        cells = values.astype(str).str.removesuffix(" 00:00:00") if values.dtype.kind == "M" else values
        return [None if gap else cell for cell, gap in zip(cells, values.isna(), strict=True)]

    return {name: plain(values) for name, values in table.frame.items()}


def noted(table, *words):
    return any(all(word in note for word in words) for note in table.notes)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            with archive.open(name, "w") as part:
                for piece in [content] if isinstance(content, str | bytes) else content:
                    part.write(piece.encode() if isinstance(piece, str) else piece)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def raw_xlsx(rows, strings=""):
    """A workbook around the XML of its rows, given as a list of pieces."""
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{LINKS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>'
            '<sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="r1" Type="{LINKS}/worksheet" '
            'Target="worksheets/sheet1.xml"/></Relationships>',
            "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">{strings}</sst>',
            "xl/worksheets/sheet1.xml": [f'<worksheet xmlns="{MAIN}"><sheetData>', *rows, "</sheetData></worksheet>"],
        }
    )


def raw_ods(*rows):
    """Each row is (repeats, cells), and each cell is (repeats, value)."""

    def cell(repeats, value):
        start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
        if isinstance(value, str):
            return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return start + ("/>" if value is None else f' office:value-type="float" office:value="{value}"/>')

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cell(*c) for c in cells)}</table:table-row>'
        for repeats, cells in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(cells):
    """An Excel 97 workbook from {(row, column): number or text}."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(what):
        return record(0x0809, struct.pack("<HH12x", 0x0600, what))

    words = list(dict.fromkeys(value for value in cells.values() if isinstance(value, str)))
    shared = b"".join(struct.pack("<HB", len(word), 0) + word.encode("latin-1") for word in words)
    strings = record(0x00FC, struct.pack("<II", len(words), len(words)) + shared) + record(0x000A)
    stream = start(5) + record(0x0085, struct.pack("<IHBB", 33 + len(strings), 0, 1, 0) + b"S") + strings + start(16)
    stream += b"".join(
        record(0x00FD, struct.pack("<HHHI", *place, 0, words.index(value)))
        if isinstance(value, str)
        else record(0x0203, struct.pack("<HHHd", *place, 0, value))
        for place, value in cells.items()
    )
    stream += record(0x000A)

    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    sectors = max(8, -(-len(stream) // 512))
    tables = (sectors + 1) // 127 + 1
    chain = [0xFFFFFFFD] * tables + [end, *range(tables + 2, tables + 1 + sectors), end]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I", 62, 3, 0xFFFE, 9, 6, tables, tables, 0, 4096, end, 0, end, 0
    )

    def entry(name, kind, child, first, size):
        fields = struct.pack("<HBB3I36xIQ", 2 * len(name) + 2, kind, 1, free, free, child, first, size)
        return name.encode("utf-16-le").ljust(64, b"\0") + fields

    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, tables + 1, 512 * sectors)
    return b"".join(
        [
            (header + struct.pack(f"<{tables}I", *range(tables))).ljust(512, b"\xff"),
            struct.pack(f"<{len(chain)}I", *chain).ljust(512 * tables, b"\xff"),
            directory.ljust(512, b"\0"),
            stream.ljust(512 * sectors, b"\0"),
        ]
    )


def parquet(columns, **options):
    pq.write_table(pa.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()
