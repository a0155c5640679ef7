"""The club's pictures as parts of a message. They draw, so call them off the event loop."""

from collections.abc import Sequence

from bot.chat.message import Button, Picture, Screen, plain
from bot.features.ranks.buttons import OpenProfile, OpenRanking
from bot.features.ranks.describe import bar_chart_text, leaderboard_text, profile_text, rank_graph_text
from bot.play.captions import picture
from bot.play.offers import Entry
from render.captions import Say
from render.club.captions import BarChart, Leaderboard, Profile, RankGraph
from render.club.leaderboard import draw_leaderboard
from render.club.profile import draw_profile
from render.club.profile_pages import draw_bar_chart, draw_rank_graph


def ranks_entry(say: Say) -> Entry:
    return Entry(
        say("club.entry"), [Button(OpenProfile(), say("profile.open")), Button(OpenRanking(), say("ranking.open"))]
    )


def profile_part(profile: Profile, say: Say, *, text_only: bool = False) -> Picture | str:
    alt = profile_text(profile, say)
    return plain(alt) if text_only else picture("profile", lambda: draw_profile(profile, say).png(), alt)


def bar_chart_part(chart: BarChart, say: Say, *, text_only: bool = False) -> Picture | str:
    alt = bar_chart_text(chart, say)
    return plain(alt) if text_only else picture("profile-list", lambda: draw_bar_chart(chart, say).png(), alt)


def rank_graph_part(graph: RankGraph, say: Say, *, text_only: bool = False) -> Picture | str:
    alt = rank_graph_text(graph, say)
    return plain(alt) if text_only else picture("profile-rank", lambda: draw_rank_graph(graph, say).png(), alt)


def leaderboard_part(name: str, board: Leaderboard, say: Say, *, text_only: bool = False) -> Picture | str:
    alt = leaderboard_text(board, say)
    return plain(alt) if text_only else picture(name, lambda: draw_leaderboard(board, say).png(), alt)


def trophies_screen(month: str, boards: Sequence[Leaderboard], say: Say) -> Screen:
    pictures = (leaderboard_part(f"trophies-{number}", board, say) for number, board in enumerate(boards, 1))
    return Screen(say("ranking.awarded", month=month), *pictures)
