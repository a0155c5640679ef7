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


async def test_the_greeting_leads_to_a_first_discard_in_two_taps_and_a_form_is_sent(tmp_path, page):
    async with demo_address(tmp_path) as address:
        await page.goto(address)
        await page.get_by_role("button", name="Play now").click(**PATIENCE)
        tile = page.locator("[data-custom-id^=move]:enabled").first
        await expect(tile).to_be_in_viewport(**PATIENCE)
        await asyncio.sleep(1)  # a tap that comes before the eye could follow does nothing
        asked = await tile.get_attribute("data-custom-id")
        await tile.click()
        await expect(page.locator(f'[data-custom-id="{asked}"]')).to_have_count(0, **PATIENCE)

        await page.click("[data-person=Ben]")
        await page.get_by_role("button", name="Find players").click()
        await page.get_by_role("button", name="Set a time").wait_for(**PATIENCE)
        await asyncio.sleep(1)
        await page.get_by_role("button", name="Set a time").click()
        await page.fill("[name=time]", "8:30pm", **PATIENCE)
        await page.press("[name=time]", "Enter")
        await expect(page.get_by_text("You are signed up")).to_be_visible(**PATIENCE)
        await page.get_by_role("button", name="/mahjong find").click()
        await expect(page.locator("#line")).to_have_value("/mahjong find ")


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
