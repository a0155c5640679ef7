"""One moment of a hand that has ended: in the public playback, or for someone who steps through it."""

from discord import ButtonStyle

from bot.chat.message import Button, Picture, Screen, plain
from bot.features.watching.buttons import OpenBroadcast, StepBroadcast
from bot.features.watching.describe.commentary import broadcast_text, commentary, focus_of
from bot.play.captions import picture
from engine.play.table import View
from engine.watching.moments import EditedHand, Happening, Moment
from render.captions import Captions
from render.watching.broadcast import draw_broadcast
from render.watching.wording import hand_title

_USUAL_SECONDS = 7.0
_SECONDS = {
    Happening.QUIET: 3.0,
    Happening.DANGER: 5.0,
    Happening.LAST_DEAL: 12.0,
    Happening.RIICHI: 10.0,
    Happening.HELD: 9.0,
    Happening.FURITEN: 9.0,
    Happening.NO_YAKU: 9.0,
    Happening.BARRED: 9.0,
    Happening.DECLINED: 9.0,
    Happening.SLIPPED: 9.0,
    Happening.WIN: 12.0,
}


def seconds_on(moment: Moment) -> float:
    """How long the playback lingers on it."""
    return _SECONDS.get(moment.happening, _USUAL_SECONDS)


def broadcast_screen(game_id: int, hand: EditedHand, number: int, place: int, captions: Captions) -> Screen:
    """`number` is the hand's in its game, and `place` the moment's in its hand."""
    step = Button(OpenBroadcast(game_id, number, place), captions.say("broadcast.step"))
    return Screen(*_moment_parts(game_id, hand, place, captions, text_only=False), [step])


def stepping_screen(
    game_id: int,
    hand: EditedHand,
    number: int,
    place: int,
    captions: Captions,
    *,
    hands_ended: int,
    thread_id: int | None,
    text_only: bool,
) -> Screen:
    say = captions.say

    def go(label: str, to_hand: int, to_place: int, slot: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        exists = 0 <= to_hand < hands_ended and 0 <= to_place < len(hand.moments)
        return Button(StepBroadcast(game_id, max(to_hand, 0), max(to_place, 0), slot), label, style, enabled=exists)

    return Screen(
        *_moment_parts(game_id, hand, place, captions, text_only=text_only),
        [
            go(say("replay.before"), number, place - 1, "before", ButtonStyle.primary),
            go(say("replay.after"), number, place + 1, "after", ButtonStyle.primary),
        ],
        [
            go(say("replay.hand_before"), number - 1, 0, "hand-before"),
            go(say("replay.hand_after"), number + 1, 0, "hand-after"),
        ],
        f"-# {say('broadcast.thread_link', thread=thread_id)}" if thread_id else None,
    )


def open_picture(name: str, view: View, captions: Captions, focus: int | None, *, text_only: bool) -> Picture | str:
    alt = broadcast_text(view, captions)
    if text_only:
        return plain(alt)
    return picture(name, lambda: draw_broadcast(view, captions, focus).png(), alt)


def _moment_parts(
    game_id: int, hand: EditedHand, place: int, captions: Captions, *, text_only: bool
) -> tuple[str, Picture | str]:
    """The words go above the picture: chat grows upwards, so their length then moves nothing."""
    say = captions.say
    moment = hand.moments[place]
    view = hand.view(moment)
    title = say("broadcast.title", hand=hand_title(view, say), game=game_id)
    progress = say("broadcast.progress", moment=place + 1, moments=len(hand.moments))
    words = f"-# {title} · {progress}\n{plain(commentary(moment, view, captions))}"
    return words, open_picture("broadcast", view, captions, focus_of(moment), text_only=text_only)
