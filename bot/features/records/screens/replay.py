"""One position of a replay, with every hand open. It fits a phone's screen, and stepping never moves a button."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat.message import Button, Menu, Option, Part, Picture, Screen, length_of, plain
from bot.features.records.buttons import (
    ChooseHand,
    ChooseSeat,
    DownloadMjai,
    DownloadRecord,
    DownloadTenhou,
    OpenReview,
    ShareHand,
    SharePosition,
    ShowFrame,
    ShowMore,
)
from bot.features.records.screens.history import heading
from bot.features.watching import broadcast_text, commentary, focus_of, open_picture, seconds_on
from bot.play import describe
from bot.play.captions import picture
from bot.play.describe.moves import step_text
from bot.play.describe.voice import LIMIT, plain_name, sentences
from bot.play.offers import ReplayOffer
from bot.tables.store.history import Finished
from engine.play.wall import seal_of
from engine.records.mjai import fits_mjai
from engine.records.replay import Replay, ReplayHand
from render.captions import Captions
from render.drawing.gif import Frame, animation
from render.drawing.quality import FINE
from render.table.result import result_picture
from render.watching.broadcast import draw_broadcast
from render.watching.wording import round_title

MOST_OPTIONS = 25
ANIMATION_SPEED = 2.5  # times the broadcast's


class ReplayPosition:
    """A frame or, where `number` names a notable moment of the frame's hand, that moment."""

    def __init__(self, replay: Replay, place: int, seat: int, captions: Captions, number: int) -> None:
        self.replay = replay
        self.place = min(place, len(replay.frames) - 1)
        self.seat = seat
        self.captions = captions
        self.frame = replay.frames[self.place]
        self.hand = replay.hands[self.frame.hand]
        self.moment = replay.notable_moments(self.frame.hand).get(number)
        self.number = number if self.moment else 0
        self.is_result = self.frame.is_result and not self.moment
        self.view = replay.edited(self.frame.hand).view(self.moment) if self.moment else replay.view(self.place, seat)
        self.focus = focus_of(self.moment) if self.moment else self.view.turn

    @property
    def where(self) -> str:
        say = self.captions.say
        if self.is_result:
            return say("replay.result")
        return say("replay.move", move=self.frame.move, moves=self.hand.last - self.hand.first - 1)

    @property
    def news(self) -> str:
        if self.moment:
            return commentary(self.moment, self.view, self.captions)
        if self.is_result:
            return self.captions.say("describe.sentence", words=_outcome(self.hand, self.captions))
        return step_text(self.frame.step, self.view, self.captions)

    def picture(self, *, text_only: bool = False) -> Picture | str:
        if not self.is_result:
            return open_picture("replay", self.view, self.captions, self.focus, text_only=text_only)
        alt = describe.result_text(self.view, self.captions)
        return plain(alt) if text_only else picture("replay", lambda: result_picture(self.view, self.captions), alt)


def replay_screen(
    game: Finished,
    replay: Replay,
    place: int,
    seat: int,
    captions: Captions,
    *,
    text_only: bool,
    number: int,
    more: bool,
    offers: Sequence[ReplayOffer] = (),
) -> Screen:
    """With `more`, the buttons that step give way to everything else."""
    position = ReplayPosition(replay, place, seat, captions, number)
    say = captions.say
    title = say("replay.title", game=game.setup.id, hand=round_title(position.view.round, say), where=position.where)
    controls = _more(game, position) if more else _stepping(game.setup.id, position, offers)
    return Screen(f"-# {title}\n{plain(position.news)}", position.picture(text_only=text_only), *controls)


def _stepping(game_id: int, position: ReplayPosition, offers: Sequence[ReplayOffer]) -> list[Part]:
    replay = position.replay
    place = position.place
    seat = position.seat
    hand = position.frame.hand
    say = position.captions.say

    def go(slot: str, label: str, to: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        to = max(0, min(to, len(replay.frames) - 1))
        return Button(ShowFrame(game_id, to, seat, slot), label, style, enabled=to != place)

    def jump(slot: str, label: str, number: int | None) -> Button:
        if number is None:
            return go(slot, label, place)
        return Button(ShowFrame(game_id, replay.frame_at(number), seat, slot, number), label, ButtonStyle.success)

    turn_before, turn_after = replay.turns_around(place, seat)
    moment_before, moment_after = replay.moments_around(hand, position.number or position.frame.number)
    hand_after = replay.hands[hand + 1].first if hand + 1 < len(replay.hands) else place
    return [
        [
            go("turn-before", say("replay.turn_before"), turn_before),
            go("before", say("replay.before"), place - 1, ButtonStyle.primary),
            go("after", say("replay.after"), place + 1, ButtonStyle.primary),
            go("turn-after", say("replay.turn_after"), turn_after),
        ],
        [
            jump("moment-before", say("replay.moment_before"), moment_before),
            jump("moment-after", say("replay.moment_after"), moment_after),
            go("result", say("replay.result"), position.hand.last),
            Button(OpenReview(game_id, seat), say("table.review")),
        ],
        [
            go("hand-before", say("replay.hand_before"), replay.hands[max(hand - 1, 0)].first),
            go("hand-after", say("replay.hand_after"), hand_after),
            Button(ShowMore(game_id, place, seat, position.number), say("replay.more")),
            *(offer(game_id, hand, seat, say) for offer in offers),
        ],
    ]


def _more(game: Finished, position: ReplayPosition) -> list[Part]:
    game_id = game.setup.id
    place = position.place
    seat = position.seat
    captions = position.captions
    say = captions.say
    downloads = [] if game.is_logged else [Button(DownloadRecord(game_id), say("replay.download"))]
    if fits_mjai(game.setup.rules):
        downloads.append(Button(DownloadMjai(game_id), say("replay.mjai")))
        downloads.append(Button(DownloadTenhou(game_id), say("replay.tenhou")))
    notes = [heading(game, say), say("replay.legend", name=plain(plain_name(captions.plates[seat], 32)))]
    if not game.is_logged:
        notes.append(say("table.commitment", digest=seal_of(position.view.commitment)))
    return [
        Menu(ChooseHand(game_id, seat), _hand_options(position.replay, position.frame.hand, captions)),
        Menu(ChooseSeat(game_id, place), seat_options(captions, "replay.from_seat", seat)),
        [
            Button(SharePosition(game_id, place, position.number), say("replay.share_position")),
            Button(ShareHand(game_id, position.frame.hand), say("replay.share_hand")),
        ],
        [
            Button(ShowFrame(game_id, place, seat, "back", position.number), say("replay.back"), ButtonStyle.primary),
            *downloads,
        ],
        "\n".join(f"-# {note}" for note in notes),
    ]


def shared_position(position: ReplayPosition) -> Picture | str:
    """With its caption in the picture, so that it can be posted elsewhere."""
    if position.is_result:
        return position.picture()
    view = position.view
    captions = position.captions
    alt = f"{position.news}\n{broadcast_text(view, captions, LIMIT - 2 * len(position.news) - 1)}"
    return picture("replay", lambda: draw_broadcast(view, captions, position.focus, position.news, FINE).png(), alt)


def shared_hand(replay: Replay, number: int, captions: Captions) -> Picture:
    """The hand's moments as an animation. Its alt text is the commentary, the end first."""
    hand = replay.edited(number)
    frames = []
    lines = []
    for moment in hand.moments:
        view = hand.view(moment)
        lines.append(commentary(moment, view, captions))
        draw = partial(draw_broadcast, view, captions, focus_of(moment), lines[-1])
        frames.append(Frame(draw, seconds_on(moment) / ANIMATION_SPEED))
    name = round_title(replay.hands[number].dealt.round, captions.say)
    alt = captions.say("replay.animation", hand=name, game=replay.record.game, end=lines.pop())
    for line in lines:
        longer = sentences(alt, line)
        if length_of(longer) > LIMIT:
            break
        alt = longer
    return Picture("replay.gif", animation(frames, looping=True, compact=False), alt)


def seat_options(captions: Captions, key: str, chosen: int | None) -> tuple[Option, ...]:
    return tuple(
        Option(str(seat), captions.say(key, name=plain_name(plate, 32)), chosen=seat == chosen)
        for seat, plate in enumerate(captions.plates)
    )


def _hand_options(replay: Replay, present: int, captions: Captions) -> tuple[Option, ...]:
    """In a very long game, the hands around the present one."""
    first = max(0, min(present - MOST_OPTIONS // 2, len(replay.hands) - MOST_OPTIONS))
    return tuple(
        Option(
            str(hand.first),
            round_title(hand.dealt.round, captions.say),
            _outcome(hand, captions)[:100],
            number == present,
        )
        for number, hand in enumerate(replay.hands[first : first + MOST_OPTIONS], first)
    )


def _outcome(hand: ReplayHand, captions: Captions) -> str:
    say = captions.say
    winners = [plain_name(captions.plates[win.seat], 20) for win in hand.ended.wins]
    return (
        say("replay.won", names=say("describe.comma").join(winners)) if winners else say(f"ending.{hand.ended.ending}")
    )
