"""No wait is proof that somebody could call."""

from random import Random

import pytest

from tests.bot.deadlines import due
from tests.bot.hands import IDLE, PINFU
from tests.bot.parlour import labels
from tests.bot.timed_play import HABITS, LENGTHS, decoy_share, time_games

FAR = "179m147p258s3467z"
COULD_PON = "44m22368p2468s55z"


class AlwaysDecoys(Random):
    def random(self):
        return 0


async def discard_a_four(parlour, third_hand, second_hand=IDLE[1], **options):
    parlour.chance.stack([IDLE[0], second_hand, third_hand, IDLE[2]], "9m 9p 1s")
    await parlour.sit(*parlour.people, **options)
    await parlour.tap(parlour.aki, "4m")


def seen_by(parlour, person):
    return [(message.text.split("Sealed")[0], labels(message)) for message in parlour.channel.messages(person)]


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 5), ("normal", 8), ("relaxed", 20), ("none", 20)])
async def test_a_claim_has_a_short_clock_of_its_own(parlour, clock, seconds):
    await discard_a_four(parlour, COULD_PON, FAR, clock=clock)
    assert due(parlour, parlour.cho) == seconds
    await parlour.wait(seconds)
    assert "Your turn" in parlour.panel(parlour.ben).text


async def test_a_claim_that_lapses_spends_no_bank_and_brings_no_substitute_nearer(parlour):
    await discard_a_four(parlour, COULD_PON, FAR)
    await parlour.wait(8)
    await parlour.discard_drawn(parlour.ben)
    assert due(parlour, parlour.cho) == 60
    await parlour.wait(60)
    assert "substitute" not in parlour.panel(parlour.cho).text


async def test_someone_alone_with_computers_has_no_decoys(open_parlour):
    parlour = await open_parlour(pace=1)
    parlour.services.decoy_chance = AlwaysDecoys()
    await parlour.sit(parlour.aki, level="easy")
    await parlour.tap(parlour.aki, "No calls")
    await parlour.discard_drawn(parlour.aki)
    await parlour.wait(3)
    assert "Your turn" in parlour.panel(parlour.aki).text


async def test_a_decoy_looks_like_a_claim_and_outlives_a_restart(open_parlour):
    views = []
    for third_hand, decoys in (COULD_PON, None), ("88m22368p2468s55z", AlwaysDecoys()):
        parlour = await open_parlour(pace=1)
        parlour.services.decoy_chance = decoys or parlour.decoy_chance
        await discard_a_four(parlour, third_hand, FAR)
        views.append([seen_by(parlour, person) for person in (parlour.aki, parlour.ben, parlour.dai)])
        await parlour.restart(downtime=100)
        assert "Your turn" not in parlour.panel(parlour.ben).text
        await parlour.wait(8)
        assert "Your turn" in parlour.panel(parlour.ben).text
        await parlour.stop()
    assert views[0] == views[1]


async def test_a_chi_waits_for_a_decoy_as_it_would_for_a_pon(open_parlour):
    parlour = await open_parlour(pace=1)
    parlour.services.decoy_chance = AlwaysDecoys()
    await discard_a_four(parlour, IDLE[1], PINFU)
    await parlour.tap(parlour.ben, "Chi")
    assert "The others are playing" in parlour.panel(parlour.ben).text
    await parlour.wait(1)
    assert "Your turn" in parlour.panel(parlour.ben).text


@pytest.mark.parametrize(("habits", "people"), [("usual", 4), ("inattentive", 4), ("as slow over claims", 2)])
def test_a_third_of_the_waits_of_any_length_are_decoys_and_games_are_at_most_a_tenth_longer(habits, people):
    timings = time_games(HABITS[habits], people, games=20, scripts=3)
    assert 0 < timings.lengthening <= 0.1
    assert min(decoy_share(timings.for_draws, *bounds) for bounds in LENGTHS.values()) >= 1 / 3
