"""The puzzle's buttons that earlier releases left in people's channels."""

from tests.bot.button_ids import misread

RELEASED = """
puzzle OpenPuzzle day=None
puzzle:2027-03-14 OpenPuzzle day=datetime.date(2027,3,14)
solve:2027-03-14:5 Solve day=datetime.date(2027,3,14) place=5
drill:waits NextQuestion drill='waits' streak=0
drill:scoring:3 NextQuestion drill='scoring' streak=3
pick_wait:77:3::4 PickWait seed=77 streak=3 picked='' rank=4
check_waits:77:3:147 CheckWaits seed=77 streak=3 picked='147'
check_score:77:3:2 CheckScore seed=77 streak=3 place=2
"""


async def test_released_ids_keep_their_meaning(parlour):
    assert misread(parlour.bot.app.routes, RELEASED) == []
