"""A hand in progress, in words."""

from collections.abc import Iterator
from itertools import groupby

from bot.play.describe.voice import LIMIT, Brevity, Voice, sentences, within_limit
from engine.play import events
from engine.play.table import RiverTile, View
from engine.scoring.dora import dora_kinds
from engine.tiles import HIDDEN, tile_of
from engine.watching.winners import wins_by_tile
from render import wording
from render.captions import Captions
from render.wording import points

RIVERS_KEPT = 4096
_rivers_told: dict[object, str] = {}


def table_text(view: View, captions: Captions) -> str:
    return within_limit(view, captions, table_lines)


def table_lines(voice: Voice) -> Iterator[str]:
    yield from _overview(voice)
    yield from _seats(voice)


def hand_text(view: View, captions: Captions, *, with_table: bool = True, limit: int = LIMIT) -> str:
    """The viewer's hand first, since it is what a screen reader should reach soonest."""

    def tell(voice: Voice) -> Iterator[str]:
        yield _own_hand(voice)
        yield from _overview(voice)
        yield from _seats(voice, own_hand_told=True) if with_table else [voice.melds(view.seat)]

    return within_limit(view, captions, tell, limit)


def last_action_text(view: View, captions: Captions) -> str:
    return _last_action(Voice(view, captions))


def _own_hand(voice: Voice) -> str:
    view = voice.view
    say = voice.say
    me = view.me
    giver = wording.exchange_giver(view)
    return sentences(
        say("describe.your_hand", wind=voice.wind(view.seat), tiles=voice.spoken(me.standing)),
        "" if me.drawn is None else say("describe.you_drew", tile=voice.tile(me.drawn)),
        "" if giver is None else say("describe.received", tiles=voice.tiles(me.received), giver=voice.wind(giver)),
    )


def _overview(voice: Voice) -> Iterator[str]:
    view = voice.view
    say = voice.say
    facts = (
        wording.round_name(view.round, say),
        say("picture.honba", count=view.round.honba) if view.round.honba else "",
        say("picture.pot", points=points(view.pot)) if view.pot else "",
        say("describe.left", count=view.live),
    )
    cards = voice.listed(say(f"card.{card}.name") for card in view.rules.cards)
    yield sentences(
        say("describe.sentence", words=voice.listed(facts)),
        dora_text(voice),
        cards and say("describe.cards", cards=cards),
    )
    if view.result:
        yield say("describe.sentence", words=say(f"ending.{view.result.ending}"))
    elif view.phase in view.rules.opening:
        yield say("describe.sentence", words=say(f"shout.phase.{view.phase}"))
    elif wording.seat_to_move(view) is None:
        yield _last_action(voice)
    else:
        yield sentences(_last_action(voice), say("describe.turn", who=voice.wind(view.turn)))


def dora_text(voice: Voice) -> str:
    view = voice.view
    if not view.indicators:
        return ""
    dora = map(tile_of, dora_kinds(view.rules, view.indicators))
    return voice.say("describe.dora", dora=voice.tiles(dora), indicators=voice.tiles(view.indicators))


def _seats(voice: Voice, *, own_hand_told: bool = False) -> Iterator[str]:
    view = voice.view
    say = voice.say
    for seat in sorted(range(view.rules.seats), key=view.wind_of):
        player = view.players[seat]
        held, apart = wording.concealed(view, seat)
        held += [] if apart is None else [apart]
        shown = held.count(HIDDEN) < len(held) and not (own_hand_told and seat == view.viewer)
        yield sentences(
            say("describe.seat_line", who=voice.who(seat), facts=voice.listed(_standing(voice, seat))),
            say("describe.hand", tiles=voice.held(held)) if shown else "",
            voice.melds(seat),
            say("describe.river", tiles=_river(voice, player.river)) if player.river else "",
        )


def _standing(voice: Voice, seat: int) -> Iterator[str]:
    view = voice.view
    say = voice.say
    player = view.players[seat]
    wall = view.broken_wall
    yield points(view.scores[seat])
    change = wording.gains(view, seat)
    if change and voice.brevity < Brevity.BARE:
        yield say("describe.change", change=points(change, signed=True))
    if player.out:
        yield wording.winner_title(view, seat, say)
    if player.riichi:
        yield say("picture.riichi")
    if player.void is not None:
        yield say("picture.void", suit=wording.suit_name(player.void, say))
    if wall and wall.seat == seat:
        yield say("describe.doubled", dice="+".join(map(str, wall.dice)))
    if voice.captions.plates[seat].away and voice.brevity < Brevity.BARE:
        yield say("describe.away")


def _river(voice: Voice, river: list[RiverTile]) -> str:
    """Most of a river has been told before, for another picture."""
    key = (tuple(river), voice.say, voice.brevity)
    if (text := _rivers_told.get(key)) is None:
        if len(_rivers_told) >= RIVERS_KEPT:
            _rivers_told.clear()
        text = _rivers_told[key] = _tell_river(voice, river)
    return text


def _tell_river(voice: Voice, river: list[RiverTile]) -> str:
    def note(discard: RiverTile) -> str:
        if not (discard.riichi or discard.face_down or discard.called):
            return ""
        notes = {
            "riichi": discard.riichi,
            "face_down": discard.face_down and discard.tile != HIDDEN,
            "called": discard.called and voice.brevity < Brevity.NOTATION,
        }
        return voice.listed(voice.say(f"describe.discard.{name}") for name, holds in notes.items() if holds)

    parts: list[str] = []
    for words, run in groupby(river, note):
        tiles = [discard.tile for discard in run]
        if words and voice.brevity < Brevity.BAREST:
            parts += (f"{voice.tiles([tile])}({words})" for tile in tiles)
        else:
            parts.append(voice.tiles(tiles))
    return " ".join(parts)


def _last_action(voice: Voice) -> str:
    log = voice.view.log
    for event in reversed(log):
        if isinstance(event, events.Won):
            return sentences(*(action_text(voice, events.Won(win)) for win in wins_by_tile(log)[-1]))
        if text := action_text(voice, event):
            return text
    return ""


def action_text(voice: Voice, event: events.Event) -> str:
    say = voice.say
    match event:
        case events.Discarded(seat, tile, riichi=riichi, face_down=face_down):
            what = voice.tile(tile)
            if face_down and tile != HIDDEN:
                what += f"({say('describe.discard.face_down')})"
            key = "riichi" if riichi else "discard"
            return say(f"describe.did.{key}", who=voice.who(seat), tile=what)
        case events.Melded(seat, meld):
            return say("describe.did.meld", who=voice.who(seat), meld=voice.meld(meld))
        case events.Pulled(seat):
            return say("describe.did.pull", who=voice.who(seat))
        case events.Won(win) if win.source is not None and win.tile is not None:
            source = voice.wind(win.source)
            return say("describe.did.ron", who=voice.who(win.seat), tile=voice.tile(win.tile), source=source)
        case events.Won(win):
            return say("describe.did.win", who=voice.who(win.seat), how=wording.win_name(win, say))
        case events.Challenged(seat):
            return say("describe.did.challenge", who=voice.who(seat))
        case events.Locked(seat):
            return say("describe.did.lock", who=voice.who(seat))
        case events.Revealed(seat, tile):
            return say("describe.did.reveal", who=voice.who(seat), tile=voice.tile(tile))
        case events.Exchanged(direction):
            return say("describe.sentence", words=say(f"shout.passed.{direction}"))
    return ""
