"""A file as blocks of bytes, unpacked and in UTF-8."""

import bz2
import codecs
import gzip
import lzma
import sys
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from itertools import chain

from event_detection.errors import UserError
from event_detection.ingest.limits import MB
from event_detection.textfiles import encoding_of

BLOCK_BYTES = 4 * MB
NOT_TEXT = "it is not valid text in the file's encoding"

# A byte that is never part of UTF-8 marks what cannot be decoded, so that only its own record is rejected.
codecs.register_error("mark", lambda error: ("\udcff", error.end))


class Blocks:
    """The bytes of a file. An archive that is cut off gives what it has."""

    def __init__(self, file: BufferedReader) -> None:
        self.is_cut_off = False
        self._damage: tuple[type[Exception], ...] = (OSError, zlib.error, lzma.LZMAError)
        self._stream = self._unpacked(file)
        self.is_packed = self._stream is not file

    def __iter__(self) -> Iterator[bytes]:
        while block := self._read():
            yield block

    def _read(self) -> bytes:
        parts, size = [], 0
        try:
            while size < BLOCK_BYTES and not self.is_cut_off and (part := self._read_some(BLOCK_BYTES - size)):
                parts.append(part)
                size += len(part)
        except EOFError:
            self.is_cut_off = True
        except self._damage as error:
            raise UserError(f"the file is damaged ({error}).") from error
        return b"".join(parts)

    def _read_some(self, most: int) -> bytes:
        # Asking for a whole block would cost a tiny file more than all else.
        return self._stream.read1(min(most, 100_000))

    def _unpacked(self, file: BufferedReader) -> BufferedIOBase:
        magic = file.peek(10)
        if magic.startswith(b"\x1f\x8b"):
            return gzip.GzipFile(fileobj=file)
        if magic.startswith(b"BZh") and magic[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
            return bz2.BZ2File(file)
        if magic.startswith(b"\xfd7zXZ"):
            return lzma.LZMAFile(file)
        if magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
            if sys.version_info >= (3, 14):
                from compression import zstd
            else:
                from backports import zstd

            self._damage += (zstd.ZstdError,)
            # Pushshift's dumps are packed with the longest window that zstd has.
            return zstd.ZstdFile(file, options={zstd.DecompressionParameter.window_log_max: 31})
        return file


def in_utf8(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """Without a given encoding, the first block that is not plain ASCII decides."""
    for block in blocks:
        if encoding or not block.isascii() or b"\0" in block[:4]:
            return (yield from _recoded(chain([block], blocks), codecs.lookup(encoding or encoding_of(block)).name))
        yield block


def _recoded(blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    if encoding in ("utf-8", "utf-8-sig"):
        yield next(blocks).removeprefix(codecs.BOM_UTF8)
        yield from blocks
    else:
        for text in codecs.iterdecode(blocks, encoding, errors="mark"):
            yield text.encode(errors="surrogateescape")
