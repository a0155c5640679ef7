"""What an import would do, before it is done, and the questions that come first."""

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.base.calendar import day_of
from bot.chat.message import ACCENT, Button, MemberMenu, Menu, Option, Screen, plain
from bot.features.leagues.buttons import AnswerPreview, AnswerSheet, LinkNewGuest, TurnGuests
from bot.features.leagues.screens.scorecard import places_text, player_name
from bot.features.leagues.season import Season
from bot.features.leagues.sheets.csv_text import ColumnNumber
from bot.features.leagues.sheets.import_plan import ImportPlan, NewGame
from bot.features.leagues.sheets.questions import Choice, Question, Topic
from bot.features.leagues.sheets.season_file import HowRead
from bot.features.leagues.sheets.side_columns import LEAVE_OUT
from bot.features.leagues.store.club_players import ClubPlayer
from bot.play.captions import game_title
from render.captions import Say
from render.wording import game_result

GUESTS_A_PAGE = 16  # a message holds 40 components, and each menu takes two
_LONGEST_LIST = 700  # characters, so that all the lists fit one message
_LONGEST_SHORT_LIST = 200


def question_screen(question: Question, upload_id: int, number: int, say: Say) -> Screen:
    options = tuple(
        Option(choice.value, _label(question.topic, choice, say)[:100], choice.example[:100])
        for choice in question.choices
    )
    text = say(f"season_import.ask.{question.topic}", about=plain(question.about))
    return Screen(text, Menu(AnswerSheet(upload_id, number), options), accent=ACCENT)


def _label(topic: Topic, choice: Choice, say: Say) -> str:
    if choice.label:
        return choice.label
    if topic == "order":
        return say(f"season_import.order.{choice.value}")
    if topic == "notation":
        return say(f"season_import.notation.{choice.value}")
    if topic == "carry" and choice.value != LEAVE_OUT:
        return say(f"league.carry.{choice.value}")
    if choice.value.isdigit():
        return say("season_import.each_costs", points=choice.value)
    return say(f"season_import.answer.{choice.value}")


def preview_screen(
    plan: ImportPlan, how_read: HowRead, season: Season, upload_id: int, linked: int, say: Say
) -> Screen:
    """`linked` counts the guests who have been given a member."""
    name = plain(season.league.name)
    if plan.is_empty:
        return Screen(say("season_import.nothing_new", name=name, count=plan.repeats))
    link = [Button(TurnGuests(upload_id, 0), say("season_import.link"))] if plan.new_guests else []
    first_game = None
    if plan.games:
        day = day_of(plan.games[0].played_at, season.zone)
        first_game = f"{say('season_import.first_game')} · {day}\n{_game_text(plan.games[0], say)}"
    return Screen(
        say("season_import.heading", name=name),
        "\n".join(f"- {fact}" for fact in _facts(plan, how_read, season, linked, say)),
        first_game,
        "\n".join(f"- {fact}" for fact in _reading(how_read, say)),
        [
            _import_button(upload_id, say),
            *link,
            Button(AnswerPreview(upload_id, "cancel"), say("season_import.cancel")),
        ],
        accent=ACCENT,
    )


def _import_button(upload_id: int, say: Say) -> Button:
    return Button(AnswerPreview(upload_id, "import"), say("season_import.confirm"), ButtonStyle.success)


def _facts(plan: ImportPlan, how_read: HowRead, season: Season, linked: int, say: Say) -> Iterator[str]:
    players = plan.players
    if moments := [game.played_at for game in plan.games]:
        days = {"first": day_of(min(moments), season.zone), "last": day_of(max(moments), season.zone)}
        yield say("season_import.games", count=len(plan.games), players=len(players), **days)
        if how_read.notation.is_result:
            yield say("season_import.results_stand")
        else:
            yield say("season_import.rules", title=game_title(season.league.rules, say))
    if plan.repeats:
        yield say("season_import.repeats", count=plan.repeats)
    if plan.penalties:
        penalties = [f"{_name(each.player, say)} {game_result(each.amount)}" for each in plan.penalties[:20]]
        yield say("season_import.penalties", count=len(plan.penalties), names=_listed(penalties, say))
    if plan.teams:
        yield say("season_import.teams", names=_listed(list(map(plain, dict.fromkeys(plan.teams.values()))), say))
    if plan.final:
        names = _listed([_name(player, say) for player in plan.final.players[:20]], say)
        yield say("league.ruling.cut", names=names, carry=say(f"league.carry.{plan.final.carry}"))
    if nameless := sum(not player.name for player in players):
        yield say("season_import.nameless", count=nameless)
    if guests := plan.new_guests:
        names = _listed(list(map(plain, guests)), say, _LONGEST_LIST // 2)
        yield say("season_import.guests", count=len(guests), names=names)
    if linked:
        yield say("season_import.linked", count=linked)


def _reading(how_read: HowRead, say: Say) -> Iterator[str]:
    notation = say(f"season_import.notation.{how_read.notation}")
    yield say("season_import.layout", form=say(f"season_import.form.{how_read.form}"), notation=notation)
    for role, columns in how_read.columns.items():
        yield say(f"season_import.column.{role}", columns=plain(columns))
    if how_read.left_out:
        columns = _listed(list(map(plain, how_read.left_out)), say, _LONGEST_LIST)
        yield say("season_import.left_out", count=len(how_read.left_out), columns=columns)
    if lines := how_read.passed_over:
        key = "season_import.passed_columns" if isinstance(lines[0], ColumnNumber) else "season_import.passed_lines"
        yield say(key, count=len(lines), lines=_listed(list(map(str, lines[:30])), say))
    if how_read.other_tabs:
        yield say("season_import.other_tabs", names=_listed(list(map(plain, how_read.other_tabs)), say))


def _listed(items: Sequence[str], say: Say, longest: int = _LONGEST_SHORT_LIST) -> str:
    shown: list[str] = []
    for item in items:
        longest -= len(item) + 2
        if longest < 0:
            shown.append("…")
            break
        shown.append(item)
    return say("describe.comma").join(shown)


def _name(player: ClubPlayer, say: Say) -> str:
    return player_name({1: player}, 1, say)


def _game_text(game: NewGame, say: Say) -> str:
    """New players have no ids yet, so their seats stand in."""
    players = {seat: player for seat, player in enumerate(game.players, 1) if player}
    seated = [seat if player else 0 for seat, player in enumerate(game.players, 1)]
    return places_text(seated, game.settlement, players, say)


def guests_screen(
    guests: Sequence[str], links: Mapping[str, ClubPlayer], upload_id: int, page: int, say: Say
) -> Screen:
    """A menu shows its guest's name only while it is empty, so the text lists those that are chosen."""
    menus = []
    lines = [say("season_import.link_about")]
    for index, name in list(enumerate(guests))[page * GUESTS_A_PAGE : (page + 1) * GUESTS_A_PAGE]:
        user_id = links[name].user_id if name in links else None
        if user_id:
            lines.append(f"- {plain(name)} → <@{user_id}>")
        chosen = (user_id,) if user_id else ()
        menus.append(MemberMenu(LinkNewGuest(upload_id, index), "user", name, least=0, chosen=chosen))
    buttons = [_import_button(upload_id, say), Button(TurnGuests(upload_id, None), say("season_import.back"))]
    if len(guests) > GUESTS_A_PAGE:
        following = page + 1 if (page + 1) * GUESTS_A_PAGE < len(guests) else 0
        buttons.append(Button(TurnGuests(upload_id, following), say("season_import.more_guests")))
    return Screen("\n".join(lines), *menus, buttons, accent=ACCENT)
