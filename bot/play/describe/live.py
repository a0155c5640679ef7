"""Lines under the live table, for someone who has just arrived. They take a spectator's view, or a seat's own."""

from bot.play.describe.position import action_text
from bot.play.describe.voice import Brevity, Voice, plain_name
from engine.play import events
from engine.play.table import View
from engine.watching.needs import is_last_hand, lead_of, need_of
from render import wording
from render.captions import Captions, Say
from render.watching.wording import need_text
from render.wording import points

MOST_EVENTS = 3
LONGEST_NAME = 10
# By exact type, since this runs with every picture of the table.
_NOTABLE = {events.Melded, events.Pulled, events.Won, events.Challenged, events.Locked, events.Revealed}


def recent_lines(view: View, captions: Captions, before: events.HandEnded | None) -> list[str]:
    """The latest notable events, oldest first. While there is room, they begin with how the hand before ended."""
    voice = Voice(view, captions, Brevity.LABELS)
    notable = [
        event
        for event in view.log
        if type(event) in _NOTABLE or (type(event) is events.Discarded and (event.riichi or event.face_down))
    ]
    lines = [action_text(voice, event) for event in notable[-MOST_EVENTS:]]
    if before and len(lines) < MOST_EVENTS:
        lines.insert(0, _hand_before(before, captions))
    return lines


def _hand_before(ended: events.HandEnded, captions: Captions) -> str:
    say = captions.say
    wins = []
    for win in ended.wins:
        assert win.score, "a win is shown whole once the hand has ended"
        worth = wording.limit_name(win.score, say) or wording.han_and_fu(win.score, say)
        wins.append(say("live.won", name=plain_name(captions.plates[win.seat], LONGEST_NAME), worth=worth))
    return say("live.before", outcome=say("describe.comma").join(wins) or say(f"ending.{ended.ending}"))


def needs_lines(view: View, captions: Captions) -> list[str]:
    """In the last hand, what each seat needs to move up a place."""
    if view.result or not is_last_hand(view):
        return []
    say = captions.say
    lines = []
    for place, seat in enumerate(view.ranking()):
        if need := need_of(view, seat):
            name = plain_name(captions.plates[seat], LONGEST_NAME)
            lines.append(say("need.of_seat", name=name, place=say(f"picture.place.{place}"), need=need_text(need, say)))
    return lines


def own_need_line(view: View, say: Say) -> str:
    """For the viewer's panel in the last hand."""
    place = view.ranking().index(view.seat)
    if place == 0:
        return say("need.you_lead", points=points(lead_of(view)))
    if need := need_of(view, view.seat):
        return f"{say('need.for_place', place=say(f'picture.place.{place}'))} {need_text(need, say)}"
    return ""
