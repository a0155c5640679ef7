"""A panel's two lines about the table, which say what its picture may be too old to show."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.play.panel.screens.fitting import ELLIPSIS, first_that_fits
from bot.play.panel.screens.scene import Scene
from bot.play.panel.screens.tiles_in_text import NAME_ROOMS, line_room, seat_name, short_tiles, spelled_tiles
from bot.play.reactions import REACTION_EMOJI
from engine.play import events
from engine.scoring.dora import dora_kinds
from engine.tiles import tile_of

DORA_MARK = "🟥"  # the colour of their buttons


class Deed(NamedTuple):
    seat: int
    text: str


def recent_line(scene: Scene) -> str:
    """What the others have done since the player's own last discard."""
    deeds: list[Deed] = []
    for event in reversed(scene.view.log):
        is_own_discard = isinstance(event, events.Discarded) and event.seat == scene.seat
        if not (is_own_discard and deeds) and (deed := _deed(scene, event)):
            deeds.insert(0, deed)
        if is_own_discard:
            break

    def versions() -> Iterator[str]:
        for room in NAME_ROOMS:
            yield _told(scene, deeds, room)
        for dropped in range(1, len(deeds)):
            yield f"{ELLIPSIS} {_told(scene, deeds[dropped:], NAME_ROOMS[-1])}"

    return first_that_fits(versions(), line_room(scene))


def _told(scene: Scene, deeds: list[Deed], name_room: float) -> str:
    """A player who calls and then discards is named once."""
    parts: list[str] = []
    for number, deed in enumerate(deeds):
        if number and deeds[number - 1].seat == deed.seat:
            parts[-1] += f" → {deed.text}"
        else:
            parts.append(f"{seat_name(scene, deed.seat, name_room)} {deed.text}")
    return " · ".join(parts)


def _deed(scene: Scene, event: events.Event) -> Deed | None:
    say = scene.say
    match event:
        case events.Discarded(seat, tile):
            declared = f"**{say('verb.riichi')}** " if event.riichi else ""
            return Deed(seat, declared + short_tiles(scene, [tile]))
        case events.Melded(seat, meld):
            called = meld.tiles[0] if meld.called is None else meld.called
            verb = say("verb.kan" if meld.is_kan else f"verb.{meld.type}")
            return Deed(seat, f"**{verb}** {short_tiles(scene, [called])}")
        case events.Won(win):
            return Deed(win.seat, f"**{say('verb.tsumo' if win.source is None else 'verb.ron')}**")
        case events.Pulled(seat, tile):
            return Deed(seat, f"**{say('panel.pulled')}** {short_tiles(scene, [tile])}")
        case events.Revealed(seat, tile):
            return Deed(seat, f"**{say('verb.reveal')}** {short_tiles(scene, [tile])}")
        case events.Locked(seat):
            return Deed(seat, f"**{say('verb.lock')}**")
    return None


def standing_line(scene: Scene) -> str:
    """Who is in riichi, the dora, and how much of the wall is left."""
    say = scene.say
    view = scene.view
    declared = [seat for seat, player in enumerate(view.players) if player.riichi and not player.out]
    if view.declaring and view.turn not in declared:
        declared.append(view.turn)
    dora = [tile_of(kind) for kind in dict.fromkeys(dora_kinds(view.rules, view.indicators))]
    mark = "" if scene.preferences.text_only else f"{DORA_MARK} "
    left = say("panel.tiles_left", count=view.live)

    def riichi(name_room: float) -> str:
        names = say("describe.comma").join(seat_name(scene, seat, name_room) for seat in declared)
        return names and say("panel.in_riichi", seats=names)

    def versions() -> Iterator[tuple[str, ...]]:
        faces = say("panel.dora", tiles=short_tiles(scene, dora)) if dora else ""
        yield riichi(NAME_ROOMS[0]), faces and mark + faces, left
        for room in NAME_ROOMS:
            yield riichi(room), faces, left
        yield riichi(NAME_ROOMS[-1]), say("panel.dora", tiles=spelled_tiles(sorted(dora))) if dora else "", left
        yield riichi(NAME_ROOMS[-1]), left  # the buttons still mark the dora

    return first_that_fits((" · ".join(filter(None, facts)) for facts in versions()), line_room(scene))


def reactions_line(scene: Scene) -> str:
    def told(reaction: str) -> str:
        if scene.preferences.text_only:
            return scene.say(f"reaction.{reaction}")
        return REACTION_EMOJI[reaction]

    reacting = [(seat, told(plate.reaction)) for seat, plate in enumerate(scene.plates) if plate.reaction]
    versions = (" · ".join(f"{seat_name(scene, seat, room)} {what}" for seat, what in reacting) for room in NAME_ROOMS)
    return first_that_fits(versions, line_room(scene))
