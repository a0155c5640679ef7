"""The panel's buttons, measured in a browser at a phone's width through a whole hand."""

import asyncio
from dataclasses import replace
from functools import partial

from playwright.async_api import expect

from bot.app.serving import point_at
from bot.base.pacing import Rates
from bot.base.services import Services
from bot.base.settings import read_settings
from bot.base.store.database import open_database
from bot.sandbox import Sandbox
from tests.bot.parlour import EagerKawa
from tests.bot.rigging import StackedChance
from tests.bot.sandbox.browser import PHONE, demo

PATIENCE = {"timeout": 60_000}
TOLERANCE = 4  # px: each line with a tile in it is a fraction of a pixel taller
# After every change to the page: where each row is, and each tile's button.
WATCH = """() => {
  window.seen = [];
  const look = () => {
    const panel = [...document.querySelectorAll(".ephemeral")].at(-1);
    if (!panel.querySelector("[data-custom-id*=':more']") || panel.querySelector("[data-custom-id$=':next']")) return;
    const boxes = (selector) => [...panel.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
    const tiles = boxes(".row > .button:not(:has(> span:not(.emoji)))").slice(0, 15);
    const hasTiles = panel.querySelectorAll(".button img").length > 1;
    seen.push({
      scroll: document.getElementById("scroller").scrollTop,
      rows: boxes(".row").flatMap((box) => [box.top, box.bottom]),
      tiles: hasTiles ? tiles.flatMap((box) => [box.left, box.top]) : null,
    });
  };
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(look).observe(document.body, changes);
  look();
}"""


def drift(measures):
    return max(max(values) - min(values) for values in zip(*measures, strict=True))


async def test_the_buttons_stay_still_at_the_foot_of_the_channel_and_scrolled_up(tmp_path, monkeypatch, page):
    monkeypatch.setattr("bot.sandbox.demo.Sandbox", partial(Sandbox, rate_limits=False))
    chance = StackedChance(3)
    chance.stack(["123678m789p3445s"], "5s")
    started = asyncio.Future()

    async def run_bot(environment):
        settings = replace(read_settings(environment), database=tmp_path / "kawa.sqlite3", pace=0)
        point_at(settings)
        async with open_database(settings.database) as database:
            services = Services(settings, database, chance=chance, rates=Rates(0, 1, 0, cpu_share=9))
            async with EagerKawa(services) as bot:
                started.set_result(bot)
                await bot.start(settings.token)

    async with demo(run_bot) as address:
        bot = await started
        while not bot.app.tile_emoji.known:
            await asyncio.sleep(0.05)
        await page.goto(address)
        await page.fill("#line", "/mahjong start length:hand hints:True")
        await page.press("#line", "Enter")
        await page.click("[data-custom-id^=start]", **PATIENCE)
        panel = page.locator(".ephemeral").last
        await expect(panel).to_contain_text("Your turn", **PATIENCE)
        await quiet(bot)

        scrolled = await page.context.browser.new_page(viewport=PHONE)
        await scrolled.goto(address)
        await expect(scrolled.locator(".ephemeral").last).to_contain_text("Your turn", **PATIENCE)
        await scrolled.evaluate("document.getElementById('scroller').scrollTop = -70")
        for each in page, scrolled:
            await each.evaluate(WATCH)

        for label, answer in ("Riichi", "✓Riichi"), ("✓Riichi", "Your turn"), ("Hint", "Numbers"), ("Numbers", "win"):
            await panel.get_by_role("button", name=label).click()
            await expect(panel).to_contain_text(answer, **PATIENCE)
        await play_out(page, bot)

        assert all(look["scroll"] < 0 for look in await scrolled.evaluate("seen"))
        for each in page, scrolled:
            seen = await each.evaluate("seen")
            assert len(seen) > 15
            assert drift(look["rows"] for look in seen) <= TOLERANCE
            assert drift(look["tiles"] for look in seen if look["tiles"]) <= TOLERANCE


async def quiet(bot):
    """Until the panel has followed the table down."""
    while bot.app.presenters.of(next(iter(bot.app.tables.by_game.values()))).board.postings.message_id is None:
        await asyncio.sleep(0.05)
    await asyncio.sleep(0.5)


async def play_out(page, bot):
    """It passes every call, and discards the last tile that it can."""
    (table,) = bot.app.tables.by_game.values()
    while not table.snapshot.view(None).result:
        moves = page.locator(f"[data-custom-id^='move:1:0:{table.snapshot.number}:play']:enabled")
        await moves.evaluate_all(
            "all => (all.find(each => each.textContent == 'Pass') ?? all.findLast(each => !each.textContent))?.click()"
        )
        await asyncio.sleep(0.2)
