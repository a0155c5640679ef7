"""The end of a hand, the end of a game, and the cards, in words."""

from collections.abc import Iterator, Mapping, Sequence

from bot.play.describe.position import dora_text
from bot.play.describe.voice import Brevity, Voice, plain_name, sentences, within_limit
from engine.play.outcomes import Standing, Win
from engine.play.table import View
from render import wording
from render.captions import Captions, Gains, Say
from render.wording import points


def result_text(view: View, captions: Captions) -> str:
    return within_limit(view, captions, _result)


def _result(voice: Voice) -> Iterator[str]:
    view = voice.view
    say = voice.say
    result = voice.view.result
    assert result, "the hand has not ended"
    yield say("describe.ended", round=wording.round_name(view.round, say), ending=say(f"ending.{result.ending}"))
    yield from (_win(voice, win) for win in result.wins)
    if result.wins:
        yield sentences(dora_text(voice), say("describe.ura", tiles=voice.tiles(result.ura)) if result.ura else "")
    for seat, tiles in enumerate(result.shown):
        if tiles is not None and not wording.win_of(view, seat):
            waits = wording.shown_waits(view, seat)
            yield sentences(
                say("describe.sentence", words=voice.listed((voice.who(seat), wording.readiness(view, seat, say)))),
                say("describe.hand", tiles=voice.tiles(tiles)),
                voice.melds(seat),
                say("describe.waits", tiles=voice.tiles(waits)) if waits else "",
            )
    if voice.brevity < Brevity.BARE:
        for paid in wording.ledger(view.payments):
            yield say(
                "describe.paid",
                payers=voice.listed(map(voice.wind, paid.payers)),
                payee=voice.wind(paid.payee),
                amount=wording.paid_amount(paid, say),
                reason=say(f"reason.{paid.reason}"),
            )
    for seat in view.ranking():
        chips = wording.net(view.chip_payments, seat)
        facts = (
            f"{points(view.scores[seat])} ({points(view.scores[seat] - view.opening_scores[seat], signed=True)})",
            say("picture.chips", count=points(chips, signed=True)) if chips else "",
        )
        yield say("describe.seat_line", who=voice.who(seat), facts=voice.listed(facts))


def _win(voice: Voice, win: Win) -> str:
    say = voice.say
    score = win.score
    assert score, "a win is shown whole once the hand has ended"
    how = wording.win_name(win, say).rstrip("!")
    if win.tile is not None:
        how += f" {voice.tiles([win.tile])}"
    if win.source is not None:
        how = say("describe.meld_from", meld=how, source=voice.wind(win.source))
    worth = (wording.han_and_fu(score, say), wording.limit_name(score, say))
    taken = wording.takings(voice.view, win.seat)
    total = points(taken.total)
    if taken.extras and voice.brevity < Brevity.BARE:
        total = say("describe.made_of", paid=total, parts=voice.listed(wording.takings_parts(taken, score, say)))
    lines = wording.score_lines(score, say)
    yaku = voice.listed(name if voice.brevity >= Brevity.BARE else f"{name} {value}" for name, value in lines)
    return sentences(
        say("describe.seat_line", who=voice.who(win.seat), facts=voice.listed((how, *worth, total))),
        say("describe.hand", tiles=voice.tiles(win.hand)) if win.hand else "",
        voice.melds(win.seat),
        say("describe.sentence", words=yaku) if voice.brevity < Brevity.BAREST else "",
    )


def standings_text(standings: Sequence[Standing], captions: Captions, gains: Mapping[int, Gains] | None) -> str:
    say = captions.say
    lines = [say("describe.sentence", words=say("picture.standings"))]
    for standing in standings:
        facts = [points(standing.score), say("describe.result", result=wording.game_result(standing.result))]
        if standing.chips is not None:
            facts.append(say("picture.chips", count=points(standing.chips, signed=True)))
        if gained := (gains or {}).get(standing.seat):
            facts += (*gained.facts, *gained.cheers)
        who = f"{say(f'picture.place.{standing.shown_place}')} {plain_name(captions.plates[standing.seat], 32)}"
        lines.append(say("describe.seat_line", who=who, facts=say("describe.comma").join(facts)))
    return "\n".join(lines)


def cards_text(cards: Sequence[str], say: Say) -> str:
    return "\n".join(
        say("describe.card", name=say(f"card.{card}.name"), effect=say(f"card.{card}.effect")) for card in cards
    )
