from random import Random

import pytest

from engine.coach import Wins, advise, hint, review
from engine.coach.comparison import CLAIMS, Certainty, Edge, certainty, edge
from engine.coach.decisions import decisions
from engine.play.game import Game
from engine.play.moves import PASS, parse_move
from engine.players import choose
from engine.rules import Length
from engine.simulation import Simulation
from engine.tiles import spell, tile_of
from engine.variants import VARIANTS
from engine.variants.mix import compose
from tests.engine.players.coach_checks import TRUE_OF, check_decision, check_hand
from tests.engine.players.positions import facing_riichi, position

NAMES = [variant.name for variant in VARIANTS]


def advice_for(game, seat):
    return {str(each.move): each for each in advise(game.view(seat), game.questions[seat])}


def play(game, seat, text):
    game.play(dict.fromkeys(game.questions, PASS) | {seat: parse_move(text, game.rules)})


def test_a_ready_hand_is_told_its_waits_and_yaku():
    advice = advice_for(position({0: "234567m23p22678s"}, "4z", dora="4p"), 0)
    best = advice["riichi 4z"]
    assert next(iter(advice.values())) is best
    assert (best.steps, best.unseen, best.danger, best.furiten) == (0, 7, 0, False)
    assert [(spell([tile_of(each.kind)]), each.unseen) for each in best.helpful] == [("1p", 4), ("4p", 3)]
    assert set(best.yaku) == {"riichi", "pinfu", "tanyao"}
    assert "riichi" not in advice["discard 4z"].yaku
    assert advice["discard 2m"].steps == 1
    assert 0.5 < best.win_chance < advice["discard 4z"].win_chance < 1


def test_a_win_comes_first_and_letting_it_go_is_furiten():
    advice = advice_for(position({0: "234567m23p22678s"}, "4p"), 0)
    assert (next(iter(advice)), advice["tsumo"].steps) == ("tsumo", -1)
    assert advice["discard 4p"].furiten


@pytest.mark.parametrize(
    ("hand", "draw", "move", "yaku"),
    [
        ("123m345m789m5678p", "9p", "riichi 9p", {"riichi"}),
        ("123m345m789m5678p", "9p", "discard 9p", {"menzen-tsumo"}),
        ("22m33m05m33p05p88p6s", "6s", "discard 3m", {"menzen-tsumo", "tanyao", "chiitoitsu"}),
        ("22m33m05m33p05p88p6s", "1z", "discard 2m", {"riichi", "chiitoitsu"}),
        ("19m19p19s1234567z", "5m", "discard 5m", {"kokushi-13"}),
    ],
)
def test_only_yaku_that_the_hand_can_have_are_named(hand, draw, move, yaku):
    game = position({0: hand}, draw)
    assert set(advice_for(game, 0)[move].yaku) == yaku
    check_decision(game.view(0), game.questions[0])


def test_a_red_five_changes_the_worth_and_not_the_chance():
    advice = advice_for(position({0: "22m33m055m33p05p66s"}, "7s"), 0)
    plain, red = advice["discard 5m"], advice["discard 0m"]
    assert plain.win_chance == red.win_chance > 0.3
    assert edge(plain, red) is Edge.MORE_DORA


@pytest.mark.parametrize("name", ["marujan", "tenhou3", "bloodshed", "clairvoyance", "majsoul+red=0"])
def test_all_that_is_said_in_self_play_agrees_with_the_scorer(name):
    assert check_hand(name, name, every=7)["yaku"] > 20


def test_the_reason_is_the_one_that_decided():
    advice = advice_for(position({0: "123m345m789m5678p"}, "9p"), 0)
    slow, quick = advice["discard 3m"], advice["riichi 5p"]
    assert slow.win_chance < quick.win_chance
    assert edge(slow, quick) is Edge.RARER_BUT_BIGGER and certainty(slow, quick) is not Certainty.SURE
    advice = advice_for(facing_riichi("3589m2468p4688s6z", "5p"), 3)
    assert edge(advice["discard 8s"], advice["discard 5m"]) is Edge.SAFER
    advice = advice_for(position({0: "234567m23p22678s"}, "4z"), 0)
    ready, broken = advice["riichi 4z"], advice["discard 2p"]
    assert (edge(ready, broken), certainty(ready, broken)) == (Edge.NEARER, Certainty.SURE)


def test_danger_is_nothing_for_a_safe_tile_and_most_in_the_middle():
    advice = advice_for(facing_riichi("3589m2468p4688s6z", "5p"), 3)
    assert advice["discard 9m"].danger < 0.002 < advice["discard 6z"].danger < advice["discard 5m"].danger < 0.25
    assert advice["discard 4p"].danger < advice["discard 5p"].danger  # 1p has gone by
    assert advice["discard 8s"].folds and not advice["discard 5m"].folds


def test_a_call_is_told_with_the_discard_after_it():
    advice = advice_for(position({2: "234m67p3459s11s55z"}, "5z", ["0 discard 5z"]), 2)
    assert (advice["pon 55z"].steps, advice["pon 55z"].yaku, advice["pass"].steps) == (0, ("white-dragon",), 1)


@pytest.mark.parametrize("name", NAMES)
def test_every_question_is_advised_as_expert_would_answer_it(name):
    simulation = Simulation(compose(name, Length.HAND), ["easy", "normal", "random", "normal"], name)
    game, asked = simulation.game, set()
    known = {yaku.name for yaku in (*game.rules.yaku, *game.rules.yakuman)} | {"root", "last-tile", "rinshan"}
    for _ in simulation.steps():
        for seat, moves in game.questions.items():
            if (sort := frozenset(move.verb for move in moves)) in asked:
                continue
            asked.add(sort)
            ranked = advise(game.view(seat), moves)
            assert sorted(each.move for each in ranked) == sorted(moves)
            assert ranked[0].move == choose("expert", game.view(seat), moves, Random(0))
            assert [each.points for each in ranked] == sorted((each.points for each in ranked), reverse=True)
            assert all(0 <= each.danger <= 1 and 0 <= each.win_chance <= 1 for each in ranked)
            assert all(known.issuperset(each.yaku) for each in ranked)


@pytest.mark.parametrize("name", [*NAMES, "asura+darkness"])
def test_every_choice_is_recovered_from_the_events(name):
    simulation = Simulation(compose(name), ["random", "easy", "random", "easy"], name)
    game, made = simulation.game, {}
    for answers in simulation.steps():
        if game.state.hands_dealt > 2:
            break
        made |= {
            (game.number, seat): (move, answers) for seat, move in answers.items() if len(game.questions[seat]) > 1
        }
    found = {(each.number, seat): each.move for seat in (0, 1) for each in decisions(game.rules, game.events, seat)}
    assert found.items() <= {key: move for key, (move, _) in made.items()}.items()
    for (number, seat), (_, answers) in made.items():
        rivals = [move for other, move in answers.items() if other != seat and move != PASS]
        assert seat > 1 or rivals or (number, seat) in found


def test_the_review_finds_the_blunder():
    game = position({0: "340678m340p6788s"}, "4z")
    asked_at = game.number
    play(game, 0, "discard 0p")
    (mistake,) = review(game.rules, game.events, 0)
    assert (mistake.index, str(mistake.played.move), str(mistake.better.move)[-2:]) == (asked_at, "discard 0p", "4z")
    assert mistake.cost == mistake.better.points - mistake.played.points > 2000
    assert review(game.rules, game.events, 0, first_hand=1) == []
    assert review(game.rules, game.events, 1) == review(game.rules, [], 0) == []


def test_the_review_gives_the_costliest_first_and_has_no_fault_to_find_with_expert():
    game = Simulation(compose("majsoul", Length.HAND), ["random", "expert", "easy", "easy"], 4).run()
    mistakes = review(game.rules, game.events, 0)
    assert len(mistakes) == 3 and mistakes[0].cost >= mistakes[1].cost >= mistakes[2].cost
    for mistake in mistakes:
        then = Game(game.rules, game.events[: mistake.index])
        assert advise(then.view(0), then.questions[0])[0] == mistake.better
    assert review(game.rules, game.events, 1) == []


def with_a_pon(hand, pon, draw, **keys):
    """The dealer pons from the next seat, and the turn comes round to them again."""
    moves = ["0 discard 9s", f"1 discard {pon}", f"0 pon {pon[0]}{pon}", "0 discard 1s"]
    moves += [f"{seat} discard 6z" for seat in (1, 2, 3)]
    return position({0: f"{hand} {pon[0]}{pon} 1s"}, f"9s {pon} 6z 6z 6z {draw}", moves, dora="1z", **keys)


def test_a_wait_with_no_yaku_is_not_counted():
    best = advice_for(with_a_pon("234m567p44s55z", "4z", "9m"), 0)["discard 9m"]
    assert [(spell([tile_of(each.kind)]), each.wins) for each in best.helpful] == [
        ("4s", Wins.NEVER),
        ("5z", Wins.ANY_WAY),
    ]
    assert best.unseen == 2


def test_an_open_hand_with_no_yaku_is_promised_none():
    game = with_a_pon("13466p34567s", "4z", "4m")
    advice = advice_for(game, 0)["discard 4m"]
    assert (advice.steps, advice.yaku) == (1, ()) and advice.win_chance < 0.05
    check_decision(game.view(0), game.questions[0])


def test_the_distance_and_the_yaku_are_of_one_hand():
    game = position({0: "112m4p224556689s"}, "9s")
    advice = advice_for(game, 0)["discard 4p"]
    assert advice.steps == 1 and "chiitoitsu" in advice.yaku and "chinitsu" not in advice.yaku
    check_decision(game.view(0), game.questions[0])


def test_advice_to_declare_riichi_says_why():
    def reason(hand):
        game = position({0: hand}, "4z")
        said = hint(advise(game.view(0), game.questions[0]))
        assert (str(said.best.move), str(said.other.move)) == ("riichi 4z", "discard 4z")
        return edge(said.best, said.other)

    assert reason("123m456p999s11s78p") is Edge.RIICHI_FOR_YAKU
    assert reason("234567m23p22678s") is Edge.RIICHI_FOR_VALUE


def test_every_reason_has_a_claim_and_a_check():
    assert set(CLAIMS) == set(TRUE_OF) == set(Edge)
