"""Headless Chromium at a phone's size, and the demo for it to open. Import `page` into a conftest.py."""

import asyncio
import contextlib
import io
import re
import shutil

import pytest
from playwright.async_api import async_playwright

from bot.sandbox.demo import serve_demo

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 390, "height": 844}


@pytest.fixture
async def page():
    """A blank page. The test fails if a script on it raises, or if it asks for anything beyond loopback."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on PATH; on Debian, apt-get install chromium")
    problems = []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            problems.append(request.url)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        opened = await browser.new_page(viewport=PHONE)
        opened.on("pageerror", lambda error: problems.append(error))
        opened.on("request", check)
        yield opened
        await browser.close()
    assert problems == []


@contextlib.asynccontextmanager
async def demo(run_bot):
    """Serves the demo on a free port, and gives the address that it printed."""
    printed, started = io.StringIO(), asyncio.Event()

    async def run(environment):
        started.set()
        await run_bot(environment)

    with contextlib.redirect_stdout(printed):
        serving = asyncio.create_task(serve_demo(run, 0))
        await asyncio.wait_for(started.wait(), 30)
    try:
        yield re.search(r"http://\S+", printed.getvalue())[0]
    finally:
        serving.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await serving
