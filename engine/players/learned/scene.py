"""The inputs that every option of one decision shares: the rules, the stakes and the other players."""

from functools import lru_cache

from engine.play.ending import hands_to_go
from engine.play.moves import Verb
from engine.players.field import Field
from engine.players.learned.numbers import UNIT, one_of
from engine.players.style import Play, open_han, riichi_luck, style_of
from engine.rules import Rules

_MOST_RIVALS = 3
_NO_RIVAL = [0.0] * 11


def of_scene(field: Field) -> list[float]:
    view = field.view
    stakes = field.stakes
    inputs = [
        *_of_rules(field.rules),
        *one_of(_MOST_RIVALS - len(field.rivals), _MOST_RIVALS),
        view.live / 70,
        len(view.me.river) / 18,
        view.seat == view.round.dealer,
        1 / (1 + max(hands_to_go(view), 0)),
        field.pool / 100,
        sum(field.dora) / 2,
        len(view.indicators) < field.rules.most_indicators and field.rules.kan_dora,
        sum([han * left for han, left in zip(field.dora, field.left, strict=True) if han]) / 6,
        *[stakes.win(han, 30, tsumo=False) / UNIT / 2 for han in (1, 2, 3, 5, 6)],
        *[stakes.win(han, 30, tsumo=True) / UNIT / 2 for han in (1, 3, 5)],
        2 * stakes.stick / UNIT,
        stakes.bystanding / UNIT,
        stakes.unready_at_draw / UNIT,
        stakes.being_ready / UNIT,
        5 * field.drawn_risk / UNIT,
        20 * field.locked_in / UNIT,
        5 * field.race().hazard,
    ]
    by_menace = sorted(range(len(field.rivals)), key=lambda at: -field.rivals[at].ready - field.rivals[at].near)
    for index in by_menace:
        inputs += _of_rival(field, index)
    return inputs + _NO_RIVAL * (_MOST_RIVALS - len(field.rivals))


@lru_cache(1 << 8)
def _of_rules(rules: Rules) -> tuple[float, ...]:
    style = style_of(rules)
    return (
        *one_of(style.play, len(Play)),
        *one_of(rules.min_han - 1, 3),
        rules.seats == 3,
        rules.pulls_north,
        rules.has_glass,
        Verb.REVEAL in rules.phases,
        open_han(rules, "tanyao") / 2,
        riichi_luck(rules, 1),
        rules.riichi_dora_han.get("dora", 1),
        min(style.red_fives, 4) / 3,
    )


def _of_rival(field: Field, index: int) -> list[float]:
    view = field.view
    rival = field.rivals[index]
    loss = field.usual_losses[index] / UNIT / 2
    tsumo = field.stakes.tsumos[index] / UNIT
    return [
        rival.ready,
        rival.near,
        rival.riichi,
        len(view.players[rival.seat].melds) / 3,
        rival.seat == view.round.dealer,
        index == len(field.rivals) - 1,
        loss,
        tsumo,
        rival.ready * loss,
        rival.ready * tsumo,
        rival.near * loss,
    ]
