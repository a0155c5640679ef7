"""What the channel sees once a game has started. All of it is drawn from a spectator's view."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Screen, mentions, plain, timestamp
from bot.play import describe
from bot.play.buttons import PAUSES_OFF, MyHand, Rematch, ShowCards, ShowRules
from bot.play.captions import game_title, lapse_line, picture, seal_line, slam_line
from bot.play.describe.live import needs_lines, recent_lines
from bot.play.offers import Offers
from bot.tables.deadlines import pause_ends
from bot.tables.stakes import has_stakes
from bot.tables.state import TableState
from bot.tables.store.games import Setup
from engine.play.events import HandEnded
from engine.play.outcomes import Standing
from engine.play.table import View
from render.captions import Captions, Gains, Say
from render.table.cards import cards_picture
from render.table.overhead import table_picture
from render.table.result import result_picture
from render.table.standings import standings_picture
from render.table.unveiling import is_worth_unveiling, result_animation


def table_screen(
    setup: Setup, state: TableState, captions: Captions, view: View, offers: Offers, before: HandEnded | None
) -> Screen:
    """`before` is how the hand before this one ended."""
    say = captions.say
    lines = [f"**{describe.round_name(view.round, say)}** · {game_title(setup.rules, say)}"]
    lines[0] += f" · {say('table.game', game=setup.id)}"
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
    elif adjourning := [person.user_id for person in state.people.values() if person.adjourns]:
        lines.append(say("keeping.proposed", who=mentions(adjourning)))
    elif state.slammed is not None:
        lines.append(slam_line(captions, state.slammed))
    if following := _following_text(view, captions, before):
        lines.append(following)  # at the top, so that its growth does not push down a panel that lies below
    shows_seal = view.hands_dealt in (1, state.redealt)  # any other was on the result of the hand before
    return Screen(
        "\n".join(lines),
        picture("table", lambda: table_picture(view, captions), describe.table_text(view, captions)),
        seal_line("table.commitment", view.commitment, say) if shows_seal else None,
        _table_buttons(setup, say),
        [button for offer in offers.spectators for button in offer(setup, view, say)],
    )


def cards_screen(setup: Setup, state: TableState, captions: Captions) -> Screen:
    say = captions.say
    cards = setup.rules.cards
    drawn = picture("cards", lambda: cards_picture(cards, say), describe.cards_text(cards, say))
    return Screen(say("table.cards_drawn"), drawn, _table_buttons(setup, say))


def result_screen(setup: Setup, state: TableState, captions: Captions, view: View, next_commitment: str) -> Screen:
    alt = describe.result_text(view, captions)
    if is_worth_unveiling(view):
        card = picture("result", lambda: result_animation(view, captions), alt, "gif")
    else:
        card = picture("result", lambda: result_picture(view, captions), alt)
    if not next_commitment:
        return Screen(card)
    say = captions.say
    return Screen(card, seal_line("table.next_commitment", next_commitment, say), [_my_hand(setup, say)])


def standings_screen(
    setup: Setup,
    state: TableState,
    captions: Captions,
    standings: Sequence[Standing],
    gains: Mapping[int, Gains],
    offers: Offers,
) -> Screen:
    say = captions.say
    alt = describe.standings_text(standings, captions, gains)
    rematch = [Button(_rematch_id(setup, state), say("table.rematch"), ButtonStyle.success)]
    return Screen(
        say("table.finished", title=game_title(setup.rules, say), game=setup.id),
        picture("standings", lambda: standings_picture(standings, captions, gains), alt),
        [
            *(rematch if setup.tournament_id is None else []),
            *(button for offer in offers.standings for button in offer(setup, say)),
        ],
    )


def _rematch_id(setup: Setup, state: TableState) -> Rematch:
    league_id = state.league.league_id if state.league else 0
    return Rematch(setup.id, league_id, state.role_id, state.invited_only, pauses=1 if state.pauses else PAUSES_OFF)


def saved_screen(setup: Setup, state: TableState) -> Screen:
    say = words(setup.language)
    heading = say("table.finished", title=game_title(setup.rules, say), game=setup.id)
    who = mentions(person.user_id for person in state.people.values())
    text = f"{heading}\n{say(f'keeping.cause.{state.pause}', who=who)}\n-# {lapse_line(setup, state, say)}"
    return Screen(text, [Button(MyHand(setup.id), say("panel.resume"), ButtonStyle.success)], accent=ACCENT)


def closed_screen(setup: Setup, state: TableState) -> Screen:
    return Screen(words(setup.language)(f"closed.{state.closing}"), accent=ACCENT)


def ping_screen(setup: Setup, user_ids: tuple[int, ...], say: Say) -> Screen:
    text = say("table.ping", who=mentions(user_ids), title=game_title(setup.rules, say), game=setup.id)
    return Screen(text, [_my_hand(setup, say)], pings=user_ids)


def _my_hand(setup: Setup, say: Say) -> Button:
    return Button(MyHand(setup.id), say("table.my_hand"), ButtonStyle.primary)


def _table_buttons(setup: Setup, say: Say) -> list[Button]:
    cards = [Button(ShowCards(setup.id), say("table.cards"))] if setup.rules.cards else []
    return [_my_hand(setup, say), Button(ShowRules(setup.id), say("table.rules")), *cards]


def _following_text(view: View, captions: Captions, before: HandEnded | None) -> str:
    lines = [f"-# {plain(line)}" for line in recent_lines(view, captions, before)]
    if needs := needs_lines(view, captions):
        lines.append(f"**{captions.say('need.title')}**")
        lines += (f"-# {plain(line)}" for line in needs)
    return "\n".join(lines)
