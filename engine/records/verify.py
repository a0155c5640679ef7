"""Checking a record: each wall against its commitment and the set of tiles, and each move against the referee."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from engine.errors import InputError
from engine.play.events import Dealt, Event
from engine.play.game import Game
from engine.play.wall import HAND_SIZE, INDICATORS, Wall, directions, live_tiles
from engine.records.codec import Json, encode
from engine.records.record import Record, Step, at, checksum, read_header, read_lines, read_step, step_fields
from engine.rules import Rules
from engine.tiles import spell
from engine.variants.corrections import before_corrections

_QUOTED = 80  # characters of a value, in a refusal


class Verified(NamedTuple):
    record: Record
    checksum: str
    earlier_ruling: str = ""  # the first place that follows a ruling which has since been corrected


def verify(text: str) -> Verified:
    """Raises an InputError that names the first place that is wrong."""
    lines = read_lines(text)
    if not (line := next(lines, None)):
        raise InputError("is empty")
    with at(f"line {line.number}"):
        record = read_header(line.fields)
    game = Game(record.rules)
    checked = [line.fields]
    steps = []
    move = 0
    earlier_ruling = ""
    for line in lines:
        if game.over:
            break
        move = 0 if game.needs_deal else move + 1
        where = (
            f"hand {game.state.hands_dealt}, move {move}" if move else f"hand {game.state.hands_dealt + 1}, the deal"
        )
        with at(f"line {line.number} ({where})"):
            if "checksum" in line.fields:
                raise InputError("the record ends before the game does")
            try:
                steps.append(_replay(game, line.fields))
            except InputError as fault:
                if earlier_ruling:
                    raise
                game = _replay_as_ruled_then(record.rules, steps, line.fields, fault)
                earlier_ruling = where
        checked.append(line.fields)
    else:
        missing = "its checksum" if game.over else "the end of the game"
        raise InputError(f"line {line.number}: the record is cut off here, before {missing}")
    if line.fields.keys() != {"checksum"}:
        raise InputError(f"line {line.number}: the game is over, and only the checksum may follow")
    with at(f"line {line.number}"):
        digest = _digest(checked, line.fields["checksum"])
    if extra := next(lines, None):
        raise InputError(f"line {extra.number}: nothing may follow the checksum")
    return Verified(replace(record, steps=steps), digest, earlier_ruling)


def _replay_as_ruled_then(rules: Rules, steps: list[Step], fields: Mapping[str, Json], fault: InputError) -> Game:
    """Adds a step that today's rules refuse, and returns the game to go on with. Else the fault stands."""
    if not (earlier := before_corrections(rules)):
        raise fault
    game = Game(earlier, (event for step in steps for event in step.events))
    try:
        steps.append(_replay(game, fields))
    except InputError:
        raise fault from None
    return game


def _digest(checked: list[dict[str, Json]], claimed: Json) -> str:
    if claimed != (digest := checksum(checked)):
        raise InputError("the checksum does not match: the header, a move or the checksum itself has been changed")
    return digest


def _replay(game: Game, fields: Mapping[str, Json]) -> Step:
    step = read_step(game.number, fields, game.rules)
    ruled = game.deal(_opened_wall(step, fields, game.rules)) if game.needs_deal else game.play(step.answers)
    for number, (recorded, due) in enumerate(zip_longest(step.events, ruled), 1):
        if recorded != due:
            raise InputError(f"event {number}: {_difference(recorded, due)}")
    if (keys := step_fields(step).keys()) != fields.keys():
        raise InputError(f"this line must hold only {', '.join(keys)}")
    return step


def _opened_wall(step: Step, fields: Mapping[str, Json], rules: Rules) -> Wall:
    dealt = step.events[0] if step.events else None
    if not isinstance(dealt, Dealt) or not dealt.wall:
        raise InputError("a hand must begin with its wall")
    wall = dealt.wall
    if not re.fullmatch("[0-9a-f]{32}", wall.salt):
        raise InputError("the wall's salt must be 32 hexadecimal digits")
    if wall.commitment != fields.get("commitment"):
        raise InputError(f"the wall does not match its commitment: its SHA-256 is {wall.commitment}")
    if wall.text != fields.get("sealed"):
        raise InputError("'sealed' is not the text of this wall")
    _check_wall(wall, rules)
    return wall


def _check_wall(wall: Wall, rules: Rules) -> None:
    held = Counter(chain(*wall.hands, wall.draws, wall.replacements, wall.indicators, wall.ura))
    if held != (stock := Counter(rules.tiles)):
        faults = {"too many": held - stock, "too few": stock - held}
        told = "; ".join(f"{fault} {spell(sorted(tiles))}" for fault, tiles in faults.items() if tiles)
        raise InputError(f"the wall is not a true set of tiles: {told}")
    live = live_tiles(rules)
    shelf = min(INDICATORS, rules.dead_wall)
    sizes = [*map(len, (*wall.hands, wall.draws, wall.indicators, wall.ura)), wall.live]
    in_order = all(list(hand) == sorted(hand) for hand in wall.hands)
    if sizes != [*[HAND_SIZE] * rules.seats, live, shelf, shelf, live] or not in_order:
        raise InputError(f"the wall is not laid out as {rules.name} lays it out")
    if len(wall.dice) != 2 or not all(1 <= die <= 6 for die in wall.dice) or wall.direction not in directions(rules):
        raise InputError("the wall's dice or direction cannot occur")


def _difference(recorded: Event | None, due: Event | None) -> str:
    if recorded is None or due is None or type(recorded) is not type(due):
        ours, theirs = (type(event).__name__ if event else "nothing" for event in (due, recorded))
        return f"the record has {theirs}, but the rules give {ours}"
    return _first_difference(type(due).__name__, encode(recorded), encode(due))


def _first_difference(path: str, recorded: Json, due: Json) -> str:
    if isinstance(recorded, list) and isinstance(due, list) and len(recorded) == len(due):
        recorded = dict(enumerate(recorded))
        due = dict(enumerate(due))
    if isinstance(recorded, dict) and isinstance(due, dict):
        for key in due:
            if recorded[key] != due[key]:
                return _first_difference(f"{path}.{key}", recorded[key], due[key])
    return f"the record has {path} = {recorded!r:.{_QUOTED}}, but the rules give {due!r:.{_QUOTED}}"
