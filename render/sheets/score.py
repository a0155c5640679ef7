"""The calculator's answer."""

from collections import Counter
from collections.abc import Iterator

from engine.calculator.answer import Answer, Discards, Progress, ScoredWait, Waits
from engine.calculator.circumstances import Circumstance
from engine.calculator.problem import Problem
from engine.calculator.worth import Payout
from engine.play.outcomes import Reason
from engine.scoring.dora import dora_kinds
from engine.scoring.score import Score
from engine.tiles import tile_of
from render import wording
from render.captions import Say
from render.sheets.blocks import Block, Choice, Cluster, Label, Lines, Prose, Section, Sheet, Tiles, Total
from render.tiles.sprites import Look
from render.wording import points

MOST_CHOICES = 4


def score_sheet(problem: Problem, answer: Answer, rules_title: str, say: Say) -> Sheet:
    hand = _hand(problem, say, won=isinstance(answer, Payout))
    match answer:
        case Payout(score):
            title = say("shout.tsumo") if problem.tsumo else say("shout.ron")
            sections = [hand, *score_sections(problem, answer, say)]
            return Sheet(title, rules_title, sections, grand="yakuman" in score.limit)
        case Waits():
            return Sheet(say("calculator.ready"), rules_title, [hand, *_waits(problem, answer, say)])
        case Progress():
            return Sheet(_distance(answer, say), rules_title, [hand, _helpers(answer, say)])
        case Discards():
            return Sheet(say("calculator.discards"), rules_title, [hand, *_discards(answer, say)])


def _hand(problem: Problem, say: Say, *, won: bool) -> Section:
    held = [Cluster(problem.tiles if won else sorted(problem.concealed))]
    if won and problem.last is not None:
        held.append(Cluster([problem.last], look=Look.RINGED))
    dora = frozenset(dora_kinds(problem.rules, (*problem.dora, *problem.ura)))
    blocks: list[Block] = [Tiles([*held, *map(Cluster, problem.melds)], 74, dora)]
    shelves = (
        (problem.dora, say("picture.indicators")),
        (problem.ura, say("picture.ura")),
        (problem.pulled, say("calculator.pulled")),
    )
    if indicators := [Cluster(tiles, caption) for tiles, caption in shelves if tiles]:
        blocks.append(Tiles(indicators, 54))
    said = problem.circumstances - {Circumstance.TSUMO, Circumstance.RON}
    facts = [
        say("calculator.seat", wind=say(f"wind.{problem.seat}")) if problem.seat else say("calculator.dealer"),
        say("calculator.round", wind=say(f"wind.{problem.round}")),
    ]
    if problem.honba:
        facts.append(say("picture.honba", count=problem.honba))
    if not won:
        facts += (say(f"circumstance.{each}") for each in Circumstance if each in said)
    facts += (say(f"card.{card}.name") for card in problem.rules.cards)
    return Section([*blocks, Prose(" · ".join(facts), quiet=True)])


def score_sections(problem: Problem, paid: Payout, say: Say) -> Iterator[Section]:
    score = paid.score
    yaku = wording.score_lines(paid.score, say)
    han = say("picture.han", han=score.han) if score.han else ""
    yield Section([Label(say("calculator.yaku"), han), Lines(yaku, 2 if len(yaku) > 2 and score.han else 1)])
    if score.fu_parts:
        yield Section([Label(say("calculator.fu"), say("fu.count", fu=score.fu)), Lines(_fu_lines(score, say), 2)])
    total = Total(wording.han_and_fu(score, say), wording.limit_name(score, say), points(paid.total))
    yield Section([total, Lines([*_payers(problem, paid, say), *_extras(paid, say)])], bright=True)


def _fu_lines(score: Score, say: Say) -> list[tuple[str, str]]:
    lines = [(say(f"fu.{part.name}"), str(part.value)) for part in score.fu_parts]
    rounding = score.fu - sum(part.value for part in score.fu_parts)
    if rounding:
        lines.append((say("fu.rounding"), str(rounding)))
    return lines


def _payers(problem: Problem, paid: Payout, say: Say) -> list[tuple[str, str]]:
    owed: Counter[int] = Counter()
    for each in paid.transfers:
        owed[each.payer] += each.amount
    most = max(owed.values())
    least = min(owed.values())
    if not problem.tsumo:
        return [(say("calculator.discarder_pays"), points(most))]
    if most == least:
        return [(say("calculator.each_pays", count=len(owed)), points(most))]
    others = say("calculator.others_pay") if len(owed) > 2 else say("calculator.other_pays")
    return [(say("calculator.dealer_pays"), points(most)), (others, points(least))]


def _extras(paid: Payout, say: Say) -> list[tuple[str, str]]:
    extras: Counter[Reason] = Counter()
    for each in paid.transfers:
        extras[each.reason] += each.amount
    del extras[Reason.WIN]
    lines = [(say("calculator.included", reason=say(f"reason.{why}")), points(part)) for why, part in extras.items()]
    if paid.chips:
        lines.append((say("reason.chips"), points(paid.chips, signed=True)))
    return lines


def _worth(paid: Payout | None, how: str, say: Say) -> tuple[str, str]:
    if not paid:
        return say("calculator.worth", how=how, worth=say("calculator.no_yaku")), "—"
    worth = " ".join(filter(None, (wording.han_and_fu(paid.score, say), wording.limit_name(paid.score, say))))
    return say("calculator.worth", how=how, worth=worth), points(paid.total)


def _waits(problem: Problem, answer: Waits, say: Say) -> Iterator[Section]:
    """Waits that are worth the same, for the same reasons, share a section."""
    alike: dict[tuple[str, tuple[str, str], tuple[str, str]], list[ScoredWait]] = {}
    for wait in sorted(answer.waits, key=lambda wait: -wait.tsumo.total if wait.tsumo else 0):
        paid = wait.ron or wait.tsumo
        names = say("describe.comma").join(name for name, _ in wording.score_lines(paid.score, say)) if paid else ""
        ron = _worth(wait.ron, say("verb.ron"), say)
        tsumo = _worth(wait.tsumo, say("verb.tsumo"), say)
        alike.setdefault((names, ron, tsumo), []).append(wait)
    for (names, ron, tsumo), waits in alike.items():
        label = Label(say("calculator.wait"), say("calculator.unseen", count=sum(wait.unseen for wait in waits)))
        tiles = Tiles([Cluster([wait.tile for wait in waits])], 74)
        yaku = [Prose(names, quiet=True)] if names else []
        yield Section([label, tiles, *yaku, Lines([ron, tsumo])])
    if not alike:
        yield Section([Prose(say("calculator.used_up"))])
    elif problem.closed and problem.rules.riichi and not problem.riichi:
        yield Section([Prose(say("calculator.without_riichi"), quiet=True)])


def _helping(progress: Progress, say: Say) -> str:
    if progress.steps and len(progress.helpers) > 1:
        return say("calculator.helping", kinds=len(progress.helpers), count=progress.unseen)
    return say("calculator.unseen", count=progress.unseen)


def _distance(progress: Progress, say: Say) -> str:
    return say("calculator.steps", steps=progress.steps) if progress.steps else say("calculator.ready")


def _helpers(progress: Progress, say: Say) -> Section:
    counted = [Cluster([tile_of(kind)], f"×{left}") for kind, left in progress.helpers.items()]
    rows = [Tiles(counted[first : first + 12], 66) for first in range(0, len(counted), 12)]
    return Section([Label(say("calculator.helpers"), _helping(progress, say)), *rows])


def _discards(answer: Discards, say: Say) -> Iterator[Section]:
    choices = [(choice.discard, choice) for choice in answer.choices if choice.discard is not None]
    for tile, choice in choices[:MOST_CHOICES]:
        row = Choice(tile, _distance(choice, say), _helping(choice, say), [tile_of(kind) for kind in choice.helpers])
        yield Section([row], bright=choice.unseen == answer.choices[0].unseen)
    if others := [Cluster([tile], str(choice.unseen)) for tile, choice in choices[MOST_CHOICES:]]:
        yield Section([Prose(say("calculator.others"), quiet=True), Tiles(others, 54)])
