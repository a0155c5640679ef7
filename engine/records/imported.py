"""A game played elsewhere, played again under Kawa's referee, so that it can be reviewed or written out."""

from dataclasses import replace
from typing import NamedTuple

from engine.errors import InputError
from engine.play.events import Drew, Event, HandEnded
from engine.play.game import Game
from engine.play.moves import PASS, RON, Answers, Move, Verb
from engine.play.outcomes import Round
from engine.play.table import TURN
from engine.records.log_file import GameLog
from engine.records.log_payments import pays_alike
from engine.records.log_rules import likely_rules, named_rules
from engine.records.logged_hand import LoggedHand
from engine.records.record import Record, RecordedPlayer, Step
from engine.records.unshown_ura import rules_with_unshown_ura
from engine.rules import Rules

_ABORT = Move(Verb.ABORT)


class ImportedGame(NamedTuple):
    record: Record  # its walls are filled up with spare tiles, none of which is ever drawn or turned
    rescored: tuple[Round, ...]  # the hands that these rules pay differently from the log


def import_game(log: GameLog, rules_name: str | None = None) -> ImportedGame:
    """Under the named rules, or else the usual ones that fit it best."""
    fits: list[tuple[tuple[int, int], ImportedGame]] = []
    failures: list[tuple[int, InputError]] = []
    for rules in [named_rules(log, rules_name)] if rules_name else likely_rules(log):
        referee = _Rerun(rules)
        try:
            game = referee.run(log)
        except InputError as error:
            failures.append((len(referee.steps), error))
            continue
        if not game.rescored and not referee.odd_indicators:
            return game
        fits.append(((len(game.rescored), referee.odd_indicators), game))
    if not fits:
        raise max(failures, key=lambda failure: failure[0])[1]
    return min(fits, key=lambda fit: fit[0])[1]


class _Rerun:
    def __init__(self, rules: Rules) -> None:
        self.steps: list[Step] = []
        self.odd_indicators = 0  # hands in which these rules turn more or fewer than the log shows
        self._rules = rules
        self._game = Game(rules)

    def run(self, log: GameLog) -> ImportedGame:
        rescored = []
        scores = [log.start or self._rules.start] * self._rules.seats
        pot = 0
        for hand in log.hands:
            if self._game.over:  # by these rules, but the log goes on
                self._leave_game_open()
            pot = pot if hand.sticks is None else hand.sticks * self._rules.riichi_cost
            if not self._run_hand(hand, hand.scores or scores, pot):
                rescored.append(hand.round)
            scores = hand.scores_after or self._game.state.scores
            pot = self._game.state.pot
        names = [*log.names, *[""] * self._rules.seats][: self._rules.seats]
        record = Record(0, "", self._rules, tuple(map(RecordedPlayer, names)), self.steps)
        return ImportedGame(record, tuple(rescored))

    def _run_hand(self, hand: LoggedHand, scores: list[int], pot: int) -> bool:
        """Whether it pays as the log does. An indicator that the log leaves out is not turned."""
        first_step = len(self.steps)
        self._deal_and_play(self._rules, hand, scores, pot)
        turned = len(self._game.state.indicators)
        self.odd_indicators += turned != len(hand.indicators)
        if turned <= len(hand.indicators):
            return self._settle(hand)
        del self.steps[first_step:]
        self._deal_and_play(replace(self._rules, most_indicators=len(hand.indicators)), hand, scores, pot)
        if not self._settle(hand):
            message = f"{hand.round} leaves out a kan's dora indicator, so its payments cannot be checked"
            raise InputError(message, "log_indicator", round=hand.round)
        return True

    def _deal_and_play(self, rules: Rules, hand: LoggedHand, scores: list[int], pot: int) -> None:
        self._game = Game(rules)
        self._add({}, self._game.deal_at(hand.wall(rules), hand.round, scores, pot))
        self._play(hand)

    def _settle(self, hand: LoggedHand) -> bool:
        """Whether it pays as the log does, if need be with ura dora whose indicators the log leaves out."""
        if pays_alike(self._game.state, hand, range(hand.seats)):
            return True
        if not (rules := rules_with_unshown_ura(self._game.state, hand)):
            return False
        winning = self.steps.pop()
        self._game = Game(rules, self._game.events[: -len(winning.events)])
        self._answer(winning.answers)
        return True

    def _play(self, hand: LoggedHand) -> None:
        game = self._game
        made = [{seat: move} for seat, move in hand.moves if move != RON]
        if rons := {seat: move for seat, move in hand.moves if move == RON}:
            made.append(rons)
        for moves in made:
            while refused := [f"{seat} {move}" for seat, move in moves.items() if not self._is_offered(seat, move)]:
                if not self._is_claim_open():
                    raise self._unplayable(hand, refused[0])
                self._answer({})
            self._answer(moves)
        self._end_without_a_win(hand)
        drawn = [(event.seat, event.tile) for event in game.events if isinstance(event, Drew)]
        if not game.state.result or drawn != hand.drawn:
            message = f"{hand.round} does not run to its end under {self._rules.name}"
            raise InputError(message, "log_ending", round=hand.round, rules=self._rules.name)

    def _end_without_a_win(self, hand: LoggedHand) -> None:
        """Programs name their draws in many ways, so the position tells which it was."""
        game = self._game
        could_win = [seat for seat, moves in game.questions.items() if RON in moves]
        if len(could_win) == 3 and game.state.draws_made == len(hand.drawn):
            self._answer(dict.fromkeys(could_win, RON))
        while self._is_claim_open():
            self._answer({})
        if game.state.phase == TURN and _ABORT in game.questions[game.state.turn]:
            self._answer({game.state.turn: _ABORT})

    def _is_offered(self, seat: int, move: Move) -> bool:
        return move in self._game.questions.get(seat, ())

    def _is_claim_open(self) -> bool:
        return any(PASS in moves for moves in self._game.questions.values())

    def _answer(self, moves: Answers) -> None:
        """Whoever else is asked passes."""
        answers = dict.fromkeys(self._game.questions, PASS) | dict(moves)
        self._add(answers, self._game.play(answers))

    def _add(self, answers: Answers, events: list[Event]) -> None:
        number = self.steps[-1].number + len(self.steps[-1].events) if self.steps else 0
        self.steps.append(Step(number, answers, events))

    def _leave_game_open(self) -> None:
        events = self.steps[-1].events
        while not isinstance(events[-1], HandEnded):
            events.pop()

    def _unplayable(self, hand: LoggedHand, move: str) -> InputError:
        message = f"{hand.round}: '{move}' is not allowed under {self._rules.name}"
        return InputError(message, "log_move", round=hand.round, move=move, rules=self._rules.name)
