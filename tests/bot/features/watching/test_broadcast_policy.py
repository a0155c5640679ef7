"""The broadcast's policy, and its use of spare turns."""

import asyncio

from bot.base.pacing import Pacer
from bot.features.watching.broadcast_policy import BroadcastStep, Cue, LiveTable, behind_board, next_cue
from bot.features.watching.store import Airing
from engine.watching.moments import Happening, Moment

MOMENTS = [
    Moment(Happening.DEAL, 3, 69),
    Moment(Happening.QUIET, 20, 61),
    Moment(Happening.QUIET, 36, 53),
    Moment(Happening.RIICHI, 40, 51),
    Moment(Happening.WIN, 50, 47),
]
SECOND_HAND = LiveTable(hands_ended=1, tiles_left=69, is_over=False)


def cue(moment, table=SECOND_HAND, *, has_lingered=True):
    return next_cue(Airing(place_id=1, hand=0, moment=moment, message_id=2), MOMENTS, table, has_lingered=has_lingered)


def test_nothing_is_opened_or_shown_until_a_hand_has_ended():
    assert next_cue(Airing(), (), LiveTable(0, 10, False), has_lingered=True).step is BroadcastStep.WAIT
    assert next_cue(Airing(), (), LiveTable(0, None, True), has_lingered=True).step is BroadcastStep.DONE
    assert next_cue(Airing(), (), SECOND_HAND, has_lingered=True).step is BroadcastStep.OPEN_PLACE
    assert next_cue(Airing(place_id=1), (), SECOND_HAND, has_lingered=True) == Cue(BroadcastStep.BEGIN_HAND, 0, 0)


def test_it_lingers_goes_on_and_rests_on_the_end():
    assert cue(0, has_lingered=False).step is BroadcastStep.LINGER
    assert cue(0) == Cue(BroadcastStep.NEXT_MOMENT, 0, 1)
    assert cue(4).step is BroadcastStep.WAIT
    assert cue(4, LiveTable(1, None, True)).step is BroadcastStep.DONE


def test_it_drops_only_quiet_moments_to_keep_up_with_the_live_hand():
    assert [cue(0, LiveTable(1, left, False)).moment for left in (61, 60, 0, None)] == [1, 2, 3, 1]


def test_it_is_never_more_than_a_hand_behind():
    assert cue(1, LiveTable(2, None, False), has_lingered=False) == Cue(BroadcastStep.CUT_TO_END, 0, 4)
    assert cue(4, LiveTable(4, 30, False), has_lingered=False) == Cue(BroadcastStep.BEGIN_HAND, 3, 0)


def test_a_hand_waits_for_its_result_card_and_the_last_for_the_standings():
    assert [behind_board(SECOND_HAND, cards, Airing()).hands_ended for cards in (0, 1)] == [0, 1]
    assert behind_board(LiveTable(4, None, True), 4, Airing(hand=2)) == LiveTable(3, None, False)
    assert behind_board(SECOND_HAND, 0, Airing(hand=0)) == SECOND_HAND


async def test_a_spare_turn_comes_only_once_nobody_wants_theirs():
    pacer = Pacer(0.02)
    served = []

    async def take(name, turn):
        await turn()
        served.append(name)

    await pacer.wait()
    await asyncio.gather(take("spare", pacer.wait_for_spare), *(take("table", pacer.wait) for _ in range(4)))
    assert served == ["table"] * 4 + ["spare"]


async def test_nobody_rests_after_a_spare_turn():
    pacer = Pacer(60)
    pacer._free_at = pacer._lent_at = -60  # long idle, however young the machine's clock is
    await pacer.wait_for_spare()
    await asyncio.wait_for(pacer.wait(), 30)
    assert not pacer.idle
