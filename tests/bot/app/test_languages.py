"""What holds in every language of `bot/locales`. `test_catalogue` checks the files, and `tests/render` the pictures."""

import pytest

from bot.base.catalogue import languages, words
from bot.features.learning.glossary import definitions, word_index, yaku_index
from bot.play.typed_words import rule_string, tile_notation, unfinished_rule_strings
from bot.sandbox import validate
from bot.sandbox.protocol import ApiError
from engine.calculator.circumstances import Circumstance
from engine.calculator.examples import EXAMPLES
from engine.calculator.notation import read
from engine.variants import VARIANTS
from engine.variants.mix import completions, compose
from engine.variants.options import options_for
from tests.bot.parlour import words_of

each_language = pytest.mark.parametrize("language", languages())
LOCALES = [language for language in languages() if language != "en"]


def described(spec):
    yield spec
    for option in spec.get("options", []):
        yield from described(option)


async def test_every_command_is_described_in_every_language(parlour):
    """The sandbox has already refused any text or command that is too long."""
    specs = [spec for command in parlour.sandbox.world.commands[None] for spec in described(command)]
    assert len(specs) > 100
    for spec in specs:
        assert set(LOCALES) <= spec["description_localizations"].keys(), spec["name"]
        for choice in spec.get("choices", []):
            is_a_language = choice["value"] in languages()  # each is offered under its own name
            assert is_a_language or set(LOCALES) <= choice["name_localizations"].keys(), choice


def test_only_the_longest_translation_counts_towards_a_commands_size():
    def command(subcommands):
        text = {"description": "short", "description_localizations": {"ja": "長" * 96, "ko": "길" * 90}}
        options = [{"name": f"op{number:02}", **text} for number in range(9)]
        nested = [{"name": f"sub{number}", **text, "options": options} for number in range(subcommands)]
        return {"name": "name", **text, "options": nested}

    assert validate.characters_of(command(7)) == 7100
    with pytest.raises(ApiError, match="8100 characters"):
        validate.command(command(8))


@each_language
def test_rule_sets_and_options_are_typed_as_they_are_shown(language):
    say = words(language)
    for variant in VARIANTS:
        shown = say(f"rule_set.{variant.name}.name")
        assert compose(rule_string(f" {shown.upper()} ")).name == variant.name
        assert variant.name in [name for begun in unfinished_rule_strings(shown[:2]) for name in completions(begun)]
    rules = compose("majsoul3")
    for option in options_for(rules):
        for value in option.values(rules):
            keys = f"house.choice.{option.name}.{value}", f"house.switch.{value}"
            shown = next((say(key) for key in keys if key in say.messages), value)
            typed = f"{say('rule_set.majsoul3.name')} + {say(f'house.name.{option.name}')} = {shown}"
            assert compose(rule_string(typed)).name == compose(f"majsoul3+{option.name}={value}").name, typed


@each_language
def test_yaku_and_words_are_looked_up_as_they_are_shown(language):
    say = words(language)
    assert [name for name in EXAMPLES if name not in yaku_index().exactly(say(f"yaku.{name}"))] == []
    names = [(key, name) for key, definition in definitions(say).items() for name in definition.names]
    assert [name for key, name in names if key not in word_index().exactly(name)] == []


@each_language
def test_the_calculator_reads_calls_winds_and_dragons_as_they_are_shown(language):
    say = words(language)
    for rank in range(1, 8):
        for name in say(f"tile.honour.{rank}"), say(f"tile.short_honour.{rank}"):
            assert read(tile_notation(f"{say('verb.pon')} {name} {name} {name}")) == read(f"pon {rank}{rank}{rank}z")
    typed = f"{say('describe.meld.closed-kan')} {say('tile.short_suited.s', rank=1111)} {say('verb.pull')}"
    assert read(tile_notation(typed)) == read("ankan 1111s kita")
    every_way = " ".join(say(f"circumstance.{each}") for each in Circumstance)
    assert read(tile_notation(every_way)).circumstances == set(Circumstance)


@pytest.mark.parametrize("locale", LOCALES)
async def test_a_table_is_opened_and_a_hand_is_scored(open_parlour, locale):
    parlour = await open_parlour(locale=locale)
    say = words(locale)
    aki = parlour.aki
    await parlour.sit(aki, rules=say("rule_set.asura.name"), length="hand", level="easy")
    assert say("rule_set.asura.name") in words_of(parlour.table())
    await parlour.play(aki, moves=1)
    assert say("prompt.exchange") in words_of(parlour.panel(aki))
    dragons = " ".join([say("tile.short_honour.7")] * 3)
    hand = f"{say('tile.short_suited.m', rank=123456)} {dragons} 234p 99s"
    scored = await parlour.command(aki, "mahjong score", hand=hand, how=say("circumstance.tsumo"))
    assert say("yaku.red-dragon") in words_of(scored)
    assert say("yaku.menzen-tsumo") in words_of(scored)
