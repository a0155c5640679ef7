"""Every rule set, from the lobby to the standings, by pressing what the panel offers."""

import re

import pytest

from bot.sandbox.protocol import walk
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


@pytest.mark.parametrize("rules", [variant.name for variant in VARIANTS])
async def test_a_hand_is_played_in_japanese_with_text_only(open_parlour, rules):
    parlour = await open_parlour(locale="ja", log=True)
    aki, log = parlour.aki, parlour.sandbox.log
    await parlour.sit(aki, rules=rules, length="hand", level="easy")
    await parlour.tap(aki, "その他")
    await parlour.press(aki, parlour.panel(aki), "display", ["text_only"])
    log.clear()
    assert "最終結果" in words_of(await parlour.play(aki))
    assert [request.path for request in log if request.audience is aki and request.uploads] == []
    parts = [part for request in log for part in walk((request.body.get("data") or request.body).get("components", []))]
    said = [part.get("label") or part.get("content") or "" for part in parts]
    said += [item["description"] for part in parts for item in part.get("items", ())]
    assert set(re.findall(r"[A-Za-z]{2,}", re.sub("`.*?`", "", " ".join(said)))) - {"WRC", "EMA"} == {"Aki"}
