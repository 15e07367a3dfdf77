"""How far a workbook reaches."""

import io
import zipfile

from ._limits import check_unpacked


def check_workbook(data: bytes) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(sum(entry.file_size for entry in archive.infolist()))
