"""Every language has every message, every message is used, and every message that is used is there."""

import ast
import re
from string import Formatter

import pytest

from bot.base.catalogue import DEFAULT_LANGUAGE, Words, languages
from bot.tables.state import Closing, Pause
from bot.tables.time_limits import CLOCKS
from engine.play.outcomes import Ending, Reason
from engine.rules import Length
from engine.variants import VARIANTS
from render.captions import han_forms
from render.drawing.text import HAN_FORMS, undrawable
from tests.bot.process import ROOT
from tests.bot.removed import needs_every_feature

ENGLISH = languages()[DEFAULT_LANGUAGE].messages
TRANSLATIONS = [language for language in languages() if language != DEFAULT_LANGUAGE]
FILES = [path for package in ("bot", "render", "engine") for path in (ROOT / package).rglob("*.py")]
NODES = [node for path in FILES if "sandbox" not in path.parts for node in ast.walk(ast.parse(path.read_text("utf-8")))]
TEXTS = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def calls_of(name):
    for node in NODES:
        if isinstance(node, ast.Call) and name in (getattr(node.func, "id", ""), getattr(node.func, "attr", "")):
            yield node


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def pattern_of(f_string):
    return re.compile("".join(re.escape(p.value) if isinstance(p, ast.Constant) else "(.+)" for p in f_string.values))


def key_patterns():
    """Those of f-strings that begin as a key does, such as f"verb.{verb}", and of `choices("clock", ...)`."""
    for node in NODES:
        if isinstance(node, ast.JoinedStr) and re.fullmatch(
            r"[a-z_]+\.[\w.]*", str(getattr(node.values[0], "value", ""))
        ):
            yield pattern_of(node)
    for call in calls_of("choices"):
        yield from (re.compile(rf"{prefix}\.(.+)") for first in call.args[:1] for prefix in literals(first))


@pytest.mark.parametrize("language", languages())
def test_a_language_has_every_message_and_no_other(language):
    assert languages()[language].messages.keys() ^ ENGLISH.keys() == set()


def fields_of(message):
    """Plural forms are each language's own, but the placeholders inside them are not."""
    for _, name, spec, conversion in Formatter().parse(message):
        if name and "|" in spec:
            yield from fields_of(spec)
        elif name:
            yield name, spec, conversion


def what_must_be_kept(message):
    """Placeholders with their formats, the markup that makes one a mention, and the names of commands."""
    fields = set(fields_of(message))
    return fields | set(re.findall(r"<[@#]&?{\w+}>|^-?#+ |/mahjong(?:-[a-z]+)?", message))


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_keeps_placeholders_and_markup(language):
    messages = {key: message for key, message in languages()[language].messages.items() if key in ENGLISH}
    changed = {key: what_must_be_kept(message) ^ what_must_be_kept(ENGLISH[key]) for key, message in messages.items()}
    assert {key: difference for key, difference in changed.items() if difference} == {}
    assert [key for key, message in messages.items() if message.count("**") % 2 or message.count("`") % 2] == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_no_english_is_left(language):
    """In a language that is written in Latin letters, some words are rightly the same."""
    messages = languages()[language].messages
    same = [key for key, message in messages.items() if message == ENGLISH.get(key)]
    worded = [key for key in same if re.search(r"[a-z]{4}", re.sub(r"{.*?}", "", ENGLISH[key]))]
    assert len(worded) <= (len(messages) // 10 if messages["verb.riichi"].isascii() else 0), worded


@pytest.mark.parametrize("language", languages())
def test_the_fonts_have_every_character(language):
    say = languages()[language]
    assert han_forms(say) in HAN_FORMS
    assert undrawable("".join(say.messages.values())) <= {"\n", "\N{VARIATION SELECTOR-16}"}


def test_a_number_chooses_its_form_by_the_rules_of_the_language():
    english = languages()["en"]
    assert [english("club.games", count=count) for count in (0, 1, 1001)] == ["0 games", "1 game", "1,001 games"]
    assert english("league.lobby.needs_people", name="Spring", people=1).endswith("only if 1 person plays.")
    assert english("recap.feat.streak", number="1") == "Won 1 hand in a row"
    assert english("recap.feat.streak", number="1,001") == "Won 1,001 hands in a row"
    assert [english("rule.tiles", tiles=count) for count in (1, 4)] == ["one tile", "4 tiles"]
    russian = Words("ru", {"games": "{count} {count:игра|игры|игр|игры}", "bar": "{count} | {name}"})
    assert [russian("games", count=count) for count in (21, 3, 11)] == ["21 игра", "3 игры", "11 игр"]
    assert russian("bar", count=1, name="a|b") == "1 | a|b"


@pytest.mark.parametrize("language", languages())
def test_every_message_can_be_filled_in(language):
    """A wrong number of plural forms raises."""
    say = languages()[language]
    for key, message in say.messages.items():
        assert "|" not in say(key, **dict.fromkeys(placeholders(message), 1)) or "|" in re.sub("{.*?}", "", message)


def test_no_message_says_1_games():
    """A noun is known by its plural forms in any message. A fixed `limit` and a table's `seats` are never 1."""
    nouns = set(re.findall(r"\|(\w+s|people)\b", " ".join(ENGLISH.values())))
    nouns |= {"tables", "players", "seats", "rounds", "weeks", "hours", "wins", "moves", "teams", "guests", "times"}
    wrong = re.compile(rf"(?<![\d,])1\** (?:(?!(?:of|for|or|to|and|in|has|is)\b)[a-z]+ )?(?:{'|'.join(nouns)})\b")
    no_counts = {"limit", "seats", "name", "names", "who", "other", "rules", "round", "rank"}
    assert wrong.search("**1** ranked games")
    said = (
        languages()["en"](key, **{name: 4 if name in no_counts else 1 for name in placeholders(message)})
        for key, message in ENGLISH.items()
    )
    assert [text for text in said if wrong.search(text)] == []


def keys_said_in(node):
    for call in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
        if "say" in (getattr(call.func, "id", ""), getattr(call.func, "attr", "")):
            yield from literals(call.args[0])
            if isinstance(call.args[0], ast.JoinedStr) and isinstance(call.args[0].values[0], ast.Constant):
                yield from filter(pattern_of(call.args[0]).fullmatch, ENGLISH)


@pytest.mark.parametrize(("part", "limit"), [("Button", 80), ("Option", 100), ("Menu", 150), ("MemberMenu", 150)])
def test_labels_are_within_discords_limits(part, limit):
    """With a player's name for a value, and a number for any other."""
    keys = {key for call in calls_of(part) for key in keys_said_in(call)}
    assert keys
    for say in languages().values():
        for key in keys:
            values = dict.fromkeys(placeholders(ENGLISH[key]), 99_999) | {"name": "W" * 32}
            assert len(say(key, **values)) <= limit, (say.language, key)


def test_no_message_is_missing():
    wanted = {key for name in ("say", "localized") for call in calls_of(name) for key in literals(call.args[0])}
    wanted |= {f"refused.{cause}" for call in calls_of("RefusalError") for cause in literals(call.args[0])}
    wanted |= {f"refused.{c}" for call in calls_of("InputError") for cause in call.args[1:2] for c in literals(cause)}
    wanted |= {f"rule_set.{variant.name}.{part}" for variant in VARIANTS for part in ("name", "summary", "rules")}
    listed = {"clock.": CLOCKS, "closed.": Closing, "refused.paused_": Pause, "length.": Length}
    listed |= {"ending.": Ending, "reason.": Reason}
    wanted |= {f"{prefix}{value}" for prefix, values in listed.items() for value in values}
    assert wanted - ENGLISH.keys() == set()


def test_each_message_is_given_its_values():
    for call in calls_of("say"):
        given = {keyword.arg for keyword in call.keywords}
        for key in literals(call.args[0]) if None not in given else ():
            assert placeholders(ENGLISH[key]) <= given, key


@needs_every_feature
def test_no_message_is_unused():
    """A key is spelled out in the source, or fits a pattern whose gaps hold numbers or names that the source has."""
    names = {getattr(node, field, None) for node in NODES for field in ("id", "arg", "name")}
    known = TEXTS | {word for text in TEXTS if len(text) < 200 for word in re.findall(r"[\w-]+", text)}
    known |= {spelling for name in filter(None, names) for spelling in (name.lower(), name.lower().replace("_", "-"))}
    patterns = list(key_patterns())

    stems = "|".join(text for text in TEXTS if re.fullmatch("[a-z]+_", text))  # as in f"mix_{claim}"

    def is_known(word):
        pieces = re.sub(f"^({stems})", "", word).split("-")
        return word in known or word.isdigit() or len(word) == 1 or all({p, f"-{p}"} & known for p in pieces)

    def is_used(key):
        gaps = (".".join(found.groups()) for pattern in patterns if (found := pattern.fullmatch(key)))
        return key in TEXTS or any(all(map(is_known, gap.split("."))) for gap in gaps)

    assert not is_used("refused.no_such_cause")
    assert [key for key in ENGLISH if not is_used(key)] == []
