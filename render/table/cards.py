"""Dreamland's cards: the three of a game, and a player's gallery."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from render.captions import Say, han_forms
from render.drawing.canvas import Box, Canvas, Sprite, sprite_of
from render.drawing.felt import felt
from render.drawing.palette import (
    AMBER,
    CRIMSON,
    GOLD,
    INDIGO,
    INK,
    IVORY,
    MIST,
    NIGHT,
    SLATE,
    VIOLET,
    WHITE,
    Colour,
    mix,
)
from render.drawing.pen import Pen, around
from render.drawing.quality import WIDTH
from render.drawing.text import lettering, line_height, wrapped

_EMBLEMS = {
    "discipline": "⚖",
    "long-night": "🌙",
    "forfeit": "💰",
    "speculation": "🔮",
    "freebie": "🎁",
    "underworld": "💀",
    "triple-speed": "⚡",
    "glitter": "💎",
    "super-tanyao": "🍀",
    "showdown": "⚔",
    "exaggeration": "📣",
    "overprepared": "🛡",
    "hourglass": "⏳",
    "secret-deal": "🤝",
    "price-of-love": "💘",
}
_GROUP_COLOURS = (CRIMSON, VIOLET, SLATE)  # dealer, chance, fate


@lru_cache(maxsize=48)
def _emblem(card: str | None, size: int, ground: Colour) -> Sprite:
    """A card's sign in a ring of rays; with no card, the star on every back."""
    pen = Pen(100, 100, scale=size / 50)
    pen.star(50, 50, 50, AMBER if card else VIOLET, points=16, waist=0.8)
    pen.dot(50, 50, 40, GOLD if card else VIOLET)
    pen.dot(50, 50, 38, NIGHT)
    if card in _EMBLEMS:
        sign = lettering(_EMBLEMS[card], round(size * 0.92))
        sign = sign.crop(sign.getbbox())
        pen.image.paste(GOLD, (size - sign.width // 2, size - sign.height // 2), sign)
    else:
        pen.star(50, 50, 28, VIOLET)
        for point in around(50, 50, 24, 4, 0.5):
            pen.dot(*point, 3, VIOLET)
    return sprite_of(pen.reduced(size, size), ground)


def draw_cards(cards: Sequence[str], say: Say) -> Canvas:
    width = WIDTH // len(cards) - 16
    effects = [wrapped(say(f"card.{card}.effect"), 32, width - 52) for card in cards]
    height = 372 + max(map(len, effects)) * 42
    canvas = Canvas(felt(height + 40), forms=han_forms(say))
    for place, (card, lines) in enumerate(zip(cards, effects, strict=True)):
        colour = _GROUP_COLOURS[place % len(_GROUP_COLOURS)]
        inside = canvas.panel(Box(12 + place * (width + 12), 20, width, height), colour, GOLD, 22).inset(14, 14)
        canvas.place(_emblem(card, 220, colour), inside.row(10, 220), "centre", card)
        canvas.text(say(f"card.{card}.name"), inside.row(244, 60), 44, WHITE, "centre")
        scroll = canvas.panel(inside.row(316, inside.height - 316), IVORY).inset(12, 14)
        for number, line in enumerate(lines):
            canvas.text(line, scroll.row(number * 42, 42), 32, INK, "centre")
    return canvas


def cards_picture(cards: Sequence[str], say: Say) -> bytes:
    return draw_cards(cards, say).png()


def draw_gallery(groups: Mapping[str, Sequence[str]], seen: Collection[str], say: Say) -> Canvas:
    canvas = Canvas(felt(len(groups) * 340 + 16), forms=han_forms(say))
    for row, (group, cards) in enumerate(groups.items()):
        band = Box(14, 12 + row * 340, WIDTH - 28, 330)
        count = canvas.text(f"{sum(card in seen for card in cards)} / {len(cards)}", band.row(0, 52), 36, MIST, "right")
        canvas.text(say(f"card_group.{group}"), band.row(0, 52).before(count), 40, GOLD)
        pitch = (band.width + 8) // len(cards)
        for place, card in enumerate(cards):
            box = band.row(58, 270).column(place * pitch, pitch - 8)
            if card not in seen:
                canvas.panel(box, INDIGO, mix(INDIGO, VIOLET, 0.75), 18)
                canvas.place(_emblem(None, 140, INDIGO), box, "centre")
                continue
            colour = _GROUP_COLOURS[row % len(_GROUP_COLOURS)]
            inside = canvas.panel(box, colour, GOLD, 18).inset(8, 14)
            canvas.place(_emblem(card, 150, colour), inside.row(0, 150), "centre", card)
            lines = wrapped(say(f"card.{card}.name"), 32, inside.width)
            step = line_height(32)
            for number, line in enumerate(lines):
                room = inside.row(200 - len(lines) * step // 2 + number * step, step)
                canvas.text(line, room, 32, WHITE, "centre")
    return canvas


def gallery_picture(groups: Mapping[str, Sequence[str]], seen: Collection[str], say: Say) -> bytes:
    return draw_gallery(groups, seen, say).png()
