"""The day's board: as a person's own page, as a public post, and as a line to share. It shows only totals."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Literal

from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.base.store.choices import Preferences
from bot.chat.message import Button, Picture, Screen, plain, timestamp
from bot.features.daily.buttons import Compare, OpenDeal, PlayDeal, ShareDeal, TurnDeal
from bot.features.daily.standings import ONE_DAY, Placed, Standings
from bot.play.captions import rules_title
from bot.play.describe import cards_text
from bot.play.describe.voice import LIMIT, plain_name
from bot.play.reader import Reader
from engine.variants.mix import base_name
from render.captions import Plate, Say
from render.club.daily import DailyBoard, DayLine, WeekLine, daily_picture
from render.wording import points

Progress = Literal["new", "begun", "finished", "spent", "missed"]
LONGEST_NAME = 16  # in alt text


@dataclass(frozen=True)
class BoardPage:
    standings: Standings
    cards: tuple[str, ...]
    progress: Progress  # the reader's
    today: date
    next_deal_at: float
    day_before: date | None  # the latest that has results
    yesterday_is_open: bool  # the reader can still finish it


def deal_button(say: Say) -> Button:
    return Button(OpenDeal(), say("daily.button.open"))


def board_screen(reader: Reader, page: BoardPage) -> Screen:
    say = reader.say
    standings = page.standings
    lines = [say(f"daily.progress.{page.progress}", hands=standings.hands)]
    if page.progress == "finished":
        lines.append(f"```\n{share_line(standings, say)}\n```")
    elif page.cards and page.progress in ("new", "begun"):
        lines.append(plain(cards_text(page.cards, say)))
    notes = f"-# {say('daily.stars')}\n-# {say('daily.next', when=timestamp(page.next_deal_at))}"
    return Screen(_picture(reader, standings), "\n".join(lines), _actions(page, say), _days(page, say), notes)


def _actions(page: BoardPage, say: Say) -> list[Button]:
    day = page.standings.day
    buttons = []
    if page.progress == "new":
        buttons.append(Button(PlayDeal(day), say("daily.button.play"), ButtonStyle.success))
    elif page.progress == "begun":
        buttons.append(Button(PlayDeal(day), say("panel.resume"), ButtonStyle.success))
    elif page.progress == "finished":
        buttons.append(Button(Compare(day), say("daily.button.compare"), ButtonStyle.primary))
        buttons.append(Button(ShareDeal(day), say("daily.button.share")))
    if page.yesterday_is_open and day == page.today:
        buttons.append(Button(PlayDeal(day - ONE_DAY), say("daily.button.finish_yesterday"), ButtonStyle.primary))
    return buttons


def _days(page: BoardPage, say: Say) -> list[Button]:
    buttons = []
    if page.day_before:
        buttons.append(Button(TurnDeal(page.day_before), say("daily.button.earlier", day=page.day_before)))
    if page.standings.day != page.today and page.day_before != page.today:
        buttons.append(Button(TurnDeal(page.today), say("daily.button.open")))
    return buttons


def post_screen(standings: Standings, todays_rules: str, say: Words, named: bool) -> Screen:
    """Without `named`, it has no users' text."""
    if not named:
        standings = replace(
            standings, of_day=_nameless(standings.of_day, say), of_week=_nameless(standings.of_week, say)
        )
    invitation = say("daily.invitation", rules=rules_title(todays_rules, say))
    return Screen(
        _picture(Reader(say, Preferences()), standings),
        f"{invitation}\n-# {_explanation(todays_rules, say)}",
        [replace(deal_button(say), style=ButtonStyle.success)],
    )


def _nameless(lines: list[Placed], say: Say) -> list[Placed]:
    return [line._replace(name=say("table.player", n=line.place), username="") for line in lines]


def share_line(standings: Standings, say: Say) -> str:
    """For a reader who has finished."""
    own = next(line for line in standings.of_day if line.user_id == standings.reader)
    return say(
        "daily.share",
        day=standings.day,
        rules=rules_title(standings.rules_name, say),
        score=points(own.score, signed=True),
        margin=points(own.score - (standings.par or 0), signed=True),
        streak=say("daily.streak", days=standings.streaks[standings.reader]),
    )


def _explanation(rules_name: str, say: Say) -> str:
    """Of a mix, its last part."""
    return say(f"rule_set.{base_name(rules_name).split('+')[-1]}.summary")


# The picture


def _picture(reader: Reader, standings: Standings) -> Picture | str:
    board = board_of(standings, reader.say)
    return reader.picture("daily", partial(daily_picture, board, reader.say), board_text(board, reader.say))


def board_of(standings: Standings, say: Say) -> DailyBoard:
    """Par stands among the people, under those who made it."""
    reader = standings.reader
    of_day = [
        DayLine(Plate(line.name, line.username), line.place, line.score, mine=line.user_id == reader)
        for line in standings.of_day
    ]
    if standings.par is not None:
        of_day.append(DayLine(Plate(say("daily.par"), computer=True), None, standings.par))
    of_week = (
        WeekLine(
            Plate(line.name, line.username),
            line.place,
            stars=line.score,
            streak=standings.streaks[line.user_id],
            mine=line.user_id == reader,
        )
        for line in standings.of_week
    )
    return DailyBoard(
        subtitle=f"{standings.day} · {rules_title(standings.rules_name, say)}",
        explanation=_explanation(standings.rules_name, say),
        seats=standings.hands,
        finished=standings.finished,
        of_day=tuple(sorted(of_day, key=lambda line: -line.points)),
        of_week=tuple(of_week),
    )


def board_text(board: DailyBoard, say: Say) -> str:
    """What the picture says, as its alt text or in its place."""
    lines = [f"{say('daily.title')}: {board.subtitle}", board.explanation]
    lines.append(say("daily.finished", count=board.finished) if board.of_day else say("daily.nobody"))
    for line in board.of_day:
        place = f"{line.place}. " if line.place else ""
        lines.append(f"{place}{plain_name(line.plate, LONGEST_NAME)} {points(line.points, signed=True)}")
    if board.of_week:
        lines.append(say("daily.week"))
    for each in board.of_week:
        facts = [say("daily.star_count", count=each.stars)]
        if each.streak > 1:
            facts.append(say("daily.streak", days=each.streak))
        lines.append(f"{each.place}. {plain_name(each.plate, LONGEST_NAME)} {say('describe.comma').join(facts)}")
    return "\n".join(lines)[:LIMIT]
