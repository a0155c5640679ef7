"""Fitted to self-play by `python -m tests.benchmarks.tune`, which writes this file."""

# How likely a wait is for each way of holding it, and the factors that the river and the melds put on that.
WAITS = {
    "two-sided": 1.0,
    "closed": 0.268,
    "edge": 0.355,
    "triplet": 0.37,
    "triplet-orphan": 0.613,
    "triplet-honour": 1.069,
    "single": 0.252,
    "single-orphan": 0.324,
    "single-honour": 0.493,
    "dora": 1.739,
    "early": 0.369,
    "let-go": 1.161,
    "suji": 0.882,
    "gone-by": 0.054,
    "two-sided-open": 0.657,
    "several": 1.147,
    "off-suit": 0.229,
    "not-simple": 0.368,
    "run-beside-triplets": 0.511,
}

# The chance that a player not in riichi is ready: by open melds (0 to 3), then by discards made, in threes.
READY = (
    (0.0, 0.001, 0.011, 0.023, 0.045, 0.052, 0.062),
    (0.002, 0.019, 0.095, 0.193, 0.271, 0.333, 0.46),
    (0.059, 0.141, 0.278, 0.335, 0.413, 0.49, 0.641),
    (0.4, 0.426, 0.559, 0.688, 0.771, 0.816, 0.829),
)

# The chance that a ready player wins in one go-round.
WINS_A_TURN = 0.11

# How often a player discards an unseen tile, against how often one draws it: middle, two or eight, terminal, honour.
LET_GO = {"riichi": (0.161, 0.284, 0.374, 0.372), "quiet": (0.401, 0.588, 0.726, 0.823)}

# A far hand's speed by its looks: what draws that only start a set are worth, how the width bears on speed and on
# the final wait, and the speed of a typical closed and open hand.
LOOKS = {"two-sided": 0.625, "other": 0.784, "power": 0.164, "wait": 0.882, "closed": 0.524, "open": 0.557}

# How much quicker than a search foresees a hand steps toward ready: the last step, and each one before it.
LUCK = (0.91, 1.33)
