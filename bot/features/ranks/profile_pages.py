"""The pages behind a profile: rivals, yaku and the graph of rank."""

from collections.abc import Sequence

from bot.play.captions import rank_name
from engine.club.ladder import THRESHOLDS, rank_of
from engine.club.member_record import Rivalry
from engine.club.track_record import TrackRecord
from render.captions import Plate, Say
from render.club.captions import Bar, Figure, RankGraph, games_played
from render.wording import game_result, points

PAGE = 10


def rival_bars(rivalries: Sequence[Rivalry], page: int, say: Say) -> list[Bar]:
    """One more than a page, if there are more."""
    bars = []
    for rivalry in rivalries[page * PAGE : (page + 1) * PAGE + 1]:
        rival = rivalry.rival
        name = say("scorecard.guest", name=rival.name[:12]) if rival.is_namesake else rival.name
        value = say("records.above_below", above=rivalry.above, below=rivalry.below)
        detail = say("records.lead", lead=game_result(rivalry.lead))
        bars.append(Bar(Plate(name, rival.username), value, rivalry.above / rivalry.games, detail, against=True))
    return bars


def yaku_bars(record: TrackRecord, page: int, say: Say) -> list[Bar]:
    """One more than a page, if there are more. The commonest comes first."""
    ordered = sorted(record.yaku.items(), key=lambda pair: (-pair[1], pair[0]))
    bars = []
    for name, count in ordered[page * PAGE : (page + 1) * PAGE + 1]:
        share = count / record.career.wins
        detail = say("records.of_wins", share=f"{share:.1%}")
        bars.append(Bar(Plate(say(f"yaku.{name}")), say("records.times", count=count), share, detail))
    return bars


def rank_graph(plate: Plate, seats: int, record: TrackRecord, say: Say) -> RankGraph:
    curve = record.curve
    names = tuple(rank_name(rank, say) for rank in range(len(THRESHOLDS)))
    figures = tuple(
        Figure(say(label), say("records.rank_and_power", rank=names[rank_of(power)], power=points(power)))
        for label, power in (("records.now", curve.latest), ("records.peak", curve.peak))
    )
    subtitle = f"{say('records.page.rank')} · {say(f'club.seats.{seats}')} · {games_played(curve.games, say)}"
    return RankGraph(plate, subtitle, curve.points, names, figures)
