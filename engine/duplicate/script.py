"""Hands that are set beforehand. Each begins as it is written, whatever became of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from engine.play.events import Dealt, Event
from engine.play.game import Game
from engine.play.outcomes import Round
from engine.play.table import Table, View
from engine.play.wall import Wall, shuffled_wall
from engine.players import choose
from engine.records.record import Step
from engine.rules import Rules
from engine.variants.mix import compose


@dataclass(frozen=True)
class SetHand:
    wall: Wall = field(repr=False)
    round: Round
    scores: tuple[int, ...]
    pot: int


@dataclass(frozen=True)
class Script:
    """It is stored as JSON, so a new field needs a default."""

    hands: tuple[SetHand, ...]
    seat: int  # of the one who plays it; computer players have the others
    seed: str = field(repr=False)  # of the computer players' chance

    def deal(self, game: Game) -> list[Event]:
        hand = self.hands[game.state.hands_dealt]
        return game.deal_at(hand.wall, hand.round, hand.scores, hand.pot)

    def is_played_out(self, table: Table) -> bool:
        return bool(table.result) and table.hands_dealt == len(self.hands)

    def chance_for(self, view: View) -> Random:
        """The same seat at the same point of a hand has the same chance, so the same play gets the same answers."""
        return Random(f"{self.seed}/{view.hands_dealt}/{len(view.log)}/{view.viewer}")

    def with_own_sequel(self, view: View) -> View:
        """A hand's result names the hand that follows, and here the script decides that."""
        if not view.result:
            return view
        following = None if self.is_played_out(view) else self.hands[view.hands_dealt].round
        return replace(view, result=replace(view.result, following=following))


def duplicate_rules(name: str) -> Rules:
    """The named rules, in a game that no hand of `once_in_each_seat` ends early."""
    return compose(f"{name}+bust=off", compose(name).lengths[-1])


def once_in_each_seat(rules: Rules, chance: Random) -> Script:
    """The deal goes round once, and every hand begins with even scores."""
    scores = (rules.start,) * rules.seats
    rounds = (Round(number=dealer + 1, dealer=dealer) for dealer in range(rules.seats))
    hands = tuple(SetHand(shuffled_wall(rules, chance), at, scores, pot=0) for at in rounds)
    return Script(hands, seat=0, seed=chance.randbytes(16).hex())


def same_hand_again(dealt: Dealt, seat: int) -> Script:
    assert dealt.wall, "the deal is masked"
    return Script((SetHand(dealt.wall, dealt.round, dealt.scores, dealt.pot),), seat, seed=dealt.commitment)


def play_next_hand(rules: Rules, script: Script, earlier: Sequence[Step], level: str, others: str) -> list[Step]:
    """A computer player of this `level` takes the script's seat, against those of the level `others`."""
    game = Game(rules, [event for step in earlier for event in step.events])
    steps = [Step(game.number, {}, script.deal(game))]
    while game.questions:
        answers = {}
        for seat, moves in game.questions.items():
            view = game.view(seat)
            answers[seat] = choose(level if seat == script.seat else others, view, moves, script.chance_for(view))
        steps.append(Step(game.number, answers, game.play(answers)))
    return steps
