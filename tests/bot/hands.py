"""Hands for stacked walls."""

# Far from ready, and unable to call the terminals that the tests draw and discard.
IDLE = ["147m258p369s1234z", "147m268p369s1234z", "158m369p147s2567z"]
PINFU = "23467m23455p234s"  # waits on 5m and 8m
THIRTEEN_ORPHANS = "19m19p19s1234567z"


def with_pinfu_in_south():
    return [IDLE[0], PINFU, *IDLE[1:]]
