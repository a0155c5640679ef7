"""A rule set's page, its fine print, and the cards."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.base.catalogue import Words
from bot.chat.message import Button, Menu, Option, Picture, Screen, plain
from bot.play import describe
from bot.play.buttons import RulebookPage, ShowGallery, TurnRulebook
from bot.play.captions import rules_title
from bot.play.describe import rules as told
from bot.play.describe.options import differences
from bot.play.reader import Reader
from engine.rules import Rules
from engine.variants import VARIANTS
from engine.variants.mix import compose
from engine.variants.packing import packed
from render.sheets.rules import rules_sheet
from render.table.cards import cards_picture, gallery_picture


def rules_screen(
    reader: Reader, offered: Sequence[Button], rules: Rules, page: RulebookPage, game: int, played: str, note: str = ""
) -> Screen:
    """`played` names the rule set of the game that the reader came from."""
    say = reader.say
    parts = _overview(reader, rules) if page == "overview" else [_details(rules, say)]
    shown = "".join(part.alt if isinstance(part, Picture) else part for part in parts)
    legend = [f"-# {line}" for line in (say("rulebook.ours"), say("rulebook.hearsay")) if line[0] in shown]
    other: RulebookPage = "details" if page == "overview" else "overview"
    buttons = [
        Button(TurnRulebook(game, other, packed(rules.name)), say(f"rulebook.page.{other}")),
        *offered,
    ]
    if rules.decks:
        buttons.append(Button(ShowGallery("own"), say("rulebook.all_cards")))
    names = dict.fromkeys([*filter(None, [played]), *(variant.name for variant in VARIANTS), rules.name])
    options = tuple(
        Option(packed(name), rules_title(name, say)[:100], _about(name, played, say), name == rules.name)
        for name in names
    )
    return Screen(note, *parts, "\n".join(legend), Menu(TurnRulebook(game, page), options), buttons)


def _about(name: str, played: str, say: Words) -> str:
    if name == played:
        return say("rulebook.this_table")
    return "" if "+" in name else say(f"rule_set.{name}.summary")[:100]


def _overview(reader: Reader, rules: Rules) -> list[Picture | str]:
    say = reader.say
    figures = [(say(f"rule.figure.{name}"), text) for name, text in told.marked(told.figures(rules, say), rules, say)]
    base, *variants = told.layers(rules)
    changes = [f"- {text}" for text in differences(rules.name, say)]
    heading = rules_title(base, say)
    if variants or changes:
        heading = say("rulebook.built_on", base=heading)
    essentials = "" if changes else _bullets(told.essentials(rules, say), rules, say)  # else they are in the details
    return [
        reader.sheet("rules", rules_sheet(rules, rules_title(rules.name, say), figures, say)),
        *(["\n".join([f"**{say('house.heading')}**", *changes])] if changes else []),
        *(f"**{rules_title(name, say)}**\n{told.special_rules(rules, name, say)}" for name in variants),
        *([cards_part(reader, rules.cards)] if rules.cards else []),
        f"**{heading}**\n{told.special_rules(rules, base, say)}\n{essentials}".rstrip(),
    ]


def _details(rules: Rules, say: Words) -> str:
    topics = {"playing": told.playing, "scoring": told.scoring, "ending": told.ending}
    if differences(rules.name, say):
        topics = {"essentials": told.essentials, **topics}
    lists = {topic: _bullets(facts(rules, say), rules, say) for topic, facts in topics.items()}
    sections = (f"**{say(f'rulebook.topic.{topic}')}**\n{text}" for topic, text in lists.items() if text)
    return "\n".join([f"### {rules_title(rules.name, say)}", "\n\n".join(sections)])


def _bullets(facts: told.Facts, rules: Rules, say: Words) -> str:
    return "\n".join(f"- {text}" for _, text in told.marked(facts, rules, say))


def cards_part(reader: Reader, cards: Sequence[str]) -> Picture | str:
    return reader.picture("cards", lambda: cards_picture(cards, reader.say), describe.cards_text(cards, reader.say))


def game_cards_screen(reader: Reader, cards: Sequence[str]) -> Screen:
    say = reader.say
    return Screen(
        say("table.cards_drawn"), cards_part(reader, cards), [Button(ShowGallery("own"), say("rulebook.all_cards"))]
    )


def gallery_screen(reader: Reader, name: str, games: Counter[str]) -> Screen:
    """`games` counts the games that the player has played under each card."""
    say = reader.say
    decks = {group: list(deck) for variant in VARIANTS for group, deck in compose(variant.name).decks.items()}
    cards = [card for deck in decks.values() for card in deck]
    met = [card for card in cards if games[card]]
    unmet = [card for card in cards if not games[card]]

    def lines(heading: str, key: str, listed: list[str]) -> str:
        told = (say(key, name=say(f"card.{c}.name"), effect=say(f"card.{c}.effect"), games=games[c]) for c in listed)
        return "\n".join([heading, *told]) if listed else ""

    return Screen(
        say("gallery.title", name=plain(name), met=len(met), cards=len(cards)),
        reader.picture("gallery", lambda: gallery_picture(decks, met, say), _gallery_text(decks, met, say)),
        lines(say("gallery.met"), "gallery.met_card", met),
        lines(say("gallery.unmet"), "gallery.unmet_card", unmet),
        say("gallery.how") if unmet else say("gallery.complete"),
    )


def _gallery_text(decks: Mapping[str, Sequence[str]], met: Sequence[str], say: Words) -> str:
    lines = []
    for group, deck in decks.items():
        names = [say(f"card.{card}.name") for card in deck if card in met]
        count = f"{say(f'card_group.{group}')} {len(names)} / {len(deck)}"
        lines.append(say("sheet.named", name=count, value=say("describe.comma").join(names)) if names else count)
    return "\n".join(lines)
