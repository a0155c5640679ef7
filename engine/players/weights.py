"""Fitted to self-play by `python -m tests.benchmarks.tune`, which writes this file."""

# How likely a wait is for each way of holding it, and the factors that the river and the melds put on that.
WAITS = {
    "two-sided": 1.0,
    "closed": 0.22,
    "edge": 0.22,
    "triplet": 0.5,
    "triplet-orphan": 0.9,
    "triplet-honour": 1.6,
    "single": 0.25,
    "single-orphan": 0.5,
    "single-honour": 1.2,
    "dora": 1.2,
    "early": 0.5,
    "let-go": 0.7,
    "suji": 1.0,
    "gone-by": 0.15,
    "off-suit": 0.2,
    "not-simple": 0.2,
    "run-beside-triplets": 0.6,
}

# The chance that a player not in riichi is ready: by open melds (0 to 3), then by discards made, in threes.
READY = (
    (0.0, 0.005, 0.02, 0.04, 0.06, 0.08, 0.1),
    (0.01, 0.07, 0.2, 0.33, 0.42, 0.48, 0.5),
    (0.08, 0.24, 0.42, 0.55, 0.64, 0.68, 0.7),
    (0.4, 0.58, 0.7, 0.78, 0.82, 0.85, 0.85),
)

# The chance that a ready player wins in one go-round.
WINS_A_TURN = 0.11

# How often a player discards an unseen tile, against how often one draws it: middle, two or eight, terminal, honour.
LET_GO = {"riichi": (0.24, 0.33, 0.43, 0.62), "quiet": (0.5, 0.68, 0.82, 0.88)}

# A far hand's speed by its looks: what draws that only start a set are worth, how the width bears on speed and on
# the final wait, and the speed of a typical closed and open hand.
LOOKS = {"two-sided": 0.45, "other": 0.18, "power": 0.6, "wait": 0.4, "closed": 1.0, "open": 1.0}
