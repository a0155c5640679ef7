"""Names for seats and rule sets, and pictures that fall back on their words."""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot.chat.screen import Picture, plain
from bot.club.ledger import rank_name
from bot.tables.sitting import Person, Sitting
from engine.rules import Rules
from render.captions import Captions, Plate, Say

ACCENT = 0x1F6B4F
log = logging.getLogger(__name__)


def plates_of(sitting: Sitting, say: Say) -> tuple[Plate, ...]:
    computers = [seat for seat, person in enumerate(sitting.seats) if not person]
    return tuple(
        _plate(person, say) if person else Plate(say("table.computer", n=computers.index(seat) + 1), computer=True)
        for seat, person in enumerate(sitting.seats)
    )


def _plate(person: Person, say: Say) -> Plate:
    badge = person.badge
    rank = "" if badge.rank is None else rank_name(badge.rank, say)
    return Plate(person.name, person.username, rank, badge.flags, badge.honour, away=person.away)


def captions_for(sitting: Sitting, say: Say) -> Captions:
    return Captions(say, plates_of(sitting, say))


def anonymous(sitting: Sitting, say: Say) -> Sitting:
    """Without users' text, for when AutoMod has blocked it."""
    seats = (
        person and replace(person, name=say("table.player", n=seat + 1), username="")
        for seat, person in enumerate(sitting.seats)
    )
    return replace(sitting, seats=tuple(seats))


def rules_title(name: str, say: Say) -> str:
    return say("table.mix").join(say(f"rule_set.{part}.name") for part in name.split("+"))


def game_title(rules: Rules, say: Say) -> str:
    return f"{rules_title(rules.name, say)} · {say(f'length.{rules.length}')}"


def picture(name: str, draw: Callable[[], bytes], alt: str) -> Picture | str:
    """If the drawing fails, the game goes on in words."""
    try:
        return Picture(f"{name}.png", draw(), alt)
    except Exception:
        log.exception("the %s picture could not be drawn", name)
        return plain(alt)
