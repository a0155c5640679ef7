"""Moves in words."""

from bot.play.describe.tiles import tiles_text
from bot.play.describe.voice import Voice, sentences
from engine.play.events import Drew
from engine.play.moves import PASS, Move
from engine.play.table import View
from engine.records.record import Step
from render.captions import Captions, Say
from render.wording import suit_name


def move_text(move: Move, say: Say) -> str:
    """As an order: "Discard 5p"."""
    return say(f"move.{move.verb}", tiles=tiles_text(move.tiles, say), suit=suit_name(move.suit or 0, say))


def step_text(step: Step, view: View, captions: Captions) -> str:
    """What each seat answered, and the draw that followed. Passes are told only when nobody did more."""
    voice = Voice(view, captions)
    say = captions.say
    answers = {seat: move for seat, move in step.answers.items() if move != PASS} or step.answers
    moves = [say("describe.seat_line", who=voice.who(seat), facts=move_text(answers[seat], say)) for seat in answers]
    draws = (
        say("replay.drew", who=voice.who(event.seat), tile=voice.tiles([event.tile]))
        for event in step.events
        if isinstance(event, Drew)
    )
    return sentences(*(moves or [say("replay.dealt")]), *draws)
