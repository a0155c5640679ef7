"""The broadcast in words: a line for each moment, and the position with all that a viewer is shown of it."""

from collections.abc import Iterator, Sequence

from bot.play.describe.position import table_lines
from bot.play.describe.tiles import tile_label
from bot.play.describe.voice import LIMIT, Brevity, Voice, plain_name, sentences, within_limit
from engine.play.outcomes import Ending, Win
from engine.play.payments import score_of
from engine.play.table import View
from engine.tiles import tile_of
from engine.watching.insight import Insight, deals_in, holders, insights_of
from engine.watching.moments import Happening, Moment
from engine.watching.needs import is_last_hand, lead_of, need_of
from engine.watching.winners import wins_by_tile
from render import wording
from render.captions import Captions
from render.watching.wording import need_text, readiness_of, value_of
from render.wording import points

LONGEST_NAME = 20
MOST_YAKU = 3
ABOUT_NOBODY = (Happening.DEAL, Happening.LAST_DEAL, Happening.QUIET, Happening.NO_WIN)


def focus_of(moment: Moment) -> int | None:
    return None if moment.happening in ABOUT_NOBODY else moment.seat


def commentary(moment: Moment, view: View, captions: Captions) -> str:
    """The view is the open one at that moment."""
    return _Commentator(view, captions).line(moment)


class _Commentator:
    def __init__(self, view: View, captions: Captions) -> None:
        self.view = view
        self.say = captions.say
        self.names = [plain_name(plate, LONGEST_NAME) for plate in captions.plates]
        self.insights = insights_of(view)

    def line(self, moment: Moment) -> str:
        say = self.say
        values = self._values(moment)
        match moment.happening:
            case Happening.DEAL:
                return self._state_of_play(at_deal=True)
            case Happening.QUIET:
                return self._state_of_play(at_deal=False)
            case Happening.LAST_DEAL:
                return self._last_deal()
            case Happening.READY if moment.meld:
                return sentences(say("commentary.call_ready", **values), self._prospects(moment.seat))
            case Happening.READY | Happening.NEW_WAIT | Happening.RIICHI:
                return sentences(say(f"commentary.{moment.happening}", **values), self._prospects(moment.seat))
            case Happening.WIN:
                return self._win(moment.seat, values)
            case Happening.NO_WIN:
                return self._no_win()
        return say(f"commentary.{moment.happening}", **values)

    def _values(self, moment: Moment) -> dict[str, str]:
        say = self.say
        values = {"name": self.names[moment.seat], "waits": self._waits(moment.seat)}
        if moment.other is not None:
            values["other"] = self.names[moment.other]
        if moment.tile is not None:
            values["tile"] = tile_label(moment.tile, say)
        if meld := moment.meld:
            values["call"] = say(f"describe.meld.{meld.type}")
            values["called"] = tile_label(meld.tiles[0] if meld.called is None else meld.called, say)
        return values

    def _named(self, seats: Sequence[int]) -> str:
        return self.say("describe.comma").join(self.names[seat] for seat in seats)

    def _waits(self, seat: int) -> str:
        labels = (tile_label(tile_of(wait.kind), self.say) for wait in self.insights[seat].waits)
        return self.say("commentary.or").join(labels)

    def _prospects(self, seat: int) -> str:
        say = self.say
        insight = self.insights[seat]
        if not any(wait.points for wait in insight.waits):
            return say("commentary.without_yaku")
        if not insight.in_wall:
            left = say("commentary.none_left", value=value_of(insight, say))
        else:
            left = say("commentary.left", count=insight.in_wall, value=value_of(insight, say))
        if insight.furiten:
            return sentences(left, say("commentary.is_furiten"))
        return left if insight.ron_kinds else sentences(left, say("commentary.tsumo_only"))

    def _state_of_play(self, *, at_deal: bool) -> str:
        say = self.say
        playing = sorted(self.view.still_in, key=self.view.wind_of)
        ready = [seat for seat in playing if self.insights[seat].waits]
        if len(ready) > 1 and not any(self.insights[seat].in_wall for seat in ready):
            return say("commentary.dead_race", names=self._named(ready))
        if len(ready) > 1:
            counts = (say("commentary.racer", name=self.names[s], count=self.insights[s].in_wall) for s in ready)
            return say("commentary.race", racers=say("describe.comma").join(counts))
        if ready:
            return self._lone_wait(ready[0])
        away = min(self.insights[seat].away for seat in playing)
        closest = [seat for seat in playing if self.insights[seat].away == away]
        if len(closest) == len(playing):
            return say("commentary.all_level", count=away)
        return say("commentary.deal" if at_deal else "commentary.quiet", names=self._named(closest), count=away)

    def _lone_wait(self, seat: int) -> str:
        insight = self.insights[seat]
        waiting = self.say("commentary.waiting", name=self.names[seat], waits=self._waits(seat), count=insight.in_wall)
        if holding := holders(self.view, insight, seat):
            return sentences(waiting, self.say("commentary.holders", names=self._named(holding)))
        return waiting

    def _last_deal(self) -> str:
        say = self.say
        first, second, *_ = self.view.ranking()
        lead = say("commentary.last_deal", name=self.names[first], points=points(lead_of(self.view)))
        need = need_of(self.view, second)
        assert need, "nobody has won at the deal"
        return sentences(lead, say("commentary.chaser", name=self.names[second], need=need_text(need, say)))

    def _win(self, seat: int, values: dict[str, str]) -> str:
        say = self.say
        *nearer, win = wins_by_tile(self.view.log)[-1]
        if nearer:
            return self._several_wins([*nearer, win], values)
        taken = points(wording.takings(self.view, seat).total)
        if win.tile is None:
            return say("commentary.nagashi", name=values["name"], points=taken)
        score = score_of(win)
        names = [name for name, _ in wording.score_lines(score, say)]
        yaku = say("describe.comma").join(names[:MOST_YAKU])
        if len(names) > MOST_YAKU:
            yaku += "…"
        worth = wording.limit_name(score, say) or wording.han_and_fu(score, say)
        won = say("commentary.tsumo" if win.source is None else "commentary.ron", **values)
        return sentences(won, say("commentary.worth", yaku=yaku, worth=worth, points=taken))

    def _several_wins(self, wins: Sequence[Win], values: dict[str, str]) -> str:
        """This can be the line that stays in the channel, so it tells every winner's takings."""
        say = self.say
        key = "commentary.double_ron" if len(wins) == 2 else "commentary.triple_ron"
        lines = [say(key, other=values["other"], tile=values["tile"])]
        for win in wins:
            score = score_of(win)
            worth = wording.limit_name(score, say) or wording.han_and_fu(score, say)
            taken = points(wording.takings(self.view, win.seat).total)
            lines.append(say("commentary.takes", name=self.names[win.seat], worth=worth, points=taken))
        return sentences(*lines)

    def _no_win(self) -> str:
        say = self.say
        result = self.view.result
        assert result, "the moment is the hand's end"
        ending = say("describe.sentence", words=say(f"ending.{result.ending}"))
        if result.ending is Ending.TRIPLE_RON:
            callers = self._named(self.view.others(self.view.turn))
            return sentences(ending, say("commentary.all_ron", names=callers, other=self.names[self.view.turn]))
        if not wording.readiness(self.view, 0, say):
            return ending
        if not result.ready:
            return sentences(ending, say("commentary.nobody_ready"))
        return sentences(ending, say("commentary.were_ready", names=self._named(result.ready)))


def broadcast_text(view: View, captions: Captions, limit: int = LIMIT) -> str:
    """The alt text. Waits come first, since they are what only a broadcast tells."""
    insights = insights_of(view)

    def tell(voice: Voice) -> Iterator[str]:
        for seat in sorted(view.still_in, key=view.wind_of):
            facts = voice.listed(_facts(voice, insights, seat))
            yield voice.say("describe.seat_line", who=voice.who(seat), facts=facts)
        yield from table_lines(voice)

    return within_limit(view, captions, tell, limit)


def _facts(voice: Voice, insights: list[Insight], seat: int) -> Iterator[str]:
    say = voice.say
    view = voice.view
    insight = insights[seat]
    yield readiness_of(view, seat, insight, say)
    if insight.waits and voice.brevity < Brevity.BARE:
        waits = " ".join(f"{voice.tiles([tile_of(wait.kind)])}×{wait.in_wall}" for wait in insight.waits)
        yield say("watch.alt.waits", waits=waits)
    elif insight.waits:
        yield f"{voice.tiles(tile_of(wait.kind) for wait in insight.waits)}×{insight.in_wall}"
    if insight.waits:
        yield value_of(insight, say)
    if dangerous := deals_in(view, insights, seat):
        yield say("watch.alt.deals_in", tiles=voice.tiles(dict.fromkeys(dangerous)))
    if is_last_hand(view) and not view.players[seat].river and (need := need_of(view, seat)):
        yield say("need.to_pass", name=voice.wind(need.rival), need=need_text(need, say))
