"""The buttons that make moves: three rows of tiles that never change places, and a row of everything else."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property, lru_cache, partial

from discord import ButtonStyle, PartialEmoji

from bot.chat.button_id import ButtonId
from bot.chat.message import Button
from bot.play.buttons import Arrange, Blank, ChooseVerb, IdleTile, MoveTap, NextHand, Pick, Play, Tap
from bot.play.describe import tile_label, tile_name, tiles_text
from bot.play.panel.screens.fitting import fits_a_row
from bot.play.panel.screens.scene import Scene
from bot.tables.switches import open_to
from engine.play.fees import price
from engine.play.moves import CALLS, DISCARDS, PASS, RIICHIS, Move, Verb
from engine.play.waits import in_void_suit
from engine.players import suggest
from engine.scoring.dora import dora_kinds
from engine.tiles import SUITS, Tile, is_red, kind_of, spell
from render.captions import Say

ROW = 5
SLOTS = 15
EXCHANGED = 3
USUAL_STICK = 1000
TILE_ROWS = SLOTS // ROW
ROOMY = 2  # calls that fit beside Pass on a phone, and choices that fit in a row with their names
_DARK = (Verb.DARK, Verb.DARK_RIICHI)
_DISCARD_VERBS = {(verb in RIICHIS, verb in _DARK): verb for verb in DISCARDS}
_STYLES = {Verb.RON: ButtonStyle.danger, Verb.TSUMO: ButtonStyle.danger, Verb.PASS: ButtonStyle.secondary}


class Brevity(IntEnum):
    NAMED = 0  # "Chi 3m red-5m"
    SPELLED = 1  # "Chi 30m"
    TILES_ALONE = 2  # "30m"


def with_ticks(buttons: Sequence[Button], say: Say) -> list[Button]:
    """At their widest, so that turning Riichi on moves nothing to another row."""
    return [
        replace(button, label=say("panel.switch_on", label=button.label)) if _can_gain_a_tick(button) else button
        for button in buttons
    ]


def _can_gain_a_tick(button: Button) -> bool:
    tap = getattr(button.id, "tap", None)
    return isinstance(tap, ChooseVerb) and bool(tap.switch) and button.style is not ButtonStyle.success


def toggled(verb: str, after: str, switch: str) -> str:
    """The kind of discard once Riichi or Face down has been set as in `after`; the other stays as `verb` has it."""
    riichi = (after if switch == Verb.RIICHI else verb) in RIICHIS
    dark = (after if switch == Verb.DARK else verb) in _DARK
    return _DISCARD_VERBS[riichi, dark]


def _idle_button(
    id_of: Callable[[Tap], ButtonId],
    place: int,
    label: str,
    style: ButtonStyle,
    emoji: PartialEmoji | str | None,
) -> Button:
    return Button(id_of(IdleTile(place)), label, style, False, emoji)


# It cannot be pressed, so its id need name no table. Most of a panel's buttons are such, most of the time.
_shared_idle_button = lru_cache(1 << 11)(partial(_idle_button, partial(MoveTap, 0, 0, 0)))
IDLE_HANDS_KEPT = 4096
_idle_hands: dict[object, tuple[object, list[Button]]] = {}  # with the emoji that they were made of


class MoveButtons:
    def __init__(self, scene: Scene, id_of: Callable[[Tap], ButtonId] | None = None) -> None:
        """`id_of` is for a panel that belongs to no table."""
        self.scene = scene
        self._id = id_of or partial(MoveTap, scene.setup.id, scene.seat, scene.number)
        self._idle = partial(_idle_button, id_of) if id_of else _shared_idle_button
        self.say = scene.say
        self.moves = open_to(scene.person, scene.moves)
        self.verbs = {move.verb for move in self.moves}
        self.verb = Verb(scene.draft.verb) if scene.draft.verb in self.verbs else Verb.DISCARD
        calls = [move for move in self.moves if move.verb in CALLS]
        if len(calls) > ROOMY * TILE_ROWS:
            self.crowd = [move for move in calls if move.verb is Verb.CHI]
        elif len(calls) + (Verb.RON in self.verbs) > ROOMY:
            self.crowd = calls
        else:
            self.crowd = []
        # A choice among many calls or kans takes the tiles' rows, which it has no use for.
        self.hides_tiles = bool(self.crowd) or self.verb not in DISCARDS

    @cached_property
    def _discards(self) -> dict[Tile, Move]:
        return {move.tiles[0]: move for move in self.moves if move.verb is self.verb}

    @cached_property
    def _dora(self) -> frozenset[int]:
        view = self.scene.view
        return frozenset(dora_kinds(view.rules, view.indicators))

    @cached_property
    def usable(self) -> set[Tile] | None:
        """The tiles that a tap would do something with; None when it is not about tiles."""
        if Verb.EXCHANGE in self.verbs:
            picked = Counter(self.scene.picked)
            fitting = (Counter(move.tiles) for move in self.moves)
            return {tile for tiles in fitting if tiles >= picked for tile in tiles - picked}
        if self.verb in self.verbs:
            return {tile for move in self.moves if move.verb is self.verb for tile in move.tiles}
        return None

    def tile_rows(self, extra: Button | None = None) -> list[list[Button]]:
        """`extra` takes the last place that no tile needs."""
        scene = self.scene
        if self.verb not in DISCARDS:
            return self._choice_rows([move for move in self.moves if move.verb is self.verb])
        if self.crowd:
            return self._choice_rows(self.crowd)
        slots = dict(enumerate(self._tile_buttons()))
        if scene.view.me.drawn is not None:
            slots[SLOTS - 1] = slots.pop(len(scene.standing))
        if extra:
            slots[SLOTS - 1 if SLOTS - 2 in slots else SLOTS - 2] = extra
        buttons = [slots.get(slot) or self._blank(slot) for slot in range(SLOTS)]
        return [buttons[first : first + ROW] for first in range(0, SLOTS, ROW)]

    def _tile_buttons(self) -> list[Button]:
        """Between a player's turns, they stay as they are while the others move."""
        scene = self.scene
        if self.moves or scene.draft.page or scene.draft.picked or self._idle is not _shared_idle_button:
            return [self._tile(place, tile) for place, tile in enumerate(scene.tiles)]
        key = (tuple(scene.tiles), self._dora, scene.say, scene.preferences.text_only)
        emoji, buttons = _idle_hands.get(key, (None, []))
        if emoji is not scene.emoji:
            if len(_idle_hands) >= IDLE_HANDS_KEPT:
                _idle_hands.clear()
            buttons = [self._tile(place, tile) for place, tile in enumerate(scene.tiles)]
            _idle_hands[key] = scene.emoji, buttons
        return buttons

    def _choice_rows(self, moves: list[Move]) -> list[list[Button]]:
        """As many rows as the tiles take, so that Pass stays where it is."""
        width = max(ROOMY, math.ceil(len(moves) / TILE_ROWS))
        rows = [moves[row * width : (row + 1) * width] for row in range(TILE_ROWS)]
        for brevity in Brevity:
            choices = [[self._play(move, brevity) for move in row] for row in rows]
            if self.scene.preferences.text_only or all(map(fits_a_row, choices)):
                break
        return [row or [self._blank(number)] for number, row in enumerate(choices)]

    def actions(self) -> list[Button]:
        """As short as they must be to fit one row. If even the shortest do not, they need a second."""
        if Verb.EXCHANGE in self.verbs:
            return self._exchange()
        if Verb.VOID in self.verbs:
            return list(self._voids())
        if self.verb not in DISCARDS:
            return [Button(self._id(ChooseVerb()), self.say("panel.back"))]
        others = [move for move in self.moves if move.verb not in DISCARDS and move not in self.crowd]
        others.sort(key=lambda move: (move != PASS, move.verb not in (Verb.RON, Verb.TSUMO)))
        toggles = list(self._toggles())
        for brevity in Brevity.NAMED, Brevity.SPELLED:
            buttons = [*toggles, *(self._play(move, brevity) for move in others)]
            if fits_a_row(with_ticks(buttons, self.say)):
                return buttons
        by_verb = {move.verb: [other for other in others if other.verb is move.verb] for move in others}
        grouped = [self._play(moves[0]) if len(moves) == 1 else self._choose(verb) for verb, moves in by_verb.items()]
        return [*toggles, *grouped]

    def next_hand(self) -> Button:
        label = self.say("panel.waiting_for_others" if self.scene.answered else "panel.next_hand")
        return Button(self._id(NextHand()), label, ButtonStyle.success, enabled=not self.scene.answered)

    def _play_id(self, move: Move, place: int = 0) -> ButtonId:
        twice = move.verb in DISCARDS and self.scene.preferences.tap_twice
        return self._id(Play(self.scene.moves.index(move), place, twice))

    def _blank(self, slot: int) -> Button:
        """As wide as a tile's button, so that the drawn tile's stays where it is."""
        if self.scene.emoji:
            return Button(self._id(Blank(slot)), enabled=False, emoji="▪️")
        return Button(self._id(Blank(slot)), "·", enabled=False)

    def _tile(self, place: int, tile: Tile) -> Button:
        scene = self.scene
        move = self._discards.get(tile)
        picked = scene.draft.picked
        marked = self.verb is not Verb.DISCARD and move is not None
        if scene.draft.page == "arrange":
            custom_id: ButtonId | None = Arrange(scene.setup.id, place, lifted=picked[0] if picked else None)
            enabled = place < len(scene.standing)
        elif Verb.EXCHANGE in self.verbs:
            after = [other for other in picked if other != place] if place in picked else [*picked, place]
            custom_id = self._id(Pick(tuple(after), place))
            enabled = place in picked or tile in (self.usable or ())
        else:
            enabled = move is not None
            custom_id = self._play_id(move, place) if move else None
            marked |= enabled and in_void_suit(scene.view.me, tile)
        emoji = scene.emoji.get(tile)
        name = tile_name if scene.preferences.text_only else tile_label
        label = "" if emoji else name(tile, self.say)
        style = ButtonStyle.primary if marked else ButtonStyle.secondary
        if is_red(tile) or kind_of(tile) in self._dora:
            style = ButtonStyle.danger
            if scene.preferences.text_only:
                label = self.say("panel.dora_tile", label=label)
        if place in picked:
            style = ButtonStyle.success
            if scene.preferences.text_only:  # elsewhere the colour says it, and the button keeps its width
                label = self.say("panel.switch_on", label=label)
        if not custom_id:
            return self._idle(place, label, style, emoji)
        return Button(custom_id, label, style, enabled, emoji)

    def _priced(self, label: str, move: Move) -> str:
        view = self.scene.view
        cost = price(view, self.scene.seat, move)
        if move.verb in RIICHIS and view.rules.riichi_cost != USUAL_STICK:
            cost += view.rules.riichi_cost
        return self.say("panel.priced", label=label, price=cost) if cost else label

    def _play(self, move: Move, brevity: Brevity = Brevity.NAMED) -> Button:
        """It names only the tiles that the prompt leaves in doubt."""
        tiles = move.tiles[:1] if move.verb is Verb.CLOSED_KAN else move.tiles
        is_only_pon = move.verb is Verb.PON and sum(other.verb is Verb.PON for other in self.moves) == 1
        if is_only_pon or move.verb is Verb.KAN:
            tiles = ()
        verb = "" if tiles and brevity is Brevity.TILES_ALONE else self.say(f"verb.{move.verb}")
        is_named = brevity is Brevity.NAMED or len(tiles) < 2
        label = f"{verb} {tiles_text(tiles, self.say) if is_named else spell(tiles)}".strip()
        return Button(self._play_id(move), self._priced(label, move), _STYLES.get(move.verb, ButtonStyle.primary))

    def _choose(self, verb: Verb) -> Button:
        return Button(self._id(ChooseVerb(verb)), f"{self.say(f'verb.{verb}')}…", ButtonStyle.primary)

    def _toggles(self) -> Iterator[Button]:
        """Riichi and face down each change what a tap on a tile does, and can be on together."""
        riichi = self.verb in RIICHIS
        dark = self.verb in _DARK
        for verb, on, after in (Verb.RIICHI, riichi, (not riichi, dark)), (Verb.DARK, dark, (riichi, not dark)):
            if verb in self.verbs:
                label = self._priced(self.say(f"verb.{verb}"), Move(verb))
                yield Button(
                    self._id(ChooseVerb(_DISCARD_VERBS[after], switch=verb)),
                    self.say("panel.switch_on", label=label) if on else label,
                    ButtonStyle.success if on else ButtonStyle.primary,
                    enabled=_DISCARD_VERBS[after] in self.verbs,
                )

    def _exchange(self) -> list[Button]:
        move = Move(Verb.EXCHANGE, tuple(sorted(self.scene.picked)))
        picked = self.scene.draft.picked
        ready = move in self.moves
        label = self.say("panel.pass_tiles", picked=len(picked), needed=EXCHANGED)
        return [
            Button(self._play_id(move) if ready else self._id(Blank()), label, ButtonStyle.success, ready),
            Button(self._id(Pick(picked[:-1])), self.say("panel.undo"), enabled=bool(picked)),
        ]

    def _voids(self) -> Iterator[Button]:
        best = suggest(self.scene.view, self.moves)
        for move in self.moves:
            label = self.say(f"suit.{SUITS[move.suit or 0]}").capitalize()
            if move == best:
                yield Button(self._play_id(move), self.say("panel.suggested", label=label), ButtonStyle.success)
            else:
                yield Button(self._play_id(move), label)
