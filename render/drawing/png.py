"""Palette PNGs. Compression is most of a picture's cost, so it is one call, with nothing around it."""

import struct

from isal import isal_zlib as zlib
from PIL import Image


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def encode(indices: Image.Image, palette: bytes) -> bytes:
    header = struct.pack(">IIBBBBB", *indices.size, 8, 3, 0, 0, 0)  # eight bits a pixel, from a palette
    # Each row must start with a 0, for "no filter": the padding of the row before supplies it.
    rows = b"\0" + memoryview(indices.tobytes("raw", "L", indices.width + 1))[:-1]
    chunks = ((b"IHDR", header), (b"PLTE", palette), (b"IDAT", zlib.compress(rows, 1)), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*chunk) for chunk in chunks)
