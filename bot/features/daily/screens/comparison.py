"""Two plays of the same hands, side by side: where they first parted, and what came of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.message import Button, MemberMenu, Menu, Option, Part, Screen, plain
from bot.features.daily.buttons import PAR, ChooseRival, Compare, TryHand, TurnDeal
from bot.features.daily.standings import Placed
from bot.play.captions import computer_plate, own_captions
from bot.play.describe import hand_text
from bot.play.describe.moves import move_text
from bot.play.reader import Reader
from bot.tables.store.games import StepRow
from bot.tables.store.history import read_steps
from engine.duplicate.comparison import Fate, Parting, by_hand, events_of, fate_of, first_parting, points_won
from engine.play.events import Dealt
from engine.play.outcomes import Round
from engine.rules import Rules
from render.captions import Plate, Say
from render.table.hand import hand_picture
from render.wording import points, round_name

MOST_RIVALS = 24  # in a menu, beside par


class Plays(NamedTuple):
    rules: Rules
    seat: int
    own: list[StepRow]
    theirs: list[StepRow]
    name: str  # whose they are


class Outcome(NamedTuple):
    points: int
    fate: Fate


class ComparedHand(NamedTuple):
    round: Round
    own: Outcome
    theirs: Outcome
    parting: Parting | None


def try_button(game_id: int, hand: int, seat: int, say: Say) -> Button:
    return Button(TryHand(game_id, hand, seat), say("daily.button.try"))


def deal_comparison_screen(reader: Reader, plays: Plays, asked: Compare, rivals: Sequence[Placed]) -> Screen:
    say = reader.say
    hands = _compared(plays)
    parted = [number for number, hand in enumerate(hands) if hand.parting and hand.parting.first]
    pictured = asked.hand
    if pictured not in parted:
        pictured = max(parted, key=lambda at: abs(hands[at].own.points - hands[at].theirs.points), default=None)
    total = say(
        "daily.compare.total",
        own=points(sum(hand.own.points for hand in hands), signed=True),
        name=plain(plays.name),
        theirs=points(sum(hand.theirs.points for hand in hands), signed=True),
    )
    turners = [
        Button(
            replace(asked, hand=number),
            round_name(hand.round, say),
            ButtonStyle.primary if number == pictured else ButtonStyle.secondary,
            enabled=number in parted,
        )
        for number, hand in enumerate(hands)
    ]
    return Screen(
        f"{total}\n" + "\n".join(_hand_lines(hand, plays, say) for hand in hands),
        *([] if pictured is None else _parting_parts(reader, hands[pictured])),
        turners,
        *_rival_menus(asked, rivals, say),
        [Button(TurnDeal(asked.day), say("panel.back"))],
    )


def try_comparison_screen(reader: Reader, plays: Plays, again: TryHand) -> Screen:
    (hand,) = _compared(plays)
    return Screen(
        _hand_lines(hand, plays, reader.say),
        *_parting_parts(reader, hand),
        [Button(again, reader.say("daily.button.try_again"), ButtonStyle.success)],
    )


def _compared(plays: Plays) -> list[ComparedHand]:
    rules = plays.rules
    seat = plays.seat
    compared = []
    for own, theirs in zip(
        by_hand(read_steps(plays.own, rules)), by_hand(read_steps(plays.theirs, rules)), strict=True
    ):
        dealt = own[0].events[0]
        assert isinstance(dealt, Dealt)
        first, second = (Outcome(points_won(events_of(each), seat), fate_of(each, seat)) for each in (own, theirs))
        compared.append(ComparedHand(dealt.round, first, second, first_parting(rules, own, theirs, seat)))
    return compared


def _hand_lines(hand: ComparedHand, plays: Plays, say: Say) -> str:
    parting = hand.parting
    if not parting:
        story = say("daily.compare.alike")
    elif parting.first:
        story = say("daily.compare.parted", turn=parting.turn)
    else:
        story = say("daily.compare.others_parted", turn=parting.turn)
    wind = say(f"wind.{(plays.seat - hand.round.dealer) % plays.rules.seats}")
    lines = [f"{say('daily.compare.hand', round=round_name(hand.round, say), wind=wind)} · {story}"]
    moves = (parting.first, parting.second) if parting else (None, None)
    names = (say("daily.you"), plain(plays.name))
    for name, move, outcome in zip(names, moves, (hand.own, hand.theirs), strict=True):
        came_of_it = say(f"daily.fate.{outcome.fate}", points=points(outcome.points, signed=True))
        facts = f"{move_text(move, say)} → {came_of_it}" if move else came_of_it
        lines.append(f"-# {say('describe.seat_line', who=name, facts=facts)}")
    return "\n".join(lines)


def _parting_parts(reader: Reader, hand: ComparedHand) -> list[Part]:
    """The table as both saw it."""
    if not hand.parting or not hand.parting.first:
        return []
    say = reader.say
    view = hand.parting.view
    seats = range(view.rules.seats)
    plates = tuple(Plate(say("daily.you")) if seat == view.seat else computer_plate(seat, say) for seat in seats)
    captions = own_captions(plates, say, reader.preferences)
    table = reader.picture("parting", partial(hand_picture, view, captions), hand_text(view, captions))
    return [say("daily.compare.pictured", round=round_name(hand.round, say)), table]


def _rival_menus(asked: Compare, rivals: Sequence[Placed], say: Say) -> list[Part]:
    """Those who do not fit the first are found in Discord's own list of members."""
    if not rivals:
        return []
    options = [Option(str(PAR), say("daily.par"), say("daily.par_is"), chosen=asked.rival == PAR)]
    for line in rivals[:MOST_RIVALS]:
        score = points(line.score, signed=True)
        options.append(Option(str(line.user_id), line.name, score, chosen=asked.rival == line.user_id))
    menus: list[Part] = [Menu(ChooseRival(asked.day), tuple(options))]
    if len(rivals) > MOST_RIVALS:
        menus.append(MemberMenu(ChooseRival(asked.day, among_all=True), "user", say("daily.compare.someone_else")))
    return menus
