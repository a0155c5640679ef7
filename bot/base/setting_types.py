"""What the host's settings are made of. A field's description ends the sentence "NAME must be ..."."""

from typing import Annotated

from pydantic import BeforeValidator, ConfigDict

from engine.text import fold

CONFIG = ConfigDict(validate_by_name=True, allow_inf_nan=False, hide_input_in_errors=True)
ONE_LINE = r"^[^\p{Cc}\p{Zl}\p{Zp}]*$"


def as_plain(value: object) -> object:
    """Text without its capitals and full-width forms."""
    return fold(value) if isinstance(value, str) else value


PLAIN = BeforeValidator(as_plain)
Whole = Annotated[int, PLAIN]
