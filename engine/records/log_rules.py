"""The rules that another program's game may have been played under. A log seldom names them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.errors import InputError
from engine.records.log_file import GameLog
from engine.records.mjai import require_words
from engine.rules import Length, Rules
from engine.tiles import RED, tile_of, with_red_fives
from engine.variants.mix import compose

# By the number of seats: the plain rule sets, and then the commonest house rules.
USUAL_RULES = {
    4: (
        *("tenhou", "majsoul", "mleague", "wrc", "ema", "marujan"),
        *("tenhou+kiriage=on", "majsoul+kiriage=on", "tenhou+kuikae=on", "tenhou+ippatsu=off+ura=off"),
    ),
    3: ("tenhou3", "majsoul3", "sanma", "tenhou3+kiriage=on", "tenhou3+tsumo-loss=off"),
}
_RED_FIVES = ("", "+red=0", "+red=3", "+red=4")
_FIVES = (4, 13, 22)


def named_rules(log: GameLog, name: str) -> Rules:
    rules = compose(name)
    require_words(rules, "a log")
    if rules.seats != (seats := log.hands[0].seats):
        message = f"the log has {seats} players, but {rules.name} has {rules.seats}"
        raise InputError(message, "log_seats", rules=rules.name, seats=seats)
    return compose(name, _length(log))


def likely_rules(log: GameLog) -> Iterator[Rules]:
    if log.rules:
        with suppress(InputError):  # a newer Kawa's, perhaps
            yield named_rules(log, log.rules)
    most_shown: Counter[int] = Counter()
    for hand in log.hands:
        most_shown |= hand.tiles
    for base in USUAL_RULES[log.hands[0].seats]:
        yield _with_fives_shown(log, base, most_shown)


def _with_fives_shown(log: GameLog, base: str, most_shown: Counter[int]) -> Rules:
    """A usual set of red fives if one fits, or else just those that the log shows."""
    for reds in _RED_FIVES if log.has_red_fives else ("+red=0", *_RED_FIVES):
        with suppress(InputError):  # three players have fewer fives
            rules = named_rules(log, base + reds)
            if most_shown <= Counter(rules.tiles):
                return rules
    rules = named_rules(log, base)
    by_suit = [min(most_shown[tile_of(five, RED)], 4) if five in rules.kinds else 0 for five in _FIVES]
    return replace(rules, tiles=with_red_fives(rules.tiles, by_suit))


def _length(log: GameLog) -> Length:
    """Unless it says, a game that stops after East and before the end of South, with nobody bust, was an East game."""
    if log.length:
        return log.length
    last = log.hands[-1]
    played = last.round.wind * last.seats + last.round.number
    scores = last.scores_after or map(sum, zip(last.scores or (), last.deltas or (), strict=False))
    is_bust = any(score < 0 for score in scores)
    return Length.EAST if log.is_whole and last.seats <= played < 2 * last.seats and not is_bust else Length.SOUTH
