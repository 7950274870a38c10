"""Text files as Windows and Excel save them."""

from pathlib import Path


def read_text(path: str | Path) -> str:
    """A small text file in any usual encoding, without its byte-order mark and with plain line feeds."""
    return Path(path).read_text(encoding="utf-8-sig")
