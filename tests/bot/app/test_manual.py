"""The manual keeps in step with the bot."""

import re

import pytest

from bot.base.catalogue import languages
from bot.cli import COMMANDS
from bot.sandbox.commands import registered
from tests.bot.process import ROOT
from tests.bot.removed import needs_every_feature

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def usage(command):
    options = (option.display_name if option.required else f"[{option.display_name}]" for option in command.parameters)
    return " ".join([command.name, *options])


def read(page):
    return (ROOT / page).read_text("utf-8")


@needs_every_feature
async def test_every_slash_command_is_listed_with_its_options(parlour):
    listings = {
        "mahjong": ("docs/players/playing.md", "/mahjong "),
        "mahjong-mod": ("docs/organisers/server.md", "/mahjong-mod "),
        "mahjong-admin": ("docs/organisers/server.md", "/(?=mahjong-admin)"),
        "mahjong-league": ("docs/organisers/leagues.md", "/mahjong-league "),
    }
    for group in parlour.bot.tree.get_commands():
        page, prefix = listings.pop(group.name)
        assert set(re.findall(rf"(?m)^\| `{prefix}(.*?)`", read(page))) == set(
            map(usage, getattr(group, "commands", [group]))
        )
    assert not listings


@needs_every_feature
async def test_no_page_or_message_names_a_command_that_is_not_there(parlour):
    known = {command.name for command in registered(parlour.guild)} | {"mahjong dice"}  # the reader is told to make it
    texts = [*map(read, PAGES), *(text for say in languages().values() for text in say.messages.values())]
    named = {name for text in texts for name in re.findall(r"(?<![\w/])/(mahjong[a-z-]*(?: [a-z][a-z-]*)?)", text)}
    assert len(named) > 20
    assert named - known - {name.split()[0] for name in known} == set()


def test_every_subcommand_is_listed():
    assert set(re.findall(r"`kawa (\w+)", read("docs/hosts/running.md"))) == set(COMMANDS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", read(linked)) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_readme_leads_to_every_page():
    linked = {ROOT / target for target in re.findall(r"\]\((docs/[^)#]+)", read("README.md"))}
    assert linked == set(PAGES[1:])


@needs_every_feature
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:bot|engine|render|tests|deploy)/[\w./-]*)`", read(page))
    examples = ("dice", "kuinashi", "q1-")  # the reader is told to make these
    assert [path for path in paths if not (ROOT / path).exists() and not any(name in path for name in examples)] == []
