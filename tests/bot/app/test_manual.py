"""The manual keeps in step with the bot."""

import re

import pytest

from bot.cli import COMMANDS
from tests.bot.process import ROOT
from tests.bot.removed import needs_every_feature

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def usage(command):
    options = (option.display_name if option.required else f"[{option.display_name}]" for option in command.parameters)
    return " ".join([command.name, *options])


def read(page):
    return (ROOT / page).read_text("utf-8")


@needs_every_feature
async def test_every_slash_command_is_listed_with_its_options(parlour):
    groups = {group.name: group for group in parlour.bot.tree.get_commands()}
    mahjong, admin, league = groups["mahjong"], groups["mahjong-admin"], groups["mahjong-league"]
    find = groups["mahjong-find"]
    assert set(re.findall(r"(?m)^\| `/mahjong-find (.*?)`", read("docs/club.md"))) == set(map(usage, find.commands))
    assert set(re.findall(r"(?m)^\| `/mahjong (.*?)`", read("docs/playing.md"))) == set(map(usage, mahjong.commands))
    assert set(re.findall(r"(?m)^\| `(.*?)`", read("docs/settings.md"))) == set(map(usage, admin.commands))
    assert set(re.findall(r"(?m)^\| `/mahjong-league (.*?)`", read("docs/leagues.md"))) == set(
        map(usage, league.commands)
    )


def test_every_subcommand_is_listed():
    assert set(re.findall(r"`kawa (\w+)", read("docs/hosting.md"))) == set(COMMANDS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", read(linked)) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
