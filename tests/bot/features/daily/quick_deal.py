"""A day's deal that takes two decisions."""

from bot.base.catalogue import words
from tests.bot.clubhouse import configure
from tests.bot.parlour import DRAWN_SLOT, words_of
from tests.bot.quick_hands import CHILD_READY, RULES

JUNK = ["147m258p369s1234z", "159m369p147s2567z", "169m169p369s1234z", "19m1479p1489s567z"]
COMPLETE = "123456789m234p1z"
# By the first discard: 8m deals in for 2,000, and anything else lets the next seat draw a chiihou, for 16,000.
# Two dealers then have tenhou, for 16,000 each, and the last hand is the player's own chiihou.
DEALT_IN = -2_000
HELD_BACK = -16_000


async def stack_deal(parlour):
    await configure(parlour, rules=RULES)
    stack = parlour.chance.stack
    stack([JUNK[0], CHILD_READY, *JUNK[2:]], "8m 5m", rules=RULES, dora="1z")
    stack([JUNK[1], COMPLETE], "1z", rules=RULES)
    stack([JUNK[1], "", COMPLETE], "1z", rules=RULES)
    stack([CHILD_READY, *JUNK[1:]], "4z 5m", rules=RULES, dora="1z")


async def board(parlour, person, channel=None):
    return await parlour.command(person, "mahjong daily", channel)


async def begin(parlour, person, channel=None):
    return await parlour.press(person, await board(parlour, person, channel), "deal-play")


async def play_on(parlour, person, panel, *, deals_in=True):
    """From wherever the try stands. Returns the board that its end leads to."""
    say = words(person.locale)
    wanted = [say("verb.tsumo"), say("verb.pass"), say("panel.next_hand")]
    while not panel.controls("outcome"):
        moves = panel.controls("move")
        named = [control for label in wanted for control in moves if control.label.startswith(label)]
        await parlour.press(person, panel, named[0] if named else _discard(panel, deals_in))
    return await parlour.press(person, panel, "outcome")


def _discard(panel, deals_in):
    return panel.controls("move", enabled=None)[DRAWN_SLOT if deals_in else 0]


async def play_deal(parlour, person, *, deals_in=True):
    return await play_on(parlour, person, await begin(parlour, person), deals_in=deals_in)


def seen_by(parlour, person):
    """All that the channel shows them, but for their own panel."""
    messages = (each for each in parlour.channel.messages(person) if not each.controls("page"))
    return "\n".join(map(words_of, messages))
