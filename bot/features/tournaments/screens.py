"""A tournament's messages. Its standings are drawn, so call these off the event loop."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, MemberMenu, Part, Screen, length_of, mentions, plain, timestamp
from bot.features.ranks import leaderboard_part, line_text
from bot.features.tournaments.buttons import AtDesk, ChooseLeaver, DeskAction, LetIn, TurnStandings
from bot.features.tournaments.store import Tournament, TournamentStage
from bot.play.captions import clock_name, game_title, saved_title
from bot.tables.open_tables import TABLES_A_SERVER
from engine.club.tournament import FORFEIT, Entrant, champion, standings
from render.captions import Plate, Say
from render.club.captions import Leaderboard, Line
from render.wording import game_result

Threads = Mapping[int, int]  # by game

_PICTURED = 12  # a page of the standings
_LISTED = 32  # up to so many, the rest follow the picture in words
_ROOM_FOR_NAMES = 2400  # characters
_MOST_PINGED = 64  # in one message, so that it stays within 2,000 characters
_NO_THREADS: Threads = MappingProxyType({})


def tournament_screen(tournament: Tournament, entrants: Sequence[Entrant], say: Say, threads: Threads) -> Screen:
    """What the channel is told of the present stage. In threads, `round_calls` does the pinging."""
    match tournament.stage:
        case TournamentStage.SIGN_UP:
            return Screen(*_sign_up(tournament, entrants, say), accent=ACCENT)
        case TournamentStage.ROUND:
            called = () if tournament.threads else tuple(each.user_id for each in _in_round(tournament, entrants))
            return Screen(*_round(tournament, entrants, say, threads), accent=ACCENT, pings=called)
        case TournamentStage.CANCELLED:
            return Screen(say("tournament.cancelled"), accent=ACCENT)
    so_far = [] if tournament.hitch else _standings(tournament, entrants, say)
    return Screen(*so_far, *_outlook(tournament, entrants, say))


def status_screen(
    tournament: Tournament,
    entrants: Sequence[Entrant],
    say: Say,
    note: str,
    text_only: bool,
    threads: Threads = _NO_THREADS,
) -> Screen:
    """An open tournament, for one person who asks."""
    if tournament.stage is TournamentStage.SIGN_UP:
        return Screen(note, *_sign_up(tournament, entrants, say), accent=ACCENT)
    so_far = _standings(tournament, entrants, say, text_only=text_only)
    if tournament.stage is TournamentStage.ROUND:
        return Screen(note, *so_far, *_round(tournament, entrants, say, threads))
    return Screen(note, *so_far, *_outlook(tournament, entrants, say))


def desk_button(
    tournament: Tournament, action: DeskAction, say: Say, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(AtDesk(tournament.id, action), say(f"tournament.button.{action}"), style)


def name_list(names: Sequence[str], say: Say) -> str:
    """As many as a message has room for."""
    shown: list[str] = []
    room = _ROOM_FOR_NAMES
    for name in map(plain, names):
        room -= length_of(name) + 2
        if room < 0:
            shown.append(say("profile.more", count=len(names) - len(shown)))
            break
        shown.append(name)
    return say("describe.comma").join(shown)


def _ways_out(tournament: Tournament, say: Say) -> list[Button]:
    return [desk_button(tournament, "withdraw", say), desk_button(tournament, "cancel", say)]


# Entering


def _sign_up(tournament: Tournament, entrants: Sequence[Entrant], say: Say) -> list[Part]:
    about = [
        f"## 🏆 {say('tournament.title')}",
        f"**{saved_title(tournament.rule_set, tournament.saved_as, say)}** · {clock_name(tournament.clock, say)}",
        say("tournament.terms", rounds=tournament.rounds),
    ]
    if tournament.league_name:
        about.append(say("tournament.for_league", name=plain(tournament.league_name)))
    if tournament.swiss:
        about.append(say("tournament.swiss"))
    if tournament.final:
        about.append(say(f"tournament.cut.{tournament.final}", seats=tournament.rule_set.seats))
    if tournament.on_word:
        about.append(say("tournament.on_word"))
    if tournament.threads:
        about.append(say("tournament.in_threads"))
    if tournament.broadcast:
        about.append(say("broadcast.lobby_on"))
    names = name_list([entrant.name for entrant in entrants], say) or say("tournament.nobody")
    return [
        "\n".join(about),
        f"{say('tournament.entrants', count=len(entrants), limit=tournament.capacity)}\n{names}",
        [desk_button(tournament, "enter", say, ButtonStyle.primary), desk_button(tournament, "withdraw", say)],
        f"-# {say('tournament.how_to_start')}",
        [
            desk_button(tournament, "start", say, ButtonStyle.success),
            desk_button(tournament, "cancel", say, ButtonStyle.danger),
        ],
    ]


def entries_screen(tournament: Tournament, say: Say, note: str = "") -> Screen:
    """A moderator's page for late entries and replacements."""
    return Screen(
        note,
        say("tournament.late.about", forfeit=game_result(FORFEIT)),
        MemberMenu(LetIn(tournament.id), "user", say("tournament.late.choose")),
        say("tournament.replace.about"),
        MemberMenu(ChooseLeaver(tournament.id), "user", say("tournament.replace.choose")),
    )


def replacement_screen(tournament: Tournament, leaver: Entrant, say: Say) -> Screen:
    menu = MemberMenu(LetIn(tournament.id, leaver.user_id), "user", say("tournament.late.choose"))
    return Screen(say("tournament.replace.by_whom", name=plain(leaver.name)), menu)


# Rounds


def round_name(tournament: Tournament, number: int, say: Say) -> str:
    if tournament.is_final(number):
        return say("tournament.final_table")
    return say("tournament.round", round=number, rounds=tournament.rounds)


def thread_name(tournament: Tournament, number: int, table: int, say: Say) -> str:
    if tournament.is_final(number):
        return f"🏆 {say('tournament.final_table')}"
    return f"🏆 {say('tournament.thread', round=number, table=table)}"


def round_calls(
    tournament: Tournament, entrants: Sequence[Entrant], say: Say, threads: Threads
) -> Iterator[tuple[int, Screen]]:
    """The pings of a round in threads, each with its channel. A ping adds its people to the thread."""
    tables = _tables(tournament, entrants)
    missed = tables.pop(None, [])
    for game_id, user_ids in tables.items():
        assert game_id
        text = f"{say('tournament.table', game=game_id, names=mentions(user_ids))}\n{say('tournament.take_seat')}"
        screen = Screen(text, [_my_hand(tournament, say)], pings=tuple(user_ids))
        yield threads.get(game_id, tournament.channel_id), screen
    for first in range(0, len(missed), _MOST_PINGED):
        some = missed[first : first + _MOST_PINGED]
        yield tournament.channel_id, Screen(_missed(some, say), pings=tuple(some))


def _in_round(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Entrant]:
    return [each for each in entrants if each.own_outings and each.own_outings[-1].round == tournament.round]


def _tables(tournament: Tournament, entrants: Iterable[Entrant]) -> dict[int | None, list[int]]:
    """The users of each game; under None, those who miss the round."""
    tables: dict[int | None, list[int]] = {}
    for entrant in _in_round(tournament, entrants):
        tables.setdefault(entrant.outings[-1].game_id, []).append(entrant.user_id)
    return tables


def _missed(user_ids: Iterable[int], say: Say) -> str:
    return say("tournament.missed", forfeit=game_result(FORFEIT), names=mentions(user_ids))


def _my_hand(tournament: Tournament, say: Say) -> Button:
    return Button(AtDesk(tournament.id, "hand"), say("table.my_hand"), ButtonStyle.primary)


def _round(tournament: Tournament, entrants: Sequence[Entrant], say: Say, threads: Threads) -> list[Part]:
    lines = [f"## 🏆 {round_name(tournament, tournament.round, say)}"]
    if tournament.threads:
        lines.append(" ".join(f"<#{thread_id}>" for thread_id in threads.values()))
        lines.append(say("tournament.find_thread"))
    else:
        tables = _tables(tournament, entrants)
        for game_id in sorted(filter(None, tables)):
            lines.append(say("tournament.table", game=game_id, names=mentions(tables[game_id])))
        if missed := tables.get(None):
            lines.append(_missed(missed, say))
        lines.append(say("tournament.take_seat"))
    return ["\n".join(filter(None, lines)), [_my_hand(tournament, say), *_ways_out(tournament, say)]]


def _outlook(tournament: Tournament, entrants: Sequence[Entrant], say: Say) -> list[Part]:
    if tournament.stage is not TournamentStage.BREAK:
        winner = champion(entrants)
        return [say("tournament.champion", name=plain(winner.name)) if winner else say("tournament.no_champion")]
    number = tournament.round + 1
    name = round_name(tournament, number, say)
    buttons = _ways_out(tournament, say)
    if tournament.due_at is None:
        buttons.insert(0, desk_button(tournament, "next", say, ButtonStyle.success))
    if tournament.hitch:
        following = say(f"tournament.hitch.{tournament.hitch}", round=name, limit=TABLES_A_SERVER)
    elif tournament.due_at is None:
        following = say("tournament.waits_for_word", round=name)
    elif tournament.is_final(number):
        following = say("tournament.next_final", when=timestamp(tournament.due_at))
    else:
        following = say("tournament.next_round", round=number, when=timestamp(tournament.due_at))
    return [following, buttons]


# Standings


def standings_page(tournament: Tournament, entrants: Sequence[Entrant], page: int, say: Say, text_only: bool) -> Screen:
    """Of a large tournament, for one person."""
    lines = _lines(tournament, entrants, say)
    last = max(0, math.ceil(len(lines) / _PICTURED) - 1)
    page = min(page, last)
    board = _board(tournament, lines[page * _PICTURED : (page + 1) * _PICTURED], say)
    turning = [
        Button(TurnStandings(tournament.id, max(0, page - 1), "up"), say("records.back"), enabled=page > 0),
        Button(TurnStandings(tournament.id, page + 1, "down"), say("records.on"), enabled=page < last),
    ]
    return Screen(leaderboard_part("tournament", board, say, text_only=text_only), turning)


def page_of(tournament: Tournament, entrants: Sequence[Entrant], user_id: int) -> int:
    """The page of the standings that has this person, or else the first."""
    user_ids = [entrant.user_id for entrant in _ordered(tournament, entrants)]
    return user_ids.index(user_id) // _PICTURED if user_id in user_ids else 0


def _rounds_ended(tournament: Tournament) -> int:
    return tournament.round - (tournament.stage is TournamentStage.ROUND)


def _ordered(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Entrant]:
    so_far = (entrant.after(_rounds_ended(tournament)) for entrant in entrants)
    return standings(entrant for entrant in so_far if entrant.outings)


def _lines(tournament: Tournament, entrants: Iterable[Entrant], say: Say) -> list[Line]:
    ordered = _ordered(tournament, entrants)
    winner = champion(ordered) if tournament.stage is TournamentStage.FINISHED else None
    return [_line(position, entrant, say, won=entrant is winner) for position, entrant in enumerate(ordered, 1)]


def _board(tournament: Tournament, lines: Sequence[Line], say: Say) -> Leaderboard:
    stage = say("tournament.final")
    if tournament.stage is not TournamentStage.FINISHED:
        rounds = min(_rounds_ended(tournament), tournament.rounds)
        stage = say("tournament.after_round", round=rounds, rounds=tournament.rounds)
    subtitle = f"{stage} · {game_title(tournament.rule_set, say)}"
    return Leaderboard(say("tournament.title"), subtitle, tuple(lines), festive=any(line.crest for line in lines))


def _standings(tournament: Tournament, entrants: Sequence[Entrant], say: Say, *, text_only: bool = False) -> list[Part]:
    if not (lines := _lines(tournament, entrants, say)):
        return []
    top = leaderboard_part("tournament", _board(tournament, lines[:_PICTURED], say), say, text_only=text_only)
    if len(lines) > _LISTED:
        return [top, [Button(TurnStandings(tournament.id), say("tournament.all_standings"))]]
    return [top, "\n".join(plain(line_text(line, say, 12)) for line in lines[_PICTURED:])]


def _line(position: int, entrant: Entrant, say: Say, *, won: bool) -> Line:
    last = entrant.outings[-1]
    marks = {
        "withdrawn": entrant.withdrawn,
        "missed": last.game_id is None,
        "void": last.result is None,
        "away": last.away,
        "final": entrant.is_finalist,
    }
    mark = next((mark for mark, holds in marks.items() if holds), "played")
    detail = say(f"tournament.outing.{mark}", result=game_result(last.score))
    plate = Plate(entrant.name, entrant.username, honour="belt" if won else "")
    return Line(plate, position, game_result(entrant.total), detail, entrant.total, "king" if won else "")
