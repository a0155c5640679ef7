"""What each presenter sends next, as a function of a snapshot and of what Discord has accepted."""

from dataclasses import replace
from random import Random

import pytest

from bot.base.store.choices import Preferences
from bot.base.workers import Urgency
from bot.chat.message import Picture
from bot.chat.retries import Retries
from bot.play.board.policy import BURIED_UNDER, BoardStep, appearance_of, next_board_step
from bot.play.messages.ping import pings_due
from bot.play.panel.policy import Action, Place, Shown, next_panel_step
from bot.play.panel.screens.scene import Draft, scene_of
from bot.tables.deadlines import people_deciding
from bot.tables.snapshot import Snapshot, Views
from bot.tables.state import Closing, Pause, Person, Stage, TableState
from bot.tables.stoppages import Stoppages
from bot.tables.store.games import Setup
from bot.tables.store.open_tables import Postings
from engine.play.game import Game
from engine.play.moves import PASS
from engine.play.unseen import shown_to_onlookers
from engine.play.wall import shuffled_wall
from engine.variants import VARIANTS
from engine.variants.mix import compose

PICTURE = Picture("hand.png", b"png", "alt")
ID = 7
KEPT = PICTURE.kept_as(ID)


def snapshots(rules="marujan", seed=0):
    """After each step of a hand that is played at random. A seat's user is its number plus one."""
    chance = Random(seed)
    game = Game(compose(rules))
    setup = Setup(1, 1, game.rules, "normal", "en", 0)
    state = TableState(tuple(Person(seat + 1, "", "") for seat in range(game.rules.seats)), Stage.PLAYING)
    game.deal(shuffled_wall(game.rules, chance))
    while True:
        deciding = people_deciding(state, game)
        yield Snapshot(setup, state, tuple(game.events), game.questions, deciding, {}, frozenset(), Views(game.rules))
        if not game.questions:
            return
        game.play({seat: chance.choice(moves) for seat, moves in game.questions.items()})


HAND = list(snapshots())
DEALT, DISCARDED, *_, ENDED = HAND


def scene(snapshot, seat, draft=None, **preferences):
    return scene_of(snapshot, seat + 1, Preferences(**preferences), draft or Draft())


def step(shown, wanted, place=Place.IN_PLACE, **more):
    return tuple(next_panel_step(place, shown, wanted, **more))


def test_a_panel_sends_its_text_then_its_picture_then_nothing():
    turn = scene(DEALT, 0)
    assert step(Shown(), turn) == (Action.TEXT, Urgency.TURN)
    assert step(Shown().after(turn, None, None), turn) == (Action.PICTURE, Urgency.AWAITED)
    assert step(Shown().after(turn, PICTURE, ID), turn)[0] is Action.NOTHING


def test_others_moves_bring_text_that_can_wait_and_no_picture():
    shown = Shown().after(scene(DEALT, 3), PICTURE, ID)
    later = scene(DISCARDED, 3)
    assert step(shown, later) == (Action.TEXT, Urgency.WATCHING)
    assert shown.kept_picture(later) == KEPT
    assert step(shown.after(later, KEPT, ID), later)[0] is Action.NOTHING


def test_where_no_picture_is_kept_text_takes_one_along_unless_the_panel_has_none():
    shown = Shown().after(scene(DEALT, 3), PICTURE, ID)
    later = scene(DISCARDED, 3)
    assert step(shown, later, can_keep=False) == (Action.TEXT_AND_PICTURE, Urgency.WATCHING)
    assert step(Shown(), later, can_keep=False) == (Action.TEXT, Urgency.TURN)


def test_an_upload_whose_id_is_not_told_is_not_made_again():
    turn = scene(DEALT, 0)
    assert step(Shown().after(turn, PICTURE, None), turn)[0] is Action.NOTHING


def test_the_picture_after_ones_own_move_can_wait():
    after = scene(DISCARDED, 0)
    assert step(Shown().after(scene(DEALT, 0), PICTURE, ID).after(after, KEPT, ID), after) == (
        Action.PICTURE,
        Urgency.WATCHING,
    )


def test_a_draft_never_needs_a_picture_and_the_data_saver_only_for_a_result():
    shown = Shown().after(scene(DEALT, 0), PICTURE, ID)
    drafting = scene(DEALT, 0, Draft(verb="riichi", picked=(1,)))
    assert step(shown.after(drafting, KEPT, ID), drafting)[0] is Action.NOTHING
    for snapshot, action in (DEALT, Action.NOTHING), (ENDED, Action.PICTURE):
        saving = scene(snapshot, 0, data_saver=True)
        assert step(Shown(saving), saving)[0] is action


def test_a_write_in_doubt_is_made_again_and_after_an_upload_the_id_is_looked_up():
    turn = scene(DEALT, 0)
    shown = Shown().after(turn, PICTURE, ID)
    assert step(shown.in_doubt(turn, KEPT), turn)[0] is Action.TEXT
    assert shown.in_doubt(turn, KEPT).kept_picture(turn) == KEPT
    assert shown.in_doubt(turn, None).kept_picture(turn) is None
    for before in shown, Shown(turn):
        assert before.in_doubt(turn, PICTURE).kept_picture(turn) == PICTURE.kept_as(None)


def test_a_picture_that_is_found_missing_is_sent_again():
    turn = scene(DEALT, 0)
    assert step(Shown().after(turn, PICTURE, ID).after(turn, KEPT, None), turn) == (Action.PICTURE, Urgency.AWAITED)


@pytest.mark.parametrize(
    ("place", "action"),
    [
        (Place.NOWHERE, Action.DELETE_OLD),
        (Place.UNCONFIRMED, Action.FIND),
        (Place.ANSWERING, Action.WAIT),
        (Place.BURIED, Action.MOVE_DOWN),
        (Place.IN_PLACE, Action.DELETE_OLD),
    ],
)
def test_where_a_panel_is_decides_what_comes_first(place, action):
    turn = scene(DEALT, 0)
    assert step(Shown(turn), turn, place, has_retired=True)[0] is action


def with_state(snapshot, **changes):
    return replace(snapshot, state=replace(snapshot.state, **changes))


@pytest.mark.parametrize(
    ("snapshot", "postings", "chat", "wanted"),
    [
        (DEALT, Postings(7), 99, BoardStep.NOTHING),
        (DISCARDED, Postings(7), 0, BoardStep.TABLE),
        (DISCARDED, Postings(7), BURIED_UNDER, BoardStep.MOVE_DOWN),
        (DEALT, Postings(7, replaced_id=6), 0, BoardStep.DELETE_REPLACED),
        (ENDED, Postings(7), 0, BoardStep.ENDED_TABLE),
        (ENDED, Postings(table_ended=True), 0, BoardStep.RESULT),
        (ENDED, Postings(hand=1), 0, BoardStep.NOTHING),
        (with_state(ENDED, stage=Stage.FINISHED), Postings(hand=1), 0, BoardStep.STANDINGS),
        (with_state(ENDED, stage=Stage.FINISHED), Postings(hand=1, standings=True), 0, BoardStep.DONE),
        (with_state(DISCARDED, pause=Pause.ACCESS), Postings(7), 0, BoardStep.NOTHING),
        (with_state(DISCARDED, stage=Stage.CLOSED, closing=Closing.LEFT), Postings(7), 0, BoardStep.CLOSED),
        (with_state(DISCARDED, stage=Stage.CLOSED, closing=Closing.GONE), Postings(7), 0, BoardStep.DONE),
    ],
)
def test_the_boards_next_step(snapshot, postings, chat, wanted):
    assert next_board_step(snapshot, postings, appearance_of(DEALT), chat) is wanted


def test_a_ping_comes_sooner_without_a_panel_and_never_for_a_claim():
    assert (pings_due(DEALT, [1]), pings_due(DEALT, [])) == ({1: 20}, {1: 3})
    claim = next(each for each in HAND if any(PASS in moves for moves in each.deciding.values()))
    assert pings_due(claim, []) == {}


def test_retries_drop_the_picture_and_then_slow_down():
    tries = [Retries(failures) for failures in range(1, 9)]
    assert [each.with_picture for each in tries[:2]] == [True, False]
    assert [each.wait(1) for each in tries] == [0.25, 0.5, 1, 2, 4, 8, 15, 15]


def test_stoppages_that_overlap_are_credited_once():
    stoppages = Stoppages()
    stoppages.begin("panel", [1], 10)
    stoppages.begin("board", None, 15)
    stoppages.end("panel", 20)
    assert (stoppages.lost(1, 0, 30), stoppages.lost(2, 0, 30), stoppages.lost(1, 25, 30)) == (20, 15, 5)
    stoppages.forget(stoppages.credited(), 30)
    assert stoppages.lost(1, 0, 32) == 2


@pytest.mark.parametrize("rules", [variant.name for variant in VARIANTS])
def test_a_claim_that_everyone_passes_shows_onlookers_nothing_new(rules):
    passed = 0
    for snapshot in (each for seed in range(2) for each in snapshots(rules, seed)):
        if snapshot.questions and all(PASS in moves for moves in snapshot.questions.values()):
            game = Game(snapshot.setup.rules, snapshot.events)
            if game.state.phase == "lock":  # a challenge is public, and so is its answer
                continue
            game.play(dict.fromkeys(game.questions, PASS))
            passed += 1
            assert game.state.result or shown_to_onlookers(game.events) == snapshot.number_for(None)
    assert passed
