"""Every line through the tutorial ends as its words say, and every correction is true."""

import pytest

from engine.play.moves import Verb
from engine.play.waits import outlook
from engine.shanten import ONE, shanten
from engine.teaching.chapters import CHAPTER_NAMED, CHAPTERS
from engine.teaching.tutorial import LEARNER, Attempt, Flaw
from engine.tiles import kind_of

ENDINGS = {
    "win": (LEARNER, {"menzen-tsumo", "red-dragon"}),
    "call": (LEARNER, {"green-dragon"}),
    "riichi": (LEARNER, {"riichi"}),
    "yaku": (LEARNER, {"tanyao"}),
    "furiten": (LEARNER, {"red-dragon"}),
    "fold": (2, {"riichi", "pinfu", "tanyao"}),
}


def positions(attempt):
    yield attempt
    for move in attempt.right_moves:
        yield from positions(attempt.after(move))


def slips(*flaws):
    every = (each for chapter in CHAPTERS for each in positions(Attempt(chapter)))
    found = [(attempt, move) for attempt in every for move in attempt.moves if attempt.flaw(move) in flaws]
    assert found
    return found


@pytest.mark.parametrize("name", CHAPTER_NAMED)
def test_every_line_reaches_the_same_ending(name):
    for attempt in positions(Attempt(CHAPTER_NAMED[name])):
        if attempt.step:
            assert attempt.right_moves
        else:
            (win,) = attempt.view.wins
            assert (win.seat, {yaku.name for yaku in win.score.yaku}) == ENDINGS[name]
            assert win.source != LEARNER


def test_a_discard_is_called_slower_only_if_it_sets_the_hand_back():
    for attempt, move in slips(Flaw.SLOWER):
        me = attempt.view.me
        assert shanten(me.counts - ONE[kind_of(move.tiles[0])], len(me.melds)) > shanten(me.counts, len(me.melds))


def test_no_yaku_and_furiten_are_what_the_panel_would_warn_of():
    for attempt, move in slips(Flaw.NO_YAKU, Flaw.NO_RIICHI):
        assert {wait.has_yaku for wait in outlook(attempt.view, move.tiles[0]).waits} == {False}
    for attempt, move in slips(Flaw.FURITEN):
        assert outlook(attempt.view, move.tiles[0]).furiten
        assert not outlook(attempt.view, attempt.right_moves[0].tiles[0]).furiten


def test_the_call_that_is_refused_leaves_no_yaku():
    for attempt, move in slips(Flaw.CALL_WITHOUT_YAKU):
        game = attempt.game
        game.play({LEARNER: move})
        waits = [wait for each in game.questions[LEARNER] for wait in outlook(game.view(LEARNER), each.tiles[0]).waits]
        assert {wait.has_yaku for wait in waits} == {False}


def test_folding_takes_every_safe_tile_and_no_other():
    for attempt in positions(Attempt(CHAPTER_NAMED["fold"])):
        threat = attempt.game.state.players[2]
        safe = [move for move in attempt.moves if kind_of(move.tiles[0]) in threat.discarded | threat.passed]
        assert sorted(safe) == sorted(attempt.right_moves)


def test_a_tile_is_said_to_deal_in_only_if_the_referee_would_offer_ron():
    for attempt, move in slips(Flaw.DEALS_IN, Flaw.UNSAFE):
        game = Attempt(attempt.chapter, attempt.path).game
        game.play({LEARNER: move})
        can_ron = any(each.verb is Verb.RON for each in game.questions.get(2, ()))
        assert can_ron == (attempt.flaw(move) is Flaw.DEALS_IN)
