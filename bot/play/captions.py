"""Names for seats and rule sets, and pictures that fall back on their words."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from discord import ButtonStyle

from bot.base.services import Services
from bot.base.store.choices import Preferences
from bot.chat.button_id import ButtonId
from bot.chat.message import Button, Picture, plain, timestamp
from bot.tables.saving import lapses_at
from bot.tables.snapshot import Snapshot
from bot.tables.stakes import has_stakes
from bot.tables.state import Person, TableState
from bot.tables.store.games import Setup
from bot.tables.time_limits import CLOCKS, NO_CLOCK, time_limit
from engine.club.ladder import FIRST_DAN
from engine.play.wall import seal_of
from engine.rules import Rules
from engine.variants.mix import base_name, settings_of
from render.captions import CHARACTERS, Captions, Plate, Say

LONGEST_SLAMMER = 16  # characters of a name, so that the line does not wrap on a phone
NO_AVATARS: Mapping[int, bytes] = MappingProxyType({})
log = logging.getLogger(__name__)


def seat_plates(state: TableState, say: Say, avatars: Mapping[int, bytes] = NO_AVATARS) -> tuple[Plate, ...]:
    """`avatars` are by user."""
    return tuple(
        _person_plate(person, avatars.get(person.user_id, b""), say) if person else computer_plate(seat, say)
        for seat, person in enumerate(state.seats)
    )


@lru_cache(64)
def computer_plate(seat: int, say: Say) -> Plate:
    character = CHARACTERS[seat]
    return Plate(say(f"table.character.{character}"), computer=True, character=character)


def _person_plate(person: Person, avatar: bytes, say: Say) -> Plate:
    badge = person.badge
    rank = "" if badge.rank is None else rank_name(badge.rank, say)
    return Plate(person.name, person.username, rank, badge.flags, badge.honour, away=person.away, avatar=avatar)


def seated_avatars(services: Services, snapshot: Snapshot) -> dict[int, bytes]:
    user_ids = (person.user_id for person in snapshot.state.seats if person)
    return services.avatars.of(snapshot.setup.guild_id, user_ids)


def table_captions(state: TableState, say: Say, avatars: Mapping[int, bytes]) -> Captions:
    return Captions(say, seat_plates(state, say, avatars))


def own_captions(plates: tuple[Plate, ...], say: Say, chosen: Preferences) -> Captions:
    """For a picture that only one person sees."""
    return Captions(say, plates, chosen.indices, chosen.upright)


def without_names(state: TableState, say: Say) -> TableState:
    """Without users' text, for when AutoMod has blocked it."""
    seats = (
        person and replace(person, name=say("table.player", n=seat + 1), username="")
        for seat, person in enumerate(state.seats)
    )
    league = state.league and replace(state.league, name="…")
    return replace(state, seats=tuple(seats), league=league)


@lru_cache(256)
def rules_title(name: str, say: Say) -> str:
    """The named rule sets, and how many options differ from them."""
    title = say("table.mix").join(say(f"rule_set.{part}.name") for part in base_name(name).split("+"))
    if changes := len(settings_of(name)):
        return say("table.with_options", title=title, count=changes)
    return title


def game_title(rules: Rules, say: Say) -> str:
    return f"{rules_title(rules.name, say)} · {say(f'length.{rules.length}')}"


def terms_title(setup: Setup, say: Say) -> str:
    return saved_title(setup.rules, setup.saved_as, say)


def saved_title(rules: Rules, saved_as: str, say: Say) -> str:
    """Under the server's own name for the rules, if it has one."""
    title = game_title(rules, say)
    return f"{plain(saved_as)} · {title}" if saved_as else title


def lapse_line(setup: Setup, state: TableState, say: Say) -> str:
    """When a saved game lapses, and what then becomes of it."""
    key = "keeping.lapse_for_stakes" if has_stakes(setup, state) else "keeping.lapse"
    return say(key, when=timestamp(lapses_at(state)))


def clock_name(clock: str, say: Say) -> str:
    if clock in (*CLOCKS, NO_CLOCK):
        return say(f"clock.{clock}")
    limit = time_limit(clock)
    return say("table.custom_clock", move=limit.move, bank=limit.bank)


def picture(name: str, draw: Callable[[], bytes], alt: str, extension: str = "png") -> Picture | str:
    """If the drawing fails, the game goes on in words."""
    try:
        return Picture(f"{name}.{extension}", draw(), alt)
    except Exception:
        log.exception("the %s picture could not be drawn", name)
        return plain(alt)


@lru_cache(256)
def rank_name(rank: int, say: Say) -> str:
    return say("club.kyu", number=FIRST_DAN - rank) if rank < FIRST_DAN else say(f"club.dan.{rank - FIRST_DAN + 1}")


def seal_line(key: str, commitment: str, say: Say) -> str:
    return f"-# {say(key, digest=seal_of(commitment))}"


def slam_line(captions: Captions, seat: int) -> str:
    return captions.say("table.slam", name=plain(captions.plates[seat].name[:LONGEST_SLAMMER]))


def switch_button(pressed: ButtonId, label: str, say: Say, *, on: bool) -> Button:
    """One that is on says so in its label too, for a screen reader."""
    if on:
        return Button(pressed, say("panel.switch_on", label=label), ButtonStyle.success)
    return Button(pressed, label)
