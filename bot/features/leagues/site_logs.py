"""Another site's log, as far as a scorecard and a replay need it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.base.store.json_text import to_json
from engine.club.names import LONGEST_NAME, folded, visible_text
from engine.errors import InputError
from engine.play.events import Dealt, GameEnded, Paid
from engine.play.outcomes import POT, Reason
from engine.records.codec import encode
from engine.records.imported import import_game
from engine.records.log_file import GameLog, read_log
from engine.records.record import Record
from engine.rules import Length, Rules

# What sites and programs call a seat whose player they do not name.
_ANYONE = re.compile(
    r"(noname|anonymous|player|p|seat|cpu|com|computer|ai|プレイヤー|玩家|电脑|電腦|コンピュータ)?\d*|[a-d]さん|私|[下対上]家"
)


@dataclass(frozen=True)
class SiteLog:
    names: Sequence[str]  # by seat, from the first dealer, as are the scores
    scores: Sequence[int]
    points: int  # with what was left on the table
    rules_name: str  # those that fit its moves best
    length: Length
    states_length: bool
    steps: Sequence[tuple[int, str, str]]  # as they are stored
    digest: str

    @property
    def own_names(self) -> list[str]:
        """By seat, as they are remembered. A name that could be anyone's is empty."""
        keys = [folded(name) for name in self.names]
        return [key if keys.count(key) == 1 and not _ANYONE.fullmatch(key) else "" for key in keys]

    def could_be(self, rules: Rules) -> bool:
        return len(self.scores) == rules.seats and (self.length is rules.length or not self.states_length)


def read_site_log(data: bytes) -> SiteLog:
    """Its moves are played again under the referee, so that a broken or invented log is refused."""
    log = read_log(data)
    game = import_game(log)
    record = game.record
    first = log.hands[0].round
    has_ended = log.is_whole or isinstance(record.steps[-1].events[-1], GameEnded)
    if not has_ended or (first.wind, first.number, first.honba) != (0, 1, 0):
        raise InputError("the log is not of a whole game", "log_not_whole")
    deal = record.steps[0].events[0]
    assert isinstance(deal, Dealt)
    steps = [
        (number, to_json({seat: str(move) for seat, move in answers.items()}), to_json(list(map(encode, events))))
        for number, answers, events in record.steps
    ]
    return SiteLog(
        names=[visible_text(each.name)[:LONGEST_NAME].strip() for each in record.entrants],
        scores=_final_scores(log, record),
        points=sum(deal.scores),
        rules_name=record.rules.name,
        length=record.rules.length,
        states_length=bool(log.length),
        steps=steps,
        digest=hashlib.sha256(repr([(hand.hands, hand.drawn) for hand in log.hands]).encode()).hexdigest(),
    )


def _final_scores(log: GameLog, record: Record) -> list[int]:
    """As the site paid them, where the log says so."""
    last = log.hands[-1]
    if scores := last.next_scores or last.scores_after:
        return scores
    start = max(at for at, event in enumerate(record.events) if isinstance(event, Dealt))
    deal, *events = record.events[start:]
    assert isinstance(deal, Dealt)
    scores = list(deal.scores)
    transfers = [transfer for event in events if isinstance(event, Paid) for transfer in event.transfers]
    for transfer in transfers:
        if transfer.reason is Reason.FINAL_POT or (last.deltas and transfer.payee != POT):
            continue  # the log's own payments hold all but the riichi sticks that were put down
        for seat, change in (transfer.payer, -transfer.amount), (transfer.payee, transfer.amount):
            if seat != POT:
                scores[seat] += change
    return [score + delta for score, delta in zip(scores, last.deltas or [0] * len(scores), strict=True)]
