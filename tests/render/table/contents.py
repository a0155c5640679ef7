"""What a drawing holds."""

from collections import Counter

from engine.tiles import HIDDEN


def faces(canvas):
    return Counter(label for label, _ in canvas.marks if isinstance(label, int) and label != HIDDEN)


def texts(canvas):
    return [label for label, _ in canvas.marks if isinstance(label, str)]
