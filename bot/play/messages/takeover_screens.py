"""The messages by which someone asks for a computer player's seat, and the players answer."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.chat.message import Button, Screen, mentions
from bot.play.buttons import AnswerRequest, AskForSeat
from bot.tables.admission import yet_to_agree
from bot.tables.state import SeatRequest, TableState
from bot.tables.store.games import Setup
from render.captions import Say


def offer_screen(setup: Setup, say: Say) -> Screen:
    ask = Button(AskForSeat(setup.id, "ask"), say("takeover.button.ask"), ButtonStyle.primary)
    return Screen(say("refused.no_seat"), say("takeover.offer"), [ask])


def asked_screen(setup: Setup, say: Say) -> Screen:
    return Screen(say("takeover.asked"), [Button(AskForSeat(setup.id, "withdraw"), say("takeover.button.withdraw"))])


def request_screen(setup: Setup, state: TableState, request: SeatRequest, pinged: Sequence[int]) -> Screen:
    """It always pings someone, because a message cannot change between the two forms that it can be sent in."""
    say = words(setup.language)
    user_id = request.person.user_id
    undecided = mentions(person.user_id for person in yet_to_agree(state, request))
    answers = [
        Button(AnswerRequest(setup.id, user_id, agrees=True), say("takeover.button.agree"), ButtonStyle.success),
        Button(AnswerRequest(setup.id, user_id, agrees=False), say("takeover.button.decline")),
    ]
    text = say(f"takeover.status.{request.status}", user=user_id, who=undecided)
    return Screen(text, answers if request.status == "asked" else None, pings=(user_id, *pinged))
