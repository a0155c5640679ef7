"""What the channel sees once a game has started. All of it is drawn from a spectator's view."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot import describe
from bot.catalogue import words
from bot.message import Button, Screen, plain, timestamp
from bot.screens.captions import ACCENT, game_title, picture
from bot.screens.spectating import following_text, spectator_buttons
from bot.store.games import Setup
from bot.tables.deadlines import pause_ends
from bot.tables.stakes import has_stakes
from bot.tables.state import TableState
from engine.play.events import HandEnded
from engine.play.outcomes import Standing
from engine.play.table import View
from render.captions import Captions, Gains, Say
from render.cards import cards_picture
from render.result import result_picture
from render.standings import standings_picture
from render.table import table_picture

PAUSES_OFF = 2  # in a Rematch button; 0 is on buttons from when they were off unless asked for
LONGEST_SLAMMER = 16  # characters of a name, so that the line does not wrap on a phone


def table_screen(
    setup: Setup, state: TableState, captions: Captions, view: View, before: HandEnded | None = None
) -> Screen:
    """`before` is how the hand before this one ended."""
    say = captions.say
    lines = [f"**{describe.round_name(view.round, say)}** · {game_title(setup.rules, say)}"]
    if setup.hints:
        lines[0] += f" · {say('table.hints')}"
    if state.redealt == view.hands_dealt:
        lines.append(say("table.redealt"))
    if state.pause:
        lines.append(
            say(
                "table.paused_for_stakes" if has_stakes(setup, state) else "table.paused",
                when=timestamp(pause_ends(state)),
            )
        )
    elif state.slammed is not None:
        lines.append(slam_line(captions, state.slammed))
    return Screen(
        "\n".join(lines),
        picture("table", lambda: table_picture(view, captions), describe.table_text(view, captions)),
        following_text(view, captions, before),
        f"-# {say('table.commitment', game=setup.id, digest=view.commitment)}",
        _table_buttons(setup, say),
        spectator_buttons(setup, view, say),
    )


def slam_line(captions: Captions, seat: int) -> str:
    return captions.say("table.slam", name=plain(captions.plates[seat].name[:LONGEST_SLAMMER]))


def cards_screen(setup: Setup, state: TableState, captions: Captions) -> Screen:
    say = captions.say
    cards = setup.rules.cards
    drawn = picture("cards", lambda: cards_picture(cards, say), describe.cards_text(cards, say))
    return Screen(say("table.cards_drawn"), drawn, _table_buttons(setup, say))


def result_screen(setup: Setup, state: TableState, captions: Captions, view: View, next_commitment: str) -> Screen:
    card = picture("result", lambda: result_picture(view, captions), describe.result_text(view, captions))
    if not next_commitment:
        return Screen(card)
    return Screen(
        card, f"-# {captions.say('table.next_commitment', digest=next_commitment)}", [_my_hand(setup, captions.say)]
    )


def standings_screen(
    setup: Setup, state: TableState, captions: Captions, standings: Sequence[Standing], gains: Mapping[int, Gains]
) -> Screen:
    say = captions.say
    alt = describe.standings_text(standings, captions, gains)
    rematch = [Button(_rematch_id(setup, state), say("table.rematch"), ButtonStyle.success)]
    return Screen(
        say("table.finished", title=game_title(setup.rules, say), game=setup.id),
        picture("standings", lambda: standings_picture(standings, captions, gains), alt),
        [
            *(rematch if setup.tournament_id is None else []),
            Button(f"replay:{setup.id}", say("table.replay")),
            Button(f"review:{setup.id}", say("table.review")),
        ],
    )


def _rematch_id(setup: Setup, state: TableState) -> str:
    """It carries the lobby's terms that a finished game does not keep."""
    league_id = state.league.league_id if state.league else 0
    pauses = 1 if state.pauses else PAUSES_OFF
    return f"rematch:{setup.id}:{league_id}:{state.role_id}:{state.invited_only:d}:{pauses}"


def closed_screen(setup: Setup, state: TableState) -> Screen:
    return Screen(words(setup.language)(f"closed.{state.closing}"), accent=ACCENT)


def ping_screen(setup: Setup, user_ids: tuple[int, ...], say: Say) -> Screen:
    who = " ".join(f"<@{user_id}>" for user_id in user_ids)
    text = say("table.ping", who=who, title=game_title(setup.rules, say), game=setup.id)
    return Screen(text, [_my_hand(setup, say)], pings=user_ids)


def _my_hand(setup: Setup, say: Say) -> Button:
    return Button(f"hand:{setup.id}", say("table.my_hand"), ButtonStyle.primary)


def _table_buttons(setup: Setup, say: Say) -> list[Button]:
    cards = [Button(f"cards:{setup.id}", say("table.cards"))] if setup.rules.cards else []
    return [_my_hand(setup, say), Button(f"rules:{setup.id}", say("table.rules")), *cards]
