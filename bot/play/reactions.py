"""Reactions, as the table and the panel show them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.tables.reactions import shown_reaction
from bot.tables.state import TableState
from render.captions import Plate

REACTION_EMOJI: dict[str, str] = {"nice": "👍", "wow": "😮", "ouch": "😣", "thinking": "🤔", "thanks": "🙏"}


def with_reactions(plates: Sequence[Plate], state: TableState) -> tuple[Plate, ...]:
    """For the live table alone: a picture of an earlier moment has none."""
    return tuple(
        replace(plate, reaction=reaction) if (reaction := shown_reaction(person)) else plate
        for plate, person in zip(plates, state.seats, strict=True)
    )
