"""The public lobby."""

from discord import ButtonStyle

from bot.catalogue import words
from bot.message import Button, Menu, Option, Screen, mentions, plain, timestamp
from bot.program_settings import ProgramSettings
from bot.screens.captions import ACCENT, game_title, terms_title
from bot.screens.guests import call_to_table, limit_lines
from bot.screens.league import lobby_note
from bot.screens.terms import accepting_id, join_button, terms_lines
from bot.store.games import Setup
from bot.tables.deadlines import LOBBY_LIFE
from bot.tables.state import DEFAULT_LEVEL, PROGRAM_LEVEL, TableState
from bot.tables.terms import terms_of, yet_to_accept
from engine.records.mjai import fits_mjai
from engine.variants.mix import base_name
from render.captions import Say

LEVELS = ("easy", "normal", "strong", "expert")


def lobby_screen(setup: Setup, state: TableState, program: ProgramSettings | None = None) -> Screen:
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
        Menu(f"level:{game}", level_options(setup, state, program)),
        [
            join_button(setup, state, say("lobby.join")),
            Button(accepting_id("start", setup, state), say("lobby.start"), ButtonStyle.success),
            Button("help:0", say("lobby.help")),
        ],
        [
            Button(f"terms:{game}", say("table.rules")),
            Button(f"leave:{game}", say("lobby.leave")),
            Button(f"cancel:{game}", say("lobby.cancel"), ButtonStyle.danger),
        ],
        [Button(f"guests:{game}", say("guests.button.page")), _broadcast_switch(setup, say)],
        f"-# {say('lobby.expires', when=timestamp(state.since + LOBBY_LIFE))}",
        f"-# {say('table.commitment', game=game, digest=wall.commitment)}" if (wall := state.next_wall) else None,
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


def _broadcast_switch(setup: Setup, say: Say) -> Button:
    if setup.broadcast:
        return Button(f"broadcast:{setup.id}:0", say("broadcast.switch_on"), ButtonStyle.success)
    return Button(f"broadcast:{setup.id}:1", say("broadcast.switch_off"))


def invitation_screen(setup: Setup, state: TableState, user_ids: tuple[int, ...]) -> Screen:
    say = words(setup.language)
    text = say("lobby.invitation", who=mentions(user_ids), title=game_title(setup.rules, say))
    return call_to_table(text, setup, state, pings=user_ids)


def changed_rules_screen(setup: Setup, state: TableState, user_ids: tuple[int, ...]) -> Screen:
    say = words(setup.language)
    lines = [say("lobby.changed", who=mentions(user_ids), title=game_title(setup.rules, say))]
    lines += terms_lines(terms_of(setup, state), say)
    if state.league:
        lines.append(lobby_note(state.league, setup, len(state.people), say))
    buttons = [
        join_button(setup, state, say("lobby.accept")),
        Button(f"leave:{setup.id}", say("lobby.leave")),
        Button(f"rules:{setup.id}", say("table.rules")),
    ]
    return Screen("\n".join(lines), buttons, pings=user_ids)
