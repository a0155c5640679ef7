"""The table as emoji and text, for the data saver and for when pictures cannot be sent. It keeps one height."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.chat.message import length_of
from bot.play.panel.screens.fitting import BLANK, ELLIPSIS, LINE, SMALL_LINE, first_that_fits, packed, width_of
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import NAME_ROOMS, seat_name, short_tiles, spelled_tiles
from engine.melds import Meld
from engine.play.table import RiverTile
from engine.tiles import HIDDEN, OPAQUE, finish_of, kind_of
from render import wording

RIVER_LINES = 2


def table_in_text(scene: Scene, characters: int) -> str:
    """An emoji takes about 33 characters. Where there are too few, the oldest discards are spelled instead."""
    seats = scene.view.rules.seats
    text = ""
    for pictured in (99, 12, 6, 0):
        lines = [f"-# {_heading(scene)}"]
        for step in range(seats):
            lines += _seat(scene, (scene.seat + step) % seats, pictured)
        lines.append(f"-# {scene.say('saver.marks')}")
        text = "\n".join(lines)
        if length_of(text) <= characters:
            break
    return text


def _heading(scene: Scene) -> str:
    view = scene.view
    say = scene.say
    facts = [f"**{wording.round_name(view.round, say)}**"]
    if view.round.honba:
        facts.append(say("picture.honba", count=view.round.honba))
    if view.pot:
        facts.append(say("picture.pot", points=wording.points(view.pot)))
    return first_that_fits([" · ".join(facts)], SMALL_LINE)


def _seat(scene: Scene, seat: int, pictured: int) -> list[str]:
    """`pictured` is how many of the latest discards have faces."""
    lines = [f"-# {first_that_fits(_facts(scene, seat, pictured=bool(pictured)), SMALL_LINE)}"]
    if seat != scene.seat and _has_glass(scene):
        shown = [tile for tile in scene.view.players[seat].hand if tile != HIDDEN]
        forms = (short_tiles(scene, shown, pictured=bool(pictured)), spelled_tiles(shown))
        holds = first_that_fits((scene.say("saver.holds", tiles=form) for form in forms), SMALL_LINE)
        lines.append(f"-# {holds if shown else BLANK}")
    river = _river(scene, scene.view.players[seat].river, pictured)
    river += [""] * (RIVER_LINES - len(river))
    return [*lines, *(line or BLANK for line in river)]


def _has_glass(scene: Scene) -> bool:
    return any(finish_of(tile) == OPAQUE for tile in scene.view.rules.tiles[:4])


def _facts(scene: Scene, seat: int, *, pictured: bool) -> Iterator[str]:
    """Ever shorter."""
    view = scene.view
    say = scene.say
    player = view.players[seat]
    wind = f"**{say(f'wind_letter.{wording.seat_wind(view, seat)}')}**"
    score = wording.points(view.scores[seat])
    states = []
    if player.riichi:
        states.append(say("picture.riichi"))
    if player.out:
        states.append(wording.winner_title(view, seat, say))
    elif player.void is not None:
        states.append(say("picture.void", suit=wording.suit_name(player.void, say)))
    if view.broken_wall and view.broken_wall.seat == seat:
        states.append("×2")
    if player.pulled:
        states.append(f"{short_tiles(scene, player.pulled[:1])}×{len(player.pulled)}")

    def line(who: str, melds: list[str]) -> str:
        return " · ".join(filter(None, [who, *states, " ".join(melds)]))

    def named(room: float) -> str:
        return f"{wind} {say('saver.you') if seat == scene.seat else seat_name(scene, seat, room)} {score}"

    yield line(named(NAME_ROOMS[0]), [_meld(scene, meld, pictured=pictured, whole=True) for meld in player.melds])
    short = [_meld(scene, meld, pictured=pictured, whole=False) for meld in player.melds]
    yield line(named(NAME_ROOMS[-1]), short)
    yield line(f"{wind} {score}", short)
    spelled = [spelled_tiles(meld.tiles) for meld in player.melds]
    yield line(f"{wind} {score}", spelled)
    yield line(wind, spelled)


def _meld(scene: Scene, meld: Meld, *, pictured: bool, whole: bool) -> str:
    if not pictured or not scene.emoji:
        return spelled_tiles(meld.tiles)
    if whole or len({kind_of(tile) for tile in meld.tiles}) > 1:
        return short_tiles(scene, meld.tiles)
    return f"{short_tiles(scene, meld.tiles[:1])}×{len(meld.tiles)}"


def _river(scene: Scene, river: Sequence[RiverTile], pictured: int) -> list[str]:
    """The oldest discards, if they must, lose their order and their faces to make room."""
    tiles = [_marked(discard, short_tiles(scene, [discard.tile])) for discard in river]
    between = "" if scene.emoji else " "
    for spelled in range(max(0, len(river) - pictured), len(river) + 1):
        lines = packed([*_spelled(river[:spelled]), *tiles[spelled:]], LINE, between)
        if len(lines) <= RIVER_LINES and all(width_of(line) <= LINE for line in lines):
            return lines
    return [ELLIPSIS, *packed(tiles, LINE, between)[1 - RIVER_LINES :]]


def _spelled(discards: Sequence[RiverTile]) -> list[str]:
    lying = sorted(discard.tile for discard in discards if not discard.called)
    called = sorted(discard.tile for discard in discards if discard.called)
    suits = [f"{spelled_tiles(tiles)} " for _, tiles in groupby(lying, lambda tile: kind_of(tile) // 9)]
    return [*suits, f"({spelled_tiles(called)}) "] if called else suits


def _marked(discard: RiverTile, tile: str) -> str:
    if discard.drawn:
        tile = f"{tile}′"
    if discard.face_down:
        tile = f"\\[{tile}\\]"
    if discard.called:
        tile = f"({tile})"
    if discard.riichi:
        tile = f"«{tile}»"
    return tile
