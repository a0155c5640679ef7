"""Looking up yaku."""

import difflib
import re
import unicodedata
from functools import cache

import discord
from discord import app_commands

from bot.catalogue import Words, languages, words
from bot.chat.call import Call
from bot.chat.routing import command, pressed, whole
from bot.chat.screen import Screen, plain
from bot.commands.options import RulesName, complete_rules
from bot.commands.reading import Subject, chosen, present_game, show, subject_of, turn, within
from bot.errors import RefusalError
from bot.screens.captions import rules_title
from bot.screens.sheets import Reader
from bot.screens.yaku import one_yaku_screen, pages_of, yaku_list_screen
from engine.calculator.examples import EXAMPLES, NAGASHI, yaku_of
from engine.variants import VARIANTS
from engine.variants.mix import compose

MAX_NAME = 100
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)} | {ord("么"): ord("幺")}


def _folded(text: str) -> str:
    return re.sub(r"\W|_", "", unicodedata.normalize("NFKC", text).lower()).translate(_KATAKANA)


def _label(name: str, say: Words) -> str:
    return say("sheet.noted", text=say(f"yaku.{name}"), note=say(f"yaku_alias.{name}"))


@cache
def _spellings() -> dict[str, list[str]]:
    """Each yaku's names, in every language."""
    found = {name: [name] for name in (*EXAMPLES, NAGASHI.name)}
    for say in languages().values():
        for name, spellings in found.items():
            spellings += say(f"yaku.{name}"), say(f"yaku_alias.{name}"), _label(name, say)
    return {name: list(map(_folded, spellings)) for name, spellings in found.items()}


def _matches(typed: str) -> list[str]:
    """The yaku with that very name, or else those whose names hold it."""
    folded, known = _folded(typed[:MAX_NAME]), _spellings()
    exact = [name for name, spellings in known.items() if folded in spellings]
    return exact or [name for name, spellings in known.items() if any(folded in each for each in spellings)]


def _nearest(typed: str) -> str:
    named = {spelling: name for name, spellings in reversed(_spellings().items()) for spelling in spellings}
    return named[difflib.get_close_matches(_folded(typed), named, 1, 0)[0]]


async def complete_yaku(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    say, names = words(interaction.locale.value), _matches(typed) or [_nearest(typed[:MAX_NAME])]
    by_label = {_label(name, say): name for name in reversed(names)}  # rule sets share some names
    return [app_commands.Choice(name=label, value=name) for label, name in reversed(by_label.items())][:25]


@app_commands.autocomplete(name=complete_yaku, rules=complete_rules)
@command("yaku")
async def yaku(
    call: Call, name: app_commands.Range[str, 1, MAX_NAME] | None = None, rules: RulesName | None = None
) -> None:
    subject = await subject_of(call, present_game(call), rules)
    await (show(call, _look_up, subject, name, elsewhere=not rules) if name else show(call, _page, subject, 0))


def _look_up(reader: Reader, subject: Subject, typed: str, *, elsewhere: bool) -> Screen:
    """With `elsewhere`, a yaku that these rules lack is shown under the first rule set that has it."""
    say = reader.say
    if not (names := _matches(typed)):
        raise RefusalError("yaku_unknown", text=plain(typed), nearest=say(f"yaku.{_nearest(typed)}"))
    names += [twin for twin in _spellings() if _share_a_name(twin, names[0])]
    everywhere = (subject.rules, *(compose(variant.name) for variant in VARIANTS))
    rules, entry = next((r, each) for r in everywhere for name in names for each in yaku_of(r) if each.name == name)
    if rules is not subject.rules and not elsewhere:
        titles = {"rules": rules_title(subject.rules.name, say), "other": rules_title(rules.name, say)}
        raise RefusalError("yaku_elsewhere", yaku=say(f"yaku.{entry.name}"), **titles)
    return one_yaku_screen(reader, rules, subject.game, entry)


def _share_a_name(first: str, second: str) -> bool:
    """As chiitoitsu and Bloodshed's seven pairs do."""
    return not set(_spellings()[first]).isdisjoint(_spellings()[second])


def _page(reader: Reader, subject: Subject, page: int) -> Screen:
    return yaku_list_screen(reader, subject.rules, subject.game, within(page, len(pages_of(subject.rules))))


@pressed("yaku")
async def open_list(call: Call, game_id: int, rules: str) -> None:
    await show(call, _page, await subject_of(call, game_id, rules), 0)


@pressed("yaku_page")
async def turn_list(call: Call, game_id: int, rules: str, page: str = "") -> None:
    await turn(call, _page, await subject_of(call, game_id, rules), whole(page or chosen(call)))
