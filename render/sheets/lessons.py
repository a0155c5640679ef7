"""The pictures of the beginner's course."""

from collections.abc import Callable
from functools import cache
from random import Random

from engine.calculator.answer import Discards, solve
from engine.calculator.examples import yaku_of
from engine.calculator.notation import read
from engine.calculator.problem import pose
from engine.play.game import Game
from engine.play.moves import PASS, Move, Verb
from engine.play.table import View
from engine.play.wall import shuffled_wall
from engine.scoring.score import basic_points, ron_points
from engine.tiles import parse, spell
from engine.variants.mix import compose
from render.captions import Say
from render.sheets.blocks import Cluster, Key, Keys, Label, Lines, Prose, Section, Tiles, cluster
from render.sheets.yaku import yaku_section
from render.tiles.sprites import Look
from render.wording import points

_SEED = 3
_TURNS = 7


@cache
def sample_view() -> View:
    """A real hand, some turns in, from the seat whose turn it is."""
    game = Game(compose())
    game.deal(shuffled_wall(game.rules, Random(_SEED)))
    while PASS in (asked := game.questions)[min(asked)] or len(game.state.players[game.state.turn].river) < _TURNS:
        game.play({seat: PASS if PASS in moves else _best_discard(game, seat) for seat, moves in asked.items()})
    return game.view(game.state.turn)


def _best_discard(game: Game, seat: int) -> Move:
    hand = game.state.players[seat].hand
    answer = solve(pose(game.rules, spell(hand), how="tsumo"))
    best = answer.choices[0].discard if isinstance(answer, Discards) else None
    return Move(Verb.DISCARD, (hand[-1] if best is None else best,))


def _tiles(say: Say) -> list[Section]:
    suits = [
        Section([Label(say(f"lesson.suit.{suit}"), say("lesson.ranks")), Tiles([cluster(f"123456789{suit}")])])
        for suit in "mps"
    ]
    honours = [cluster(f"{rank}z", say(f"lesson.honour.{rank}")) for rank in range(1, 8)]
    return [*suits, Section([Label(say("lesson.honours"), say("lesson.no_ranks")), Tiles(honours)])]


def _hand(say: Say) -> list[Section]:
    run = say("lesson.run")
    triplet = say("lesson.triplet")
    pair = say("lesson.pair")
    groups = [cluster("234m", run), cluster("678p", run), cluster("777z", triplet), cluster("99p", pair)]
    wrong = [
        cluster(tiles, say(f"lesson.wrong.{n}"), Look.DIMMED) for n, tiles in enumerate(("891s", "3m4p5s", "123z"))
    ]
    waits = cluster("36s", say("lesson.either"), Look.RINGED)
    return [
        Section([Label(say("lesson.groups")), Tiles(groups[1:])]),
        Section([Label(say("lesson.not_sets")), Tiles(wrong, 74)]),
        Section([Label(say("lesson.ready")), Tiles([*groups, cluster("45s"), waits], 62)]),
        Section([Label(say("lesson.whole")), Tiles([*groups[:2], cluster("456s", run), *groups[2:]])], bright=True),
    ]


def _turn(say: Say) -> list[Section]:
    me = sample_view().me
    assert me.drawn is not None
    held = [Cluster(me.standing, say("lesson.held")), Cluster([me.drawn], say("lesson.drawn"))]
    keys = [*map(Key, me.standing), Key("·", "off"), Key(me.drawn)]
    rows = [Keys(keys[first : first + 5]) for first in (0, 5, 10)]
    switches = [Key(say(f"switch.{name}")) for name in ("auto_win", "no_calls")]
    moves = [Key(say("verb.riichi"), "blue"), Key(say("verb.tsumo"), "red"), Key(say("verb.ron"), "red")]
    return [
        Section([Tiles(held, 66)]),
        Section([Label(say("panel.tap_a_tile")), *rows], bright=True),
        Section([Label(say("lesson.moves")), Keys(moves)]),
        Section([Label(say("lesson.switches")), Keys([*switches, Key(say("panel.more"))])]),
    ]


def _calls(say: Say) -> list[Section]:
    def call(verb: str, own: str, taken: str) -> Section:
        meld = Cluster(read(taken + own, laid=True).melds[0], say("lesson.laid"))
        discard = cluster(taken, say("lesson.discard"), Look.RINGED)
        tiles = Tiles([cluster(own, say("lesson.yours")), "+", discard, "→", meld], 74)
        return Section([Label(say(f"verb.{verb}"), say(f"lesson.call.{verb}")), tiles])

    keys = Keys([Key(say("verb.pass")), *(Key(say(f"verb.{verb}"), "blue") for verb in ("pon", "chi"))])
    asked = Section([Label(say("lesson.asked")), keys])
    return [call("pon", "77z", "7z"), call("chi", "45s", "3s"), call("kan", "888p", "8p"), asked]


def _yaku(say: Say) -> list[Section]:
    entries = {entry.name: entry for entry in yaku_of(compose())}
    return [yaku_section(entries[name], say) for name in ("riichi", "tanyao", "red-dragon", "menzen-tsumo")]


def _points(say: Say) -> list[Section]:
    waits = cluster("36s", say("lesson.waits"))
    spent = cluster("3s", say("lesson.river"), Look.RINGED)
    furiten = Tiles([cluster("45s", say("lesson.yours")), "→", waits, spent], 74)
    indicator = cluster("3p", say("lesson.indicator"))
    golden = cluster("4p", say("dora_source.dora"), Look.DORA)
    dora = Tiles([indicator, "→", golden, cluster("0m0p0s", say("lesson.reds"))], 74)
    prices = []
    for han in 1, 2, 3, 4, 5, 6, 8, 11, 13:
        base, limit = basic_points(han, 30, kiriage=compose().kiriage)
        if han == 13:
            name = say("limit.yakuman")
        elif limit:
            name = say(f"limit.{limit}")
        else:
            name = ""
        prices.append((f"{say('picture.han', han=han)} {name}".strip(), points(ron_points(base, dealer=False))))
    return [
        Section([Label(say("lesson.furiten"), say("lesson.no_ron")), furiten]),
        Section([Label(say("dora_source.dora"), say("lesson.han_each")), dora]),
        Section([Label(say("lesson.prices")), Lines(prices, 2), Prose(say("lesson.prices_for"), quiet=True)]),
    ]


def _play(say: Say) -> list[Section]:
    return [
        Section([Label(say("lesson.step.1")), Keys([Key("/mahjong start hints:True")])]),
        Section([Label(say("lesson.step.2")), Keys([Key(say("lobby.start"), "green")])]),
        Section(
            [Label(say("lesson.step.3")), Keys([*map(Key, parse("1m5p1s7z")), Key(say("panel.hint"))])], bright=True
        ),
    ]


# In order. The table's page shows the real picture instead.
LESSONS: dict[str, Callable[[Say], list[Section]] | None] = {
    "tiles": _tiles,
    "hand": _hand,
    "table": None,
    "turn": _turn,
    "calls": _calls,
    "yaku": _yaku,
    "points": _points,
    "play": _play,
}
