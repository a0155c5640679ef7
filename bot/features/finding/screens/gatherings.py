"""The messages of a queue, and of a table for a set time."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.base.catalogue import words
from bot.chat.message import ACCENT, Button, Menu, Option, Screen, mentions, plain, timestamp
from bot.features.finding.buttons import (
    AtGathering,
    FindPlayers,
    GatheringAction,
    JoinQueue,
    SetTime,
    ShowGathering,
    StartCalls,
    StopCalls,
)
from bot.features.finding.matchmaker import REMINDER
from bot.features.finding.store import Gathering, SignUp
from bot.play.buttons import OpenLobby
from bot.play.captions import saved_title
from bot.play.lobby.calls import call_to_table
from bot.tables.state import TableState
from bot.tables.store.games import Setup
from render.captions import Say

Lobby = tuple[Setup, TableState]

_MENU = 25
_LONGEST_TITLE = 96  # in the list of all, so that it fits a message and a menu


def gathering_title(gathering: Gathering, say: Say) -> str:
    title = saved_title(gathering.rule_set, gathering.saved_as, say)
    return f"🏆 {plain(gathering.league_name)} · {title}" if gathering.league_name else title


def start_text(gathering: Gathering, say: Say) -> str:
    """Discord shows it in each reader's own time zone."""
    moment = int(gathering.starts_at or 0)
    start = say("gather.start", date=f"<t:{moment}:F>", countdown=f"<t:{moment}:R>")
    return say("gather.weekly", start=start) if gathering.weekly_in and gathering.is_open else start


def _button(
    gathering: Gathering, action: GatheringAction, say: Say, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(AtGathering(gathering.id, action), say(f"gather.button.{action}"), style)


def gathering_screen(gathering: Gathering, sign_ups: Sequence[SignUp], say: Say) -> Screen:
    if gathering.is_queue:
        return _queue_screen(gathering, sign_ups, say)
    about = f"## 📅 {gathering_title(gathering, say)}\n{start_text(gathering, say)}"
    if not gathering.is_open:
        return Screen(about, say(f"gather.ended.{gathering.stage}"), accent=ACCENT)
    seats = gathering.rule_set.seats
    names = [f"<@{each.user_id}>" for each in sign_ups] + [say("lobby.empty")] * seats
    lines = [f"{place}. {name}" for place, name in enumerate(names[:seats], 1)]
    if reserves := [each.user_id for each in sign_ups[seats:]]:
        lines.append(say("gather.waiting_list", who=mentions(reserves)))
    return Screen(
        about,
        "\n".join(lines),
        [
            _button(gathering, "sign-up", say, ButtonStyle.primary),
            _button(gathering, "leave", say),
            _button(gathering, "cancel", say),
        ],
        f"-# {say('gather.table_note', minutes=REMINDER // 60)}",
        accent=ACCENT,
    )


def _queue_screen(queue: Gathering, sign_ups: Sequence[SignUp], say: Say) -> Screen:
    seats = queue.rule_set.seats
    lines = [say("gather.until", user=each.user_id, time=timestamp(each.until or 0, "t")) for each in sign_ups]
    return Screen(
        f"### 🔎 {say('gather.queue_title', count=len(sign_ups), seats=seats)}\n**{gathering_title(queue, say)}**",
        "\n".join(lines),
        [_button(queue, "queue", say, ButtonStyle.primary)],
        [_button(queue, "leave", say), _button(queue, "now", say)],
        f"-# {say('gather.queue_note', seats=seats)}",
        accent=ACCENT,
    )


def ask_cancel_screen(table: Gathering, say: Say) -> Screen:
    if table.weekly_in:
        stop = Button(AtGathering(table.id, "cancel-sure"), say("gather.stop_weekly"), ButtonStyle.danger)
        return Screen(say("gather.ask_cancel"), [_button(table, "skip-sure", say), stop])
    return Screen(say("gather.ask_cancel"), [_button(table, "cancel-sure", say, ButtonStyle.danger)])


def news_screen(gathering: Gathering, news: str, user_ids: Sequence[int], lobby: Lobby | None) -> Screen:
    say = words(gathering.language)
    title = gathering_title(gathering, say)
    text = say(f"gather.news.{news}", who=mentions(user_ids), title=title, start=start_text(gathering, say))
    if lobby:
        return call_to_table(text, *lobby, pings=user_ids)
    is_listed = gathering.is_open and news != "cut"
    return Screen(text, [_button(gathering, "leave", say)] if is_listed else None, pings=tuple(user_ids))


def find_button(say: Say) -> Button:
    return Button(FindPlayers(), say("gather.find"))


def upcoming_screen(
    listed: Sequence[tuple[Gathering, Sequence[SignUp]]], footnote: str, say: Say, *, is_called: bool | None
) -> Screen:
    """`is_called` is whether the reader has the role that lobbies call, or None if the server has no such role."""
    lines = []
    options = []
    for number, (gathering, sign_ups) in enumerate(listed[:_MENU], 1):
        when = say("gather.now") if gathering.is_queue else f"<t:{int(gathering.starts_at or 0)}:f>"
        title = gathering_title(gathering, say)[:_LONGEST_TITLE]
        lines.append(f"{number}. {when} · {title} · {len(sign_ups)}/{gathering.rule_set.seats}")
        label = f"{number}. {gathering.league_name or gathering.saved_as or title}"
        options.append(Option(str(gathering.id), label))
    later = [Button(SetTime(), f"{say('gather.set_time')}…")]
    if is_called:
        later.append(Button(StopCalls(), say("guests.button.stop")))
    elif is_called is not None:
        later.append(Button(StartCalls(), say("gather.call_me")))
    return Screen(
        f"### {say('gather.find')}",
        "\n".join(lines) or say("gather.nothing_upcoming"),
        Menu(ShowGathering(), tuple(options), say("gather.choose")) if options else None,
        [Button(OpenLobby(), say("lobby.open"), ButtonStyle.primary), Button(JoinQueue(), say("gather.button.queue"))],
        later,
        f"-# {footnote}",
        accent=ACCENT,
    )
