"""Yaku, each with its worth, what it needs and an example."""

from collections.abc import Sequence

from engine.calculator.examples import Example, YakuEntry
from engine.calculator.notation import read
from render.captions import Say
from render.sheets.blocks import Cluster, Label, Prose, Section, Sheet, Tiles
from render.sheets.score import score_sections
from render.tiles.sprites import Look


def yaku_sheet(entries: Sequence[YakuEntry], title: str, aside: str, say: Say) -> Sheet:
    sections = [yaku_section(entry, say) for entry in entries]
    return Sheet(title, aside, sections, grand=all(entry.yakuman for entry in entries))


def one_yaku_sheet(entry: YakuEntry, rules_title: str, say: Say) -> Sheet:
    """With its example scored."""
    scored = score_sections(*entry.scored, say) if entry.scored else ()
    return Sheet(say("yaku_list.one"), rules_title, [yaku_section(entry, say), *scored], entry.yakuman)


def yaku_section(entry: YakuEntry, say: Say) -> Section:
    label = Label(say(f"yaku.{entry.name}"), _worth(entry, say), say(f"yaku_alias.{entry.name}"))
    needs = say("yaku_list.early_renhou") if entry.early else say(f"yaku_needs.{entry.name}")
    return Section([label, Prose(needs), _example(entry.example)])


def closed_worth(entry: YakuEntry, say: Say) -> str:
    if entry.yakuman:
        return say("limit.yakuman") if entry.closed == 1 else say("limit.double-yakuman")
    if entry.mangan:
        return say("limit.mangan")
    han = say("picture.han", han=entry.closed)
    return f"+{han}" if entry.bonus else han


def _worth(entry: YakuEntry, say: Say) -> str:
    worth = closed_worth(entry, say)
    if entry.open == entry.closed:
        return worth
    return say("yaku_list.open", worth=worth, han=entry.open) if entry.open else say("yaku_list.closed", worth=worth)


def _example(example: Example) -> Tiles:
    """Groups that have no part in the yaku are dimmed."""
    clusters = []
    for place, typed in enumerate(map(read, example.hand.split())):
        look = Look.DIMMED if 0 < example.telling <= place else Look.PLAIN
        if typed.marked:
            look |= Look.RINGED
        clusters.append(Cluster(typed.melds[0] if typed.melds else typed.tiles or typed.marked, look=look))
    return Tiles(clusters, 62)
