"""The calculator."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.base.catalogue import Words, words
from bot.base.errors import RefusalError
from bot.chat.message import Screen, plain
from bot.chat.routing import Routes
from bot.chat.translation import choices
from bot.play.call import Call
from bot.play.captions import rules_title
from bot.play.describe import tiles_text
from bot.play.options import RulesName, complete_rules
from bot.play.pages import present_game, require_no_stakes, show, subject_of
from bot.play.reader import Reader
from bot.play.typed_words import tile_notation
from engine.calculator.answer import Discards, solve
from engine.calculator.circumstances import Circumstance, clash
from engine.calculator.notation import read
from engine.calculator.problem import MOST_HONBA, Problem, pose
from engine.calculator.tokens import MAX_TEXT
from engine.calculator.worth import Payout
from engine.errors import InputError
from engine.melds import MeldType
from engine.rules import Rules
from engine.text import fold
from render.sheets.score import score_sheet

Text = app_commands.Range[str, 1, MAX_TEXT]

routes = Routes()


async def complete_how(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """What has been typed so far, alone and with each word that could follow."""
    say = words(interaction.locale.value)
    begun = ""
    if (said := _circumstances(typed)) is None:
        *earlier, begun = fold(typed).split() or [""]
        said = _circumstances(" ".join(earlier)) or []
    further = [each for each in Circumstance if fold(say(f"circumstance.{each}")).startswith(begun)]
    lists = [[*said, each] for each in further if each not in said]
    if not begun:
        lists.insert(0, said)
    texts = (
        " ".join(say(f"circumstance.{each}") for each in listed) for listed in lists if listed and not clash(listed)
    )
    return [app_commands.Choice(name=text, value=text) for text in texts if len(text) <= 100]


def _circumstances(text: str) -> list[Circumstance] | None:
    try:
        typed = read(tile_notation(text))
    except InputError:
        return None
    return None if typed.tiles else [each for each in Circumstance if each in typed.circumstances]


@app_commands.autocomplete(how=complete_how, rules=complete_rules)
@app_commands.choices(seat=choices("wind", *"0123"), round=choices("wind", *"012"))
@routes.command("score")
async def score(
    call: Call,
    hand: Text,
    melds: Text = "",
    win: Text = "",
    how: Text = "",
    seat: str | None = None,
    round: str = "0",
    dora: Text = "",
    ura: Text = "",
    honba: app_commands.Range[int, 0, MOST_HONBA] = 0,
    rules: RulesName | None = None,
) -> None:
    await require_no_stakes(call)
    subject = await subject_of(call, present_game(call), rules)
    own = None if seat is None else int(seat)
    wind = int(round)
    hand, melds, win, how, dora, ura = map(tile_notation, (hand, melds, win, how, dora, ura))
    ask = partial(pose, hand=hand, melds=melds, win=win, how=how, seat=own, round=wind, dora=dora, ura=ura, honba=honba)
    await show(call, _answer, subject.rules, ask)


def _answer(reader: Reader, rules: Rules, ask: Callable[[Rules], Problem]) -> Screen:
    say = reader.say
    title = rules_title(rules.name, reader.say)
    try:
        answer = solve(problem := ask(rules))
    except InputError as error:
        details = {name: _worded(value, say) for name, value in error.details.items()}
        raise RefusalError(error.cause, rules=title, **details) from None
    notes = []
    if isinstance(answer, Payout):
        notes.append(say("calculator.note.win"))
    if isinstance(answer, Discards):
        notes.append(say("calculator.note.discards"))
    if rules.decks and not rules.cards:
        notes.append(say("calculator.note.cards"))
    return Screen(reader.sheet("score", score_sheet(problem, answer, title, say)), "\n".join(notes))


def _worded(value: object, say: Words) -> str:
    match value:
        case tuple():
            return tiles_text(value, say)
        case Circumstance():
            return say(f"circumstance.{value}")
        case MeldType():
            return say(f"describe.meld.{value}")
    return plain(str(value))
