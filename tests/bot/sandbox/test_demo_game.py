"""`kawa demo`, played in a browser at a phone's width."""

import asyncio
import contextlib
import re

from playwright.async_api import expect

from tests.bot.process import Process

PATIENCE = {"timeout": 60_000}


@contextlib.asynccontextmanager
async def demo_address(folder):
    async with Process(folder, {"KAWA_PACE": "0"}, "demo", "--port", "0") as demo, asyncio.timeout(3600):
        while not (found := re.search(r"http://127\S+", "\n".join(demo.lines))):
            assert demo.child.returncode is None, demo.lines
            await asyncio.sleep(0.1)
        yield found[0]
        assert await demo.stop() == 0
        assert demo.lines == [f"Kawa's demo is at {found[0]}"]


async def test_a_game_is_played_on_the_page(tmp_path, page):
    async with demo_address(tmp_path) as address:
        await page.goto(address)
        await page.fill("#line", "/mahjong start rules:sanma length:hand")
        await page.press("#line", "Enter")
        await page.click("[data-custom-id^=start]", **PATIENCE)
        await expect(page.get_by_alt_text("Your hand")).to_be_visible(**PATIENCE)

        await page.click("[data-person=Ben]")
        await page.click("[data-custom-id^=hand]")
        await expect(page.locator(".ephemeral")).to_contain_text("no seat")
        await expect(page.get_by_alt_text("Your hand")).to_have_count(0)

        await page.click("[data-person=Aki]")
        standings, move = page.get_by_alt_text("Final standings"), page.locator("[data-custom-id^=move]:enabled")
        while not await standings.count():
            await expect(standings.or_(move).first).to_be_visible(**PATIENCE)
            await move.evaluate_all("all => all.at(-1)?.click()")
            await asyncio.sleep(0.1)
        await expect(standings).to_have_js_property("naturalWidth", 1080)
    assert list(tmp_path.iterdir()) == []
