"""A league's games and its moderators' rulings, as lists."""

from collections.abc import Mapping, Sequence

from bot.chat.message import plain, timestamp
from bot.features.leagues.screens.scorecard import figure_of, places_text, player_name
from bot.features.leagues.store.club_players import ClubPlayer
from bot.features.leagues.store.scorecards import Scorecard
from engine.club.league import Ruling, corrections, undone_in, voided
from render.captions import Say
from render.wording import game_result

PAGE = 5
_MOST_NAMES = 6


def ruling_summary(ruling: Ruling, players: Mapping[int, ClubPlayer], say: Say) -> str:
    names = [player_name(players, player, say) for player in ruling.players[:_MOST_NAMES]]
    if len(ruling.players) > _MOST_NAMES:
        names.append("…")
    settlement = ruling.settlement
    figures = [figure_of(settlement, seat) for seat in range(len(settlement.results))] if settlement else []
    return say(
        f"league.ruling.{ruling.kind}",
        names=say("describe.comma").join(names) or say("league.no_champion"),
        points=game_result(ruling.amount),
        count=ruling.amount,
        game=ruling.game,
        scores=" / ".join(figures),
        carry=say(f"league.carry.{ruling.carry}"),
        entry=ruling.undoes,
    )


def ruling_text(ruling: Ruling, players: Mapping[int, ClubPlayer], say: Say, *, undone: bool = False) -> str:
    summary = ruling_summary(ruling, players, say)
    lines = [f"**#{ruling.number}** " + (say("league.undone", summary=summary) if undone else summary)]
    if ruling.reason:
        lines.append(f"> {plain(ruling.reason)}")
    moderator = f"<@{ruling.moderator}>" if ruling.moderator else say("club.nameless")
    return "\n".join([*lines, f"-# {moderator} · {timestamp(ruling.made_at, 'f')}"])


def log_page(log: Sequence[Ruling], page: int, players: Mapping[int, ClubPlayer], say: Say) -> list[str]:
    """The newest first."""
    undone = undone_in(log)
    shown = log[::-1][page * PAGE : (page + 1) * PAGE]
    return [ruling_text(each, players, say, undone=each.number in undone) for each in shown] or [say("league.no_log")]


def games_page(
    cards: Sequence[Scorecard], log: Sequence[Ruling], players: Mapping[int, ClubPlayer], say: Say
) -> list[str]:
    texts = []
    for card in cards:
        source = say(f"league.source.{card.source}", game=card.origin)
        texts.append(card_text(card, f"{say('league.game', game=card.number)} · {source}", log, players, say))
    return texts or [say("league.empty")]


def card_text(card: Scorecard, heading: str, log: Sequence[Ruling], players: Mapping[int, ClubPlayer], say: Say) -> str:
    """As its league's log leaves it."""
    marks = [heading, timestamp(card.played_at, "d")]
    correction = corrections(log).get(card.number or 0)
    if correction:
        marks.append(say("league.corrected"))
    if card.number in voided(log):
        marks.append(say("league.void"))
    settlement = correction or card.settlement
    return f"{' · '.join(marks)}\n{places_text(card.players, settlement, players, say)}"
