"""Every rule set, from the lobby to the standings, by pressing what the panel offers."""

import pytest

from engine.variants import VARIANTS
from tests.bot.parlour import words_of

MIXES = ["wareme+dorara", "marujan+darkness", "asura+clairvoyance"]


@pytest.mark.parametrize("rules", [variant.name for variant in VARIANTS] + MIXES)
async def test_a_hand_is_played_through_a_restart(parlour, rules):
    await parlour.sit(parlour.aki, rules=rules, length="hand", level="easy")
    await parlour.play(parlour.aki, moves=4)
    panel = parlour.panel(parlour.aki)
    before = panel.snapshot()
    await parlour.restart()
    assert panel.revision > before.revision
    assert panel.files[0].alt == before.files[0].alt
    standings = await parlour.play(parlour.aki)
    assert "Aki" in words_of(standings)
    assert len(parlour.posted("result")) == len(parlour.posted("standings")) == 1
