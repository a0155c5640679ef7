"""A league's picture in words."""

from bot.chat.message import length_of
from bot.play.describe.voice import LIMIT, plain_name
from render.captions import Say
from render.club.league_captions import LeagueChart, LeagueLine
from render.wording import game_result


def league_text(chart: LeagueChart, say: Say) -> str:
    """Names are cut as short as an alt text needs."""
    heading = " · ".join(filter(None, (chart.title, chart.subtitle)))
    for longest_name in 32, 16, 8:
        lines = [_line_text(line, say, longest_name) for line in chart.lines] or chart.advice
        text = "\n".join([heading, *lines])
        if length_of(text) <= LIMIT:
            break
    return text


def _line_text(line: LeagueLine, say: Say, longest_name: int) -> str:
    facts = [game_result(round(line.score)), line.games]
    if line.is_new:
        facts.append(say("league.new"))
    elif line.climb:
        facts.append(say("league.up" if line.climb > 0 else "league.down", places=abs(line.climb)))
    if line.champion:
        facts.append(say("league.champion"))
    elif line.finalist:
        facts.append(say("league.finalist"))
    if line.mine:
        facts.append(say("ranking.you"))
    place = say("club.position", position=line.place) if line.place else say("league.unlisted")
    name = plain_name(line.plate, longest_name)
    who = f"{place} {say('scorecard.guest', name=name) if line.is_guest else name}"
    return say("describe.seat_line", who=who, facts=say("describe.comma").join(facts))
