"""The demo's server, and its page in a browser."""

import asyncio
import io
import json
import re
import socket
import time
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from discord import ui
from playwright.async_api import expect

from bot.base.errors import HostError
from bot.sandbox import ClientError, composer
from bot.sandbox.demo import LOCALES, serve_demo
from bot.sandbox.wording import PAGE
from tests.bot.sandbox.browser import demo
from tests.bot.sandbox.toy_bot import layout, running

expect.set_options(timeout=15_000)


@pytest.fixture
async def served():
    started = asyncio.Future()

    async def run_bot(environment):
        async with running(environment) as bot:
            await bot.wait_until_ready()
            started.set_result(bot)
            await bot.connection

    async with demo(run_bot) as address:
        bot = await started
        yield SimpleNamespace(address=address, bot=bot, outlet=bot.guilds[0].text_channels[0])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/mahjong start rules:sanma wareme length:East only", "## sanma wareme, east"),
        ("  /MAHJONG   Start  Length: EAST  ", "## marujan, east"),
        ("／ｍａｈｊｏｎｇ　開始　長さ：東風戦", "## marujan, east"),
        ("/mahjong start rules:my club: 19:30", "## my club: 19:30, south"),
        ("/mahjong echo count:３ loud:true user:@ben channel:#mahjong", "4 True Ben mahjong"),
        ("hello /mahjong", "hello /mahjong"),
    ],
)
async def test_a_line_is_read_as_people_type_it(club, typed, shown):
    await composer.submit(club.aki, club.channel, typed)
    assert club.channel.messages(club.aki)[-1].text.splitlines()[0] == shown


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/", "Try: /mahjong start"),
        ("/mahjong start sanma", "colon before “sanma”"),
        ("/mahjong start rules:sanma lenght:east", "no option “lenght”"),
        ("/mahjong start rules:a rules:b", "given twice"),
        ("/mahjong start rules:", "1 to 6000 characters"),
        ("/admin now", "takes no options"),
        ("x" * 2001, "1 to 2000 characters"),
    ],
    ids=lambda text: text[:40],
)
async def test_a_bad_line_names_its_cause(club, typed, cause):
    with pytest.raises(ClientError, match=cause):
        await composer.submit(club.aki, club.channel, typed)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("/", ["/mahjong start ", "/mahjong echo "]),
        ("/sta", ["/mahjong start "]),
        ("/mahjong start", ["/mahjong start rules:", "/mahjong start length:"]),
        ("/mahjong start le", ["/mahjong start length:"]),
        ("/mahjong start length:e", ["/mahjong start length:East only "]),
        ("/mahjong start rules:sanma w", ["/mahjong start rules:sanma wareme "]),
        ("/mahjong start rules:marujan ", ["/mahjong start rules:marujan length:"]),
        ("/mahjong echo user:b", ["/mahjong echo user:@Ben "]),
        ("chat", []),
    ],
)
async def test_suggestions(club, typed, lines):
    assert [found["line"] for found in await composer.suggest(club.ben, club.channel, typed)] == lines


@pytest.mark.parametrize("locale", LOCALES)
def test_the_page_has_every_word_in_each_language(locale):
    words = json.loads((PAGE / "words.json").read_bytes())

    def placeholders(messages):
        return {key: set(re.findall(r"{\w+}", message)) for key, message in messages.items()}

    assert placeholders(words[locale]) == placeholders(words["en-US"])


async def test_a_busy_port_is_refused_only_if_it_was_asked_for(monkeypatch, capsys):
    async def stop_at_once(_):
        pass

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(HostError, match="leave --port out"):
            await serve_demo(running, port)
        monkeypatch.setattr("bot.sandbox.demo.USUAL_PORT", port)
        await serve_demo(stop_at_once, None)
    assert int(re.search(r"127.0.0.1:(\d+)/", capsys.readouterr().out)[1]) != port


async def test_foreign_and_malformed_requests_are_refused(served):
    line = {"person": "Aki", "line": "hello"}
    async with aiohttp.ClientSession(served.address) as session:
        assert (await session.get("/", headers={"Host": "kawa.example"})).status == 403
        assert (await session.post("/api/send", json=line, headers={"Origin": "http://kawa.example"})).status == 403
        assert (await session.post("/api/send", json={**line, "person": "Eve"})).status == 400
        assert (await session.post("/api/send", data="{")).status == 400
        assert (await session.get("/demo.py")).status == 404
        assert (await (await session.get("/api/state")).json())["messages"] == []


async def test_playing_on_the_page(served, page):
    await page.goto(served.address)
    await page.click("#first-command")
    await expect(page.locator("[data-custom-id='start:1']")).to_be_disabled()
    await page.click("[data-custom-id='hand:1']")
    await expect(page.get_by_alt_text("Hand 0")).to_be_visible()

    await expect(page.locator("[data-custom-id='move:0:0'] img")).to_have_js_property("naturalWidth", 128)

    # Through a whole edit, every frame has a loaded picture and the buttons stay where they are.
    await page.evaluate("document.querySelector('.picture').decode()")
    await page.evaluate("""() => {
        window.frames_seen = new Set();
        const look = () => {
            const picture = document.querySelector(".picture"), button = document.querySelector(".ephemeral .button");
            if (picture) frames_seen.add(`${picture.naturalWidth} ${button.getBoundingClientRect().top}`);
            requestAnimationFrame(look);
        };
        look();
    }""")
    await page.click("[data-custom-id='move:0:2']")
    await expect(page.get_by_alt_text("Hand 1")).to_be_visible()
    (frame,) = await page.evaluate("new Promise(done => requestAnimationFrame(() => done([...frames_seen])))")
    assert frame.startswith("600 ")
    tops = await page.locator("[data-custom-id^=move]").evaluate_all("all => all.map(one => one.offsetTop)")
    assert len(tops) == 5 and len(set(tops)) == 1

    await page.click("[data-custom-id='switch:1']")
    for target in "[data-value=win]", "[data-value=skip]", "#choose":
        await page.click(target)
    await expect(page.locator(".ephemeral")).to_contain_text("Turn 2 win+skip")
    await page.click("[data-person=Ben]")
    await expect(page.locator(".message")).to_have_count(1)
    await page.click("[data-person=Aki]")
    await page.get_by_text("Dismiss message").click()
    await expect(page.locator(".message")).to_have_count(1)

    await page.fill("#line", "/mahjong start length:west")
    await page.press("#line", "Enter")
    await expect(page.get_by_role("alert")).to_contain_text("no choice “west”")
    await expect(page.locator("#line")).to_have_value("/mahjong start length:west")
    await page.select_option("#locale", "ja")
    await expect(page.locator("#welcome")).to_contain_text("ようこそ")
    await page.select_option("#server-locale", "ja")
    await page.fill("#line", "/")
    for label in "/mahjong 開始", "rules:", "sanma wareme", "長さ:", "東風戦":
        await page.locator("#suggestions").get_by_text(label, exact=True).click()
    await page.click("#send")
    await expect(page.locator(".message").last).to_contain_text("sanma wareme, eastja in ja")


async def test_text_is_markdown_and_never_html(served, page):
    await page.goto(served.address)
    hostile = "<img src=x onerror=alert(1)> [a](javascript:alert(1))"
    await page.fill("#line", hostile)
    await page.press("#line", "Enter")
    await expect(page.locator(".text")).to_have_text(hostile)
    await expect(page.locator(".text :is(img, a)")).to_have_count(0)

    lines = [
        "### Title",
        rf"**bold \*\*name\*\*** *slant* `a*b*` snake_case_name {served.bot.tile} {served.bot.user.mention}",
        f"-# ends <t:{int(time.time()) + 55}:R>",
        "> quoted",
    ]
    view = layout("\n".join(lines), ui.File("attachment://game.jsonl"))
    await served.outlet.send(view=view, file=discord.File(io.BytesIO(b"{}"), "game.jsonl"))
    text = page.locator(".text").nth(1)
    expected = {"h5": "Title", "strong": "bold **name**", "em": "slant", "code": "a*b*", ".mention": "@Kawa"}
    for selector, content in {**expected, "blockquote": "quoted"}.items():
        await expect(text.locator(selector)).to_have_text(content)
    await expect(text.get_by_alt_text(":m1:")).to_have_js_property("naturalWidth", 128)
    countdown = text.locator("small time")
    await expect(countdown).to_contain_text("seconds")
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    async with page.expect_download() as downloading:
        await page.get_by_text("game.jsonl").click()
    assert (await (await downloading.value).path()).read_bytes() == b"{}"
