"""The club's pictures in words."""

from collections.abc import Iterable, Iterator

from bot.chat.message import length_of
from bot.play.describe.tiles import tiles_text
from bot.play.describe.voice import LIMIT, plain_name
from engine.club.ladder import rank_of
from render.captions import Plate, Say
from render.club import captions as facts
from render.club.captions import BarChart, Figure, Leaderboard, Line, Profile, RankGraph

_WAYPOINTS = 8


def _listed(parts: Iterable[str], say: Say) -> str:
    return say("describe.comma").join(filter(None, parts))


def _headed(heading: str, parts: Iterable[str], say: Say) -> str:
    return say("describe.seat_line", who=heading, facts=_listed(parts, say))


def _figures(figures: Iterable[Figure]) -> Iterator[str]:
    return (f"{figure.label} {figure.value}" for figure in figures)


def _honour(plate: Plate, say: Say) -> str:
    return say(f"club.look.{plate.honour}") if plate.honour else ""


def profile_text(profile: Profile, say: Say) -> str:
    return "\n".join(_profile(profile, say))[:LIMIT]


def _profile(profile: Profile, say: Say) -> Iterator[str]:
    career = profile.career
    standing = (profile.plate.rank, *facts.progress(profile, say), facts.byline(profile, say))
    yield _headed(plain_name(profile.plate, 32), standing, say)
    if honours := facts.shown_honours(profile, say):
        held = (
            say("profile.honour", what=what, look=say(f"club.look.{look}")) if look else what for look, what in honours
        )
        yield _headed(say("profile.honours"), held, say)
    if not career.games:
        yield from (say("profile.welcome"), *profile.advice)
        return
    yield say("describe.sentence", words=_listed(_figures(facts.totals(profile, say)), say))
    yield _headed(say("profile.places"), _figures(facts.places(profile, say)), say)
    yield _headed(say("profile.recent"), ["→".join(map(str, career.recent))], say)
    if note := facts.ranked_note(profile, say):
        yield note
    if not profile.ranked_games:
        return
    yield say("describe.sentence", words=_listed(_figures(facts.rates(career, say)), say))
    if not career.best:
        yield say("profile.no_best")
        return
    win = career.best.win
    (worth, yaku) = facts.best_hand(career.best, say)
    groups = (win.hand, () if win.tile is None else (win.tile,), *(meld.tiles for meld in win.melds))
    yield _headed(say("profile.best"), (worth, " | ".join(tiles_text(group, say) for group in groups), *yaku), say)


def line_text(line: Line, say: Say, longest_name: int) -> str:
    mark = say(f"club.crest.{line.crest}") if line.crest else say("club.position", position=line.position)
    you = say("ranking.you") if line.mine else ""
    about = line.value, line.detail, line.plate.rank, _honour(line.plate, say), you
    return _headed(f"{mark} {plain_name(line.plate, longest_name)}", about, say)


def leaderboard_text(board: Leaderboard, say: Say) -> str:
    for longest_name in 32, 16, 8:
        lines = [line_text(line, say, longest_name) for line in board.lines] or [say("ranking.vacant"), *board.advice]
        text = "\n".join([_headed(board.title, [board.subtitle], say), *lines])
        if length_of(text) <= LIMIT:
            break
    return text


def bar_chart_text(chart: BarChart, say: Say) -> str:
    lines = [_headed(plain_name(bar.plate, 28), (bar.value, bar.detail), say) for bar in chart.bars] or [chart.vacant]
    return "\n".join([_headed(plain_name(chart.plate, 32), [chart.subtitle], say), *lines])[:LIMIT]


def rank_graph_text(graph: RankGraph, say: Say) -> str:
    """The graph at a few evenly spaced games."""
    last = len(graph.points) - 1
    lines = [
        _headed(plain_name(graph.plate, 32), [graph.subtitle], say),
        say("describe.sentence", words=_listed(_figures(graph.figures), say)),
    ]
    for place in sorted({round(last * step / _WAYPOINTS) for step in range(1, _WAYPOINTS + 1)} - {0}):
        games, power = graph.points[place]
        lines.append(say("records.waypoint", games=games, rank=graph.rank_names[rank_of(power)], power=power))
    return "\n".join(lines)[:LIMIT]
