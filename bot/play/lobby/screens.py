"""The public lobby."""

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.base.program_settings import ProgramSettings
from bot.chat.message import ACCENT, Button, Menu, Option, Screen, plain, timestamp
from bot.play.buttons import CancelLobby, ChooseLevel, LeaveLobby, OpenEditor, Start
from bot.play.captions import seal_line, terms_title
from bot.play.lobby.terms import join_button, limit_lines, lobby_note, shown_terms_key, terms_lines
from bot.play.offers import Offers
from bot.tables.deadlines import LOBBY_LIFE
from bot.tables.state import DEFAULT_LEVEL, PROGRAM_LEVEL, TableState
from bot.tables.store.games import Setup
from bot.tables.terms import terms_of, yet_to_accept
from engine.records.mjai import fits_mjai
from engine.variants.mix import base_name

LEVELS = ("easy", "normal", "strong", "expert")


def lobby_screen(setup: Setup, state: TableState, offers: Offers, program: ProgramSettings | None) -> Screen:
    say = words(setup.language)
    rules = setup.rules
    game = setup.id
    about = [
        f"## {terms_title(setup, say)}",
        *(say(f"rule_set.{part}.summary") for part in base_name(rules.name).split("+")),
        say(f"lobby.length.{rules.length}", seats=rules.seats, start=rules.start),
        *terms_lines(terms_of(setup, state), say),
        *([lobby_note(state.league, setup, len(state.people), say)] if state.league else []),
        *limit_lines(state, say),
    ]
    undecided = yet_to_accept(setup, state)
    names = [
        say("lobby.undecided", name=plain(person.name)) if person in undecided else f"**{plain(person.name)}**"
        for person in state.people.values()
    ]
    names += [say("lobby.invited", user=user_id) for user_id in state.invited if state.seat_of(user_id) is None]
    seats = [f"{place}. {name}" for place, name in enumerate(names + [say("lobby.empty")] * rules.seats, 1)]
    return Screen(
        "\n".join(about),
        "\n".join([*seats[: rules.seats], f"-# {say('lobby.computers')}"]),
        Menu(ChooseLevel(game), level_options(setup, state, program)),
        [
            join_button(setup, state, say("lobby.join")),
            Button(Start(game, shown_terms_key(setup, state)), say("lobby.start"), ButtonStyle.success),
            *(offer(say) for offer in offers.beside_start),
        ],
        [
            Button(OpenEditor(game), say("table.rules")),
            Button(LeaveLobby(game), say("lobby.leave")),
            Button(CancelLobby(game), say("lobby.cancel"), ButtonStyle.danger),
        ],
        [offer(setup, say) for offer in offers.lobby],
        f"-# {say('lobby.expires', when=timestamp(state.since + LOBBY_LIFE))}",
        seal_line("table.commitment", wall.commitment, say) if (wall := state.next_wall) else None,
        accent=ACCENT,
    )


def level_options(setup: Setup, state: TableState, program: ProgramSettings | None) -> tuple[Option, ...]:
    """Kawa's own players, and the host's program where mjai can tell it the game."""
    say = words(setup.language)
    texts = {level: (say(f"level.{level}.name"), say(f"level.{level}.about")) for level in LEVELS}
    if program and fits_mjai(setup.rules):
        texts[PROGRAM_LEVEL] = say("level.program.name", name=program.name), say("level.program.about")
    chosen = state.level if state.level in texts else DEFAULT_LEVEL
    return tuple(Option(level, name, about, level == chosen) for level, (name, about) in texts.items())
