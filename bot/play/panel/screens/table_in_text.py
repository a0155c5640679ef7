"""The table as emoji and text, for the data saver and for when pictures cannot be sent."""

from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import short_seat, short_tiles
from engine.tiles import HIDDEN
from render import wording

MOST_CHARACTERS = 2700  # an emoji takes about 33 of a message's 4,000


def table_in_text(scene: Scene) -> str:
    """Late in a hand, the oldest discards are written as names to make room."""
    text = ""
    for pictured in (99, 12, 6, 0):
        text = "\n".join([_heading(scene), *(_seat(scene, seat, pictured) for seat in _in_turn_order(scene))])
        if len(text) <= MOST_CHARACTERS:
            break
    return text


def _in_turn_order(scene: Scene) -> list[int]:
    seats = scene.view.rules.seats
    return [(scene.seat + step) % seats for step in range(seats)]


def _heading(scene: Scene) -> str:
    view = scene.view
    say = scene.say
    facts = [f"**{wording.round_name(view.round, say)}**"]
    if view.round.honba:
        facts.append(say("picture.honba", count=view.round.honba))
    if view.pot:
        facts.append(say("picture.pot", points=wording.points(view.pot)))
    return " · ".join(facts)


def _seat(scene: Scene, seat: int, pictured: int) -> str:
    """`pictured` is how many of the latest discards have faces."""
    view = scene.view
    say = scene.say
    player = view.players[seat]
    facts = [f"**{short_seat(scene, seat)}** {wording.points(view.scores[seat])}"]
    if seat == scene.seat:
        facts.append(say("saver.you"))
    if player.riichi:
        facts.append(say("picture.riichi"))
    if player.out:
        facts.append(wording.winner_title(view, seat, say))
    if player.void is not None:
        facts.append(say("picture.void", suit=wording.suit_name(player.void, say)))
    if view.broken_wall and view.broken_wall.seat == seat:
        facts.append("×2")
    facts += (short_tiles(scene, meld.tiles, pictured=bool(pictured)) for meld in player.melds)
    if player.pulled:
        facts.append(f"{short_tiles(scene, player.pulled[:1])}×{len(player.pulled)}")
    if seat != scene.seat and (shown := [tile for tile in player.hand if tile != HIDDEN]):
        facts.append(say("saver.holds", tiles=short_tiles(scene, shown, pictured=bool(pictured))))
    river = ""
    for number, discard in enumerate(player.river):
        has_face = len(player.river) - number <= pictured and discard.tile in scene.emoji
        tile = short_tiles(scene, [discard.tile], pictured=has_face)
        if discard.riichi:
            tile = f"⟪{tile}⟫"
        river += tile if has_face else f"{tile} "
    return f"-# {' · '.join(facts)}\n{river.rstrip() or '·'}"
