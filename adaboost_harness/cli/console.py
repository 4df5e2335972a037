"""The script's files and output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..check.report import printable

_MAX_FILE = 2**28  # bytes: about a million rows of 30 columns


def read_text(path: str) -> str:
    data = bytearray()
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe
        while max(size, len(data)) <= _MAX_FILE and (chunk := file.read(2**20)):
            data += chunk
    if max(size, len(data)) > _MAX_FILE:
        raise ValueError(f"larger than the limit of {_MAX_FILE >> 20} MiB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # .xlsx and .ods are zips; .xls
        raise ValueError("this is a workbook or a zip archive, not text: save the table as CSV")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text: save the file as UTF-8") from None


@contextmanager
def blamed(path: str) -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it."""
    name = "standard input" if path == "-" else path
    try:
        yield
    except json.JSONDecodeError as error:
        raise ValueError(f"{name}: not JSON: {error}") from None
    except RecursionError:
        raise ValueError(f"{name}: nested too deeply") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name}: {error}") from None


def say(*lines: str, aside: bool = False, is_data: bool = False) -> None:
    """Print, with escapes for what could drive a terminal. Data for a file or a pipe has none."""
    stream = sys.stderr if aside else sys.stdout
    if lines and stream is not None and not getattr(stream, "closed", False):
        is_exact = is_data and not stream.isatty()
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8" if is_exact else None, errors="backslashreplace")
        print("\n".join(lines if is_exact else map(printable, lines)), file=stream, flush=True)
