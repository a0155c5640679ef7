"""The recap says only what the record bears out, and both pictures are tidy."""

from itertools import pairwise

import pytest

from bot.base.catalogue import languages
from bot.features.watching.describe.commentary import commentary, focus_of
from bot.features.watching.describe.recap import recap_text
from bot.play.describe.voice import LIMIT
from engine.play import events
from engine.play.game import open_view
from engine.watching.moments import edited, ended_hands
from engine.watching.story import Feat, feats_of, story_of
from render.watching.broadcast import draw_broadcast
from render.watching.recap import draw_recap
from render.watching.wording import turning_text
from tests.engine.records.games import recorded
from tests.engine.situations import play
from tests.engine.watching.games import RULE_SETS, lively
from tests.render.positions import PLATES, captions
from tests.render.tidiness import assert_tidy

GAMES = [("marujan", "easy"), ("sanma", "easy"), ("bloodshed", "easy"), ("wrc", "random")]
each_game = pytest.mark.parametrize(("rules", "level"), GAMES)


def of_type(record, kind):
    return [event for event in record.events if isinstance(event, kind)]


@each_game
def test_the_story_agrees_with_the_events(rules, level):
    record = recorded(rules, "east", level)
    story = story_of(record.rules, record.events)
    wins = [event.win for event in of_type(record, events.Won)]
    points = [*(deal.scores for deal in of_type(record, events.Dealt)), open_view(record.rules, record.events).scores]
    assert [list(now) for now in zip(*story.scores, strict=True)] == [list(now) for now in points]
    turn = story.turning_point
    leads = [all(now[turn.seat] > score for seat, score in enumerate(now) if seat != turn.seat) for now in points]
    assert turn.seat == story.standings[0].seat
    assert turn.took_lead == (not leads[turn.hand] and all(leads[turn.hand + 1 :]))
    assert (story.best_hand and story.best_hand.win.score.base) == max((win.score.base for win in wins), default=None)
    for seat, showing in enumerate(story.showings):
        assert showing.wins == sum(win.seat == seat for win in wins)
        last_tiles = [at for at, event in enumerate(record.events) if isinstance(event, events.Discarded | events.Drew)]
        lost = [
            at for at, event in enumerate(record.events) if isinstance(event, events.Won) and event.win.source == seat
        ]
        assert showing.deal_ins == len({max(tile for tile in last_tiles if tile < at) for at in lost})
        assert showing.riichi == sum(event.seat == seat for event in of_type(record, events.RiichiStood))
        changes = [after[seat] - before[seat] for before, after in pairwise(points)]
        others = [each for each in story.showings if each is not showing]
        won = "".join("w" if seat in [w.seat for w in end.wins] else " " for end in of_type(record, events.HandEnded))
        assert story.mentions[seat] in feats_of(story, seat)
        for feat, number in feats_of(story, seat):
            assert {
                Feat.YAKUMAN: number == sum(win.seat == seat and win.score.base >= 8000 for win in wins),
                Feat.COMEBACK: any(max(now) - now[seat] == number and now[seat] == min(now) for now in points),
                Feat.STREAK: "w" * number in won and "w" * (number + 1) not in won,
                Feat.MOST_WINS: all(number == showing.wins > other.wins for other in others),
                Feat.NO_DEAL_IN: not showing.deal_ins and number == len(changes),
                Feat.CLIMB: number == points[-1][seat] - min(now[seat] for now in points),
                Feat.MOST_RIICHI: all(number == showing.riichi > other.riichi for other in others),
                Feat.UNLUCKY: not showing.wins and number <= len(changes),
                Feat.MOST_CALLS: all(number == showing.calls > other.calls for other in others),
                Feat.BEST_HAND: won[number - 1 : number] == "w" and story.best_hand.win.seat == seat,
                Feat.BEST_GAIN: number == max(changes),
                Feat.WORST_LOSS: number == -min(changes),
                Feat.UNTOUCHED: not any(changes),
            }[feat], feat


def test_a_lead_that_the_winner_did_nothing_for_is_told_as_the_loss_of_the_leader():
    moves = ["3 discard 9p", "0 discard 8m", "1 ron"]
    scores = [35_000, 10_000, 34_000, 21_000]
    game = play(rules="tenhou", length="east", round="E4", scores=scores, draws="9p 8m", moves=moves).game
    story = story_of(game.rules, game.events)
    assert turning_text(story, "ABCD", captions().say) == "A lost 2,000, leaving C on top."


@each_game
@pytest.mark.parametrize("language", languages())
def test_the_recap_is_tidy(rules, level, language):
    record = recorded(rules, "east", level)
    story = story_of(record.rules, record.events)
    words = captions(language, PLATES[: record.rules.seats])
    picks = [120, 0, 3, 1][: record.rules.seats]
    assert_tidy(draw_recap(story, words, "Maru-Jan", picks))
    assert len(recap_text(story, words, picks)) < LIMIT


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_broadcast_is_tidy(rules):
    record = lively(rules)
    shown = edited(record.rules, ended_hands(record.events)[0])
    for moment, language in zip(shown.moments[-2:], ("en", "ja"), strict=True):
        view = shown.view(moment)
        words = captions(language, PLATES[: record.rules.seats])
        assert_tidy(draw_broadcast(view, words, focus_of(moment), commentary(moment, view, words)))
