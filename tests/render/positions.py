"""Positions to draw: real games by eager players, and the most crowded tables that could arise."""

import io
from dataclasses import replace
from random import Random

from PIL import Image

from bot.base.catalogue import words
from engine.melds import Meld, MeldType
from engine.play.events import DiceRolled, HandEnded, Paid, Won
from engine.play.game import Game
from engine.play.moves import DISCARDS, Verb
from engine.play.outcomes import POT, Ending, Reason, Round, Transfer, Win
from engine.play.table import RiverTile
from engine.play.wall import shuffled_wall
from engine.scoring.score import Dora, Item, Score
from engine.scoring.winning_hand import Riichi
from engine.shanten import ONE, count, shanten
from engine.tiles import HIDDEN, kind_of, parse, suit_of
from engine.variants import VARIANTS
from engine.variants.mix import compose, with_cards_drawn
from render.captions import Captions, Plate
from render.portraits.avatars import small_avatar


def grainy_png():
    """As costly to send as a photograph."""
    specks = Image.frombytes("RGB", (16, 16), Random(1).randbytes(3 * 16 * 16))
    file = io.BytesIO()
    specks.resize((128, 128), Image.Resampling.BICUBIC).save(file, "PNG")
    return file.getvalue()


RULE_SETS = [variant.name for variant in VARIANTS]
PLATES = (
    Plate("Sakura 🌸", rank="3 dan", flags=12, honour="belt"),
    Plate("雀鬼たろう", rank="10級", flags=3, honour="trophy", avatar=small_avatar(grainy_png())),
    Plate("Heron", computer=True, character="heron"),
    Plate("Дмитрий", away=True, rank="20 kyu", flags=0),
)
CROWDED_PLATES = tuple(
    Plate(name, "fallback_name", rank="20 kyu", flags=9999, honour="trophy", away=True)
    for name in ("W" * 32, "麻雀" * 16, "🀄" * 32, "﷽" * 32)
)


def captions(language="en", plates=PLATES):
    return Captions(words(language), plates)


def _eagerness(game, seat, move, chance):
    player = game.state.players[seat]
    if move.verb in DISCARDS:
        kind = kind_of(move.tiles[0])
        distance = shanten(player.counts - ONE[kind], len(player.melds)) - 9 * (suit_of(kind) == player.void)
        face_down = move.verb in (Verb.DARK, Verb.DARK_RIICHI)
        return -distance + 0.4 * (move.verb is Verb.RIICHI) + chance.random() * (0.15 if face_down else 0.3)
    odds = {Verb.RON: 99, Verb.TSUMO: 99, Verb.CHI: 0.6, Verb.PON: 1.5, Verb.REVEAL: 0.5}
    return 20 + chance.random() * odds.get(move.verb, 1)


def played(name, seed=0, hands=1):
    """Yields the same game after each deal and each move."""
    chance = Random(seed)
    game = Game(with_cards_drawn(compose(name), chance))
    for _ in range(hands):
        if game.over:
            return
        game.deal(shuffled_wall(game.rules, chance))
        yield game
        while asked := game.questions:
            game.play({s: max(asked[s], key=lambda move, s=s: _eagerness(game, s, move, chance)) for s in asked})
            yield game


def crowded(name, *, discards=24, melds=4, meld_type=MeldType.ADDED_KAN, known=True):
    """No game can reach this: every seat has the worst of everything at once."""
    *_, game = played(name)
    view, chance = game.view(0).snapshot(), Random(1)
    rules = view.rules
    view.result, view.wins, view.log, view.phase, view.turn = None, [], [], "claim", 1
    view.round, view.pot = Round(1, 4, 25), 128_000
    view.scores = [-128_400] * rules.seats
    view.indicators = chance.sample(rules.tiles, rules.most_indicators)
    view.broken_wall, view.offer = DiceRolled((5, 6), 1), rules.tiles[0]
    view.payments = [Transfer(seat, POT, 192_000, Reason.WIN) for seat in range(rules.seats)]
    for seat, player in enumerate(view.players):
        player.out, player.riichi = False, Riichi.SINGLE if rules.riichi else Riichi.NONE
        player.river = [RiverTile(tile, riichi=n == 4) for n, tile in enumerate(chance.sample(rules.tiles, discards))]
        source, added = (seat + 2) % rules.seats, meld_type is MeldType.ADDED_KAN
        player.melds = [
            Meld(meld_type, (tile,) * (3 if meld_type is MeldType.PON else 4), tile, source, tile if added else None)
            for tile in chance.sample(rules.tiles, melds)
        ]
        size = 14 - 3 * melds
        player.hand = sorted(chance.sample(rules.tiles, size)) if known or not seat else [HIDDEN] * size
        player.drawn = player.hand[0]
    return view


def last_two(name, discards, *, winners=(0, 2), early=5, melds=1, known=False):
    """Late in a hand that two have won early."""
    view = crowded(name, discards=discards, melds=melds, meld_type=MeldType.PON, known=known)
    for seat in winners:
        player = view.players[seat]
        player.out, player.river = True, player.river[:early]
        view.wins.append(Win(seat, 1, view.rules.tiles[9], tuple(player.standing), tuple(player.melds), None))
    view.turn = view.still_in[0]
    return view


LONGEST_SCORE = Score(
    8000,
    tuple(
        Item(name, 2)
        for name in ("double-riichi", "ippatsu", "menzen-tsumo", "rinshan", "sanshoku-doukou", "sankantsu", "toitoi")
    ),
    han=64,
    fu=110,
    limit="counted-yakuman",
    dora=tuple(Dora(source, 12, 12) for source in ("dora", "north", "red", "ura")),
)


def crowded_result(name, score=LONGEST_SCORE, melds=4):
    """All but one seat win, the last waits on thirteen tiles, and everyone has paid for every reason."""
    view = crowded(name, melds=melds, meld_type=MeldType.OPEN_KAN)
    *winners, last = range(view.rules.seats)
    view.wins = [
        Win(seat, last, player.drawn, tuple(player.standing), tuple(player.melds), score)
        for seat, player in zip(winners, view.players, strict=False)
    ]
    for seat in winners:
        view.players[seat].out = True
    orphans = list(parse("19m19p19s1234567z"))
    view.players[last] = replace(view.players[last], hand=orphans, counts=count(orphans), melds=[], drawn=None)
    view.payments = [
        Transfer(payer, winners[n % len(winners)], 192_000, reason)
        for n, reason in enumerate(Reason)
        for payer in ((last,) if n % 2 else (POT,) if n % 4 else range(view.rules.seats - 1))
    ]
    reasons = (Reason.WIN, Reason.WAREME, Reason.HONBA)
    for win in view.wins:
        view.log += [Won(win), Paid(tuple(Transfer(last, win.seat, 192_000, reason) for reason in reasons))]
    view.chip_payments = [Transfer(last, seat, 60, Reason.CHIPS) for seat in winners]
    shown = tuple(tuple(player.hand) for player in view.players)
    view.result = HandEnded(Ending.EXHAUSTED, tuple(view.wins), shown, (last,), tuple(view.indicators), Round(2, 4))
    return view
