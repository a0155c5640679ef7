"""The body of a request that uploads files."""

import secrets

import aiohttp
import orjson

from bot.chat.payload import Payload

_BOUNDARY = secrets.token_hex(16)  # nobody can guess it, so no file holds it
_IN_QUOTES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})  # as browsers write a file's name


class Multipart(aiohttp.BytesPayload):
    """In one piece, which goes out with the headers. aiohttp's own form takes a write for each line of its frame."""

    def __init__(self, payload: Payload) -> None:
        self.payload = payload
        pieces = [_head('name="payload_json"', "application/json"), orjson.dumps(payload.body), b"\r\n"]
        for number, file in enumerate(payload.files):
            names = f'name="files[{number}]"; filename="{file.name.translate(_IN_QUOTES)}"'
            pieces += _head(names, "application/octet-stream"), file.data, b"\r\n"
        pieces.append(f"--{_BOUNDARY}--\r\n".encode())
        super().__init__(b"".join(pieces), content_type=f"multipart/form-data; boundary={_BOUNDARY}")


def _head(names: str, content_type: str) -> bytes:
    return f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\nContent-Type: {content_type}\r\n\r\n".encode()
