"""While a hand is in play a panel keeps one shape, in every mode, language and display, and nothing on it wraps."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import cycle, product

import discord
import pytest

from bot.base.catalogue import languages
from bot.base.store.choices import Preferences
from bot.chat.emoji import emoji_name
from bot.chat.message import Menu, Picture, length_of
from bot.chat.payload import payload_of
from bot.play.displays import DISPLAYS, switches_for
from bot.play.panel.screens.fitting import LINE, SMALL_LINE, fits_a_row, width_of, wrapped
from bot.play.panel.screens.moves import MoveButtons
from bot.play.panel.screens.panel import panel_with
from bot.play.panel.screens.saving import SavingShown
from bot.play.panel.screens.scene import Draft, scene_of
from bot.sandbox.protocol import walk
from bot.tables.deadlines import people_deciding
from bot.tables.snapshot import Snapshot, Views
from bot.tables.state import Pause, Person, Stage, TableState
from bot.tables.store.games import Setup
from engine.coach import advise
from engine.play.game import Game
from engine.play.moves import CALLS, DISCARDS, PASS, Move, Verb
from engine.play.waits import outlook
from engine.play.wall import shuffled_wall
from engine.players import choose
from engine.variants import VARIANTS
from engine.variants.mix import compose, with_cards_drawn
from tests.bot.rigging import StackedChance

NAMES = ["W" * 32, "麻雀が大好きな川のかわうそさん", "**_a_** @everyone", "Al"]
PICTURE = Picture("hand.png", b"png", "alt")
READERS = list(product(DISPLAYS, languages()))
MODES = [variant.name for variant in VARIANTS]


# The dealer draws and discards 5p.
RARE_DEALS = [
    ("marujan", ["", "33440556677p11z", "1112345678999s", "19m19p1234567z"]),
    ("clairvoyance", ["", "33*44*555*66*77*p11z", "1112345678999s"]),
    ("darkness", ["1112345678999s", "2223334445556m", "33440556677p11z"]),
    ("majsoul3", ["1111222233334s", "19m19p9s1234567z"]),
]


def snapshots(mode, hands, chance, *, hints):
    """After each step of a hand between computer players, who now and then take a move that they would not."""
    rules = with_cards_drawn(compose(mode), chance)
    game = Game(rules)
    setup = replace(Setup(1, 1, rules, "relaxed", "en", 0), hints=hints)
    people = [Person(seat + 1, NAMES[seat], "", bank=300) for seat in range(rules.seats)]
    views = Views(rules)
    if hands:
        chance.stack(hands, "5p", rules=mode)
    game.deal(shuffled_wall(rules, chance))
    while game.questions:
        reacting = [
            replace(each, reaction="wow", reaction_left=1) if chance.random() < 0.3 else each for each in people
        ]
        state = TableState(tuple(reacting), Stage.PLAYING, slammed=0 if chance.random() < 0.1 else None)
        deciding = people_deciding(state, game)
        due = dict.fromkeys(deciding, 2e9)
        yield Snapshot(setup, state, tuple(game.events), game.questions, deciding, due, frozenset(), views)
        game.play({seat: answer(game, seat, moves, chance) for seat, moves in game.questions.items()})


def answer(game, seat, moves, chance):
    """Most wins are let go, so that the rivers grow long."""
    drawn = Move(Verb.DISCARD, (game.state.players[seat].drawn,))
    if drawn in moves and not any(player.river for player in game.state.players):
        return drawn
    others = [move for move in moves if move.verb not in (Verb.RON, Verb.TSUMO)]
    if len(others) < len(moves) and chance.random() < 0.8:
        return PASS if PASS in others else chance.choice(others)
    if chance.random() < 0.1:
        return chance.choice(moves)
    return choose("normal", game.view(seat), moves, chance)


@cache
def emoji_for(tiles):
    return {tile: discord.PartialEmoji(name=emoji_name(tile), id=10**18 + tile) for tile in tiles}


def variations(scene, chance):
    """All that a player can begin on a panel, and what can befall it."""
    say = scene.say
    verbs = Counter(move.verb for move in scene.moves)
    choices = [verb for verb, count in verbs.items() if verb in DISCARDS or count > 1]
    drafts = [Draft(verb=verb) for verb in choices if verb not in (Verb.DISCARD, Verb.EXCHANGE, Verb.VOID, Verb.CHI)]
    if scene.moves and scene.setup.hints and chance.random() < 0.25:
        advice = tuple(advise(scene.view, scene.moves))
        drafts += [Draft(advice=advice), Draft(advice=advice, numbers=True)]
    yield scene
    yield from (replace(scene, draft=draft) for draft in drafts)
    yield from chance.sample(
        [
            replace(scene, draft=Draft(page=chance.choice(["more", "leave", "arrange"]))),
            replace(scene, draft=Draft(note=say(f"refused.{chance.choice(['storage', 'stale', 'not_that_tile'])}"))),
            replace(scene, draft=Draft(picked=(0,))),
            replace(scene, person=replace(scene.person, auto_win=True, no_calls=True, auto_discard=True)),
            replace(scene, person=replace(scene.person, away=True)),
            replace(scene, pause=chance.choice(list(Pause))),
            replace(scene, pause=Pause.ADJOURNED, saving=SavingShown(lapses_at=2_000_000_000)),
            replace(scene, saving=SavingShown(can_adjourn=True, votes=3, voters=4)),
            replace(scene, saving=SavingShown(saves_alone=True), draft=Draft(page="more")),
            replace(scene, asleep=True),
            replace(scene, stopped=True),
            replace(scene, first_game=True),
        ],
        1,
    )


def shape_of(screen):
    """Each part's kind, and the size of each line of text."""
    shape = []
    for part in screen.parts:
        if isinstance(part, str):
            shape.append(tuple(line.startswith("-# ") for line in part.split("\n")))
        else:
            shape.append("picture" if isinstance(part, Picture) else "row")
    return tuple(shape)


def too_wide(screen):
    for part in screen.parts:
        if isinstance(part, str):
            for line in part.split("\n"):
                text = line.removeprefix("-# ")
                if width_of(text) > (LINE if text == line else SMALL_LINE) + 0.01 or text.count("**") % 2:
                    yield line
        elif isinstance(part, list) and not fits_a_row(part):
            yield [button.label for button in part]


def check_limits(screen):
    parts = list(walk(payload_of(screen).body["components"]))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40 and len(set(ids)) == len(ids)
    assert sum(length_of(part.get("content", "")) for part in parts) <= 4000
    assert all(isinstance(part, str | Picture | Menu) or len(part) <= 5 for part in screen.parts)


def check_words(scene, screen):
    """It asks for a tile only when one can be tapped."""
    if scene.say.language == "en" and "ap a tile" in str(screen.parts):
        buttons = [button for part in screen.parts if isinstance(part, list) for button in part]
        assert any(button.enabled and (":play:" in str(button.id) or "arrange" in str(button.id)) for button in buttons)


def play(mode, hands, seed, met):
    """Every unusual question is looked at, and a part of the rest."""
    chance = StackedChance(seed)
    readers = cycle(chance.sample(READERS, len(READERS)))
    shapes = {display: set() for display in DISPLAYS}
    for snapshot in snapshots(mode, hands, chance, hints=seed % 3 == 0):
        for seat in {*snapshot.deciding, chance.randrange(snapshot.setup.rules.seats)}:
            verbs = {move.verb for move in snapshot.deciding.get(seat, ())}
            if verbs <= {Verb.DISCARD, Verb.DARK} and chance.random() > 0.25:
                continue
            display, language = next(readers)
            chosen = Preferences(language, auto_sort=chance.random() < 0.8, **switches_for(display))
            emoji = emoji_for(snapshot.setup.rules.tiles)
            plain_scene = scene_of(snapshot, seat + 1, chosen, Draft(), emoji=emoji, on_bank=chance.random() < 0.2)
            for scene in variations(plain_scene, chance):
                screen = panel_with(scene, PICTURE if scene.subject else None)
                shapes[display].add(shape_of(screen))
                check_limits(screen)
                check_words(scene, screen)
                assert display == "text_only" or list(too_wide(screen)) == []
            view = plain_scene.view
            met["calls"] = max(met["calls"], sum(move.verb in CALLS for move in MoveButtons(plain_scene).moves))
            met["discards"] = max(met["discards"], len(view.me.river))
            if len(view.me.hand) % 3 == 1:
                met["waits"] = max(met["waits"], len(outlook(view).waits))
    assert all(len(seen) <= 1 for seen in shapes.values()), (mode, seed, shapes)


def test_a_panel_keeps_its_shape():
    met = Counter()
    for seed, (mode, hands) in enumerate([*((mode, ()) for mode in MODES), *RARE_DEALS]):
        play(mode, hands, seed, met)
    assert met["calls"] >= 15 and met["waits"] >= 9 and met["discards"] >= 17, met


@pytest.mark.parametrize("language", languages())
def test_wrapping_loses_no_word_and_closes_its_bold(language):
    say = languages()[language]
    for key, message in say.messages.items():
        if key.startswith(("coach.plain.", "prompt.", "refused.paused_", "explain.")):
            lines = wrapped(message, 12)
            assert "".join(lines).replace("**", "").replace(" ", "") == message.replace("**", "").replace(" ", "")
            assert all(width_of(line) <= 12 and line.count("**") % 2 == 0 for line in lines), lines
