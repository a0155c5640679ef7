"""Finding a log's JSON in a file: alone, under a title, in a Markdown fence, or inside a viewer's links."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from engine.errors import InputError
from engine.records.bounds import check_bounds

MOST_MEGABYTES = 1  # a long game's mjai log takes about a tenth of that
MAX_LOG = MOST_MEGABYTES << 20
_GZIP = b"\x1f\x8b"
# What counts amid other words: the JSON of a link, an object, or a key whose object has lost its beginning.
_FINDING = re.compile(
    r"""
    [#&]json=(?P<link> (?:%7[Bb]|\{) .*? (?=[#&]json=|$) )
    | \{\s*"
    | "(?:type|actor|log)"\s*:
    """,
    re.MULTILINE | re.VERBOSE,
)
_DECODER = json.JSONDecoder()


def objects_in(data: bytes) -> Iterator[dict[str, Any]]:
    """Each outermost JSON object, in order. The brackets of a list around them are passed over like any other text."""
    text = _text(data)
    position = 0
    while found := _FINDING.search(text, position):
        try:
            value, position = _decoded(found)
            check_bounds(value)
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, found.start()) + 1
            if isinstance(error, json.JSONDecodeError) and error.doc is text:
                line = error.lineno
            raise InputError(f"line {line}: the JSON is cut off or damaged", "log_not_json", line=line) from None
        yield value


def unknown_log() -> InputError:
    return InputError("this is neither an mjai log nor tenhou.net/6 JSON", "log_unknown")


def _decoded(found: re.Match[str]) -> tuple[dict[str, Any], int]:
    """The object, and where to look for the next."""
    link = found["link"]
    if link and "%" in link:
        return _DECODER.raw_decode(unquote(link))[0], found.end()
    if link:  # it may go on over several lines
        return _DECODER.raw_decode(found.string, found.start("link"))
    if not found[0].startswith("{"):
        raise ValueError("a key outside any object")
    return _DECODER.raw_decode(found.string, found.start())


def _text(data: bytes) -> str:
    if data.startswith(_GZIP) and len(data) <= MAX_LOG:
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_LOG + 1)
        except zlib.error:
            raise unknown_log() from None
    if len(data) > MAX_LOG:
        raise InputError(f"a log takes at most {MOST_MEGABYTES} MB", "log_too_large", limit=MOST_MEGABYTES)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("is not UTF-8 text: save it as UTF-8", "log_not_text") from None
