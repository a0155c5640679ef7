"""The public lobby."""

from discord import ButtonStyle

from bot.catalogue import words
from bot.chat.screen import Button, Menu, Option, Screen, plain, timestamp
from bot.screens.captions import ACCENT, game_title
from bot.tables.sitting import CLOCKS, Setup, Sitting
from bot.tables.timing import LOBBY_LIFE

LEVELS = ("easy", "normal", "strong")


def lobby_screen(setup: Setup, sitting: Sitting) -> Screen:
    say, rules, limit, game = words(setup.language), setup.rules, CLOCKS[setup.clock], setup.id
    about = [
        f"## {game_title(rules, say)}",
        *(say(f"rule_set.{part}.summary") for part in rules.name.split("+")),
        say(f"lobby.length.{rules.length}", seats=rules.seats, start=rules.start),
        say("lobby.clock", move=limit.move, bank=limit.bank),
        *([say("lobby.hints")] if setup.hints else []),
    ]
    names = [f"**{plain(person.name)}**" for person in sitting.people.values()]
    seats = [f"{place}. {name}" for place, name in enumerate(names + [say("lobby.empty")] * rules.seats, 1)]
    levels = tuple(
        Option(level, say(f"level.{level}.name"), say(f"level.{level}.about"), level == sitting.level)
        for level in LEVELS
    )
    return Screen(
        "\n".join(about),
        "\n".join([*seats[: rules.seats], f"-# {say('lobby.computers')}"]),
        Menu(f"level:{game}", levels),
        [
            Button(f"join:{game}", say("lobby.join"), ButtonStyle.primary),
            Button(f"start:{game}", say("lobby.start"), ButtonStyle.success),
            Button("help:0", say("lobby.help")),
        ],
        [
            Button(f"rules:{game}", say("table.rules")),
            Button(f"leave:{game}", say("lobby.leave")),
            Button(f"cancel:{game}", say("lobby.cancel"), ButtonStyle.danger),
        ],
        f"-# {say('lobby.expires', when=timestamp(sitting.since + LOBBY_LIFE))}",
        f"-# {say('table.commitment', game=game, digest=wall.commitment)}" if (wall := sitting.next_wall) else None,
        accent=ACCENT,
    )
