"""Text files as Windows and Excel save them."""

import json
import re
from pathlib import Path

from event_detection.errors import UserError

WINDOWS_CODE_PAGES = [f"cp{number}" for number in (874, 932, 949, *range(1250, 1258))] + ["gb18030", "big5"]
BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
UTF8_LETTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")


def read_text(path: str | Path) -> str:
    """A small text file in any usual encoding, without its byte-order mark and with plain line feeds."""
    encoding = encoding_of(Path(path).read_bytes())
    try:
        return Path(path).read_text(encoding=encoding)
    except UnicodeError as error:
        raise UserError(f"{path}: this is not all {encoding} text. Save it as UTF-8.") from error


def encoding_of(data: bytes) -> str:
    """The encoding of bytes from the start of a file or of a line."""
    unicode_form = json.detect_encoding(data)
    if unicode_form != "utf-8" or not (first := BEYOND_ASCII.search(data)):
        return unicode_form
    sample = data[max(first.start() - 100, 0) : first.start() + 100_000]
    # chardet takes UTF-8 with one damaged letter for a code page, which would garble all the others.
    runs = BEYOND_ASCII.findall(sample)
    if 2 * len(list(filter(None, map(UTF8_LETTER.match, runs)))) >= len(runs):
        return "utf-8"

    import chardet

    guess = chardet.detect(sample, include_encodings=WINDOWS_CODE_PAGES)
    # A few accents fit any Latin code page, and the Western one is by far the most common.
    return guess["encoding"] if guess["encoding"] and guess["confidence"] > 0.1 else "cp1252"
