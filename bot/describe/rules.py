"""A rule set in words. Every number and every line is read from the composed rules, so a mix is told truly."""

from collections.abc import Iterator

from bot.catalogue import Words
from engine.calculator.problem import dealer_can_repeat
from engine.play.draws import pool_payments
from engine.play.outcomes import Ending
from engine.play.payments import YAKUMAN_CHIPS_ON_RON, YAKUMAN_CHIPS_ON_TSUMO
from engine.rules import Nagashi, Rules
from engine.scoring.value import riichi_value
from engine.variants.mix import compose, parts_of
from render.wording import points

Facts = Iterator[tuple[str, str]]  # a topic, and what the rules say of it


def layers(rules: Rules) -> list[str]:
    """The variants that make the rule set, its base first."""
    parts = parts_of(rules.name)
    return [variant.name for variant in (parts[0].base, *parts) if variant]


def special_rules(rules: Rules, name: str, say: Words) -> str:
    """One variant's own section, with this mix's numbers."""
    numbers = {"stake": rules.ready_stake, "indicators": rules.opening_indicators, "most": rules.most_indicators}
    return say(f"rule_set.{name}.rules", **numbers).strip()


def figures(rules: Rules, say: Words) -> Facts:
    yield "seats", str(rules.seats)
    yield "tiles", str(len(rules.tiles))
    yield "start", points(rules.start)
    yield "uma", " ".join(points(share // 1000, signed=True) for share in rules.uma)
    if rules.riichi:
        yield "riichi", points(rules.riichi_cost)
    if dealer_can_repeat(rules):
        yield "honba", points(rules.honba)


def essentials(rules: Rules, say: Words) -> Facts:
    yield "length", say(f"rule.length.{rules.length}", seats=rules.seats)
    if rules.value is riichi_value:
        yield "yaku", say("rule.yaku")
    several = "nearest" if rules.head_bump else "two" if Ending.TRIPLE_RON in rules.aborts else "all"
    yield "several", say(f"rule.several.{several}")
    if dealer_can_repeat(rules):
        yield "repeat", say("rule.repeat", honba=rules.repeat_honba)
    if rules.draw_payments is pool_payments:
        yield "pool", say("rule.pool", pool=3 * rules.ready_stake)
    yield "bust", say("rule.bust_at_zero") if rules.least_score > 0 else say("rule.bust_below_zero")
    yield "extension", say("rule.extension", target=rules.target) if rules.extension else say("rule.no_extension")
    if rules.chips:
        yield "chips", say("rule.chips", ron=YAKUMAN_CHIPS_ON_RON, tsumo=YAKUMAN_CHIPS_ON_TSUMO)


def playing(rules: Rules, say: Words) -> Facts:
    yield "calls", say("rule.calls") if rules.chi else say("rule.calls_no_chi")
    yield "swap", say("rule.swap") if rules.swap_calling else say("rule.no_swap")
    yield "last_discard", say("rule.last_discard")
    yield "furiten", say("rule.furiten") if rules.furiten else say("rule.no_furiten")
    if rules.riichi:
        needs = "more" if rules.riichi_reserve else "enough"
        yield "riichi_needs", say(f"rule.riichi.{needs}", cost=rules.riichi_cost, tiles=rules.seats)
        yield "riichi_kan", say("rule.strict_riichi_kan") if rules.strict_riichi_kan else say("rule.riichi_kan")
    if rules.most_indicators:
        yield "kan_dora", say("rule.kan_dora_at_once") if rules.kan_indicator_at_once else say("rule.kan_dora_later")
    yield "used_up", say("rule.used_up_by_melds") if rules.melds_use_up_waits else say("rule.used_up")


def scoring(rules: Rules, say: Words) -> Facts:
    if rules.value is riichi_value:
        yield "kiriage", say("rule.kiriage") if rules.kiriage else say("rule.no_kiriage")
        yield "double_wind", say("rule.double_wind", fu=rules.double_wind_fu)
        doubles = any(yakuman.closed > 1 for yakuman in rules.yakuman)
        yield "yakuman", say("rule.double_yakuman") if doubles else say("rule.single_yakuman")
        renhou = any(yakuman.name == "renhou" for yakuman in rules.yakuman)
        yield "renhou", say("rule.renhou") if renhou else say("rule.no_renhou")
        yield "tenhou", say("rule.tenhou")
        yield "kokushi", say("rule.kokushi_robs") if rules.kokushi_robs_closed_kan else say("rule.kokushi_cannot_rob")
    if rules.nagashi is not Nagashi.NONE:
        yield "nagashi", say(f"rule.nagashi.{rules.nagashi}")
    if rules.liable_for:
        yakuman = say("describe.comma").join(say(f"yaku.{name}") for name in rules.liable_for)
        yield "liability", say(f"rule.liable.{'whole' if rules.liable_for_whole_hand else 'share'}", yakuman=yakuman)
        yield "liable_honba", say("rule.liable_honba") if rules.liable_for_ron_honba else say("rule.discarder_honba")


def ending(rules: Rules, say: Words) -> Facts:
    if aborts := [say(f"ending.{each}") for each in Ending if each in rules.aborts]:
        yield "aborts", say("rule.aborts", aborts=say("describe.comma").join(aborts))
    if dealer_can_repeat(rules):
        yield "after_abort", say("rule.abort_repeats") if rules.abort_repeats else say("rule.abort_passes")
        if not rules.head_bump:
            yield "dealer_wins", say("rule.any_win_repeats") if rules.any_win_repeats else say("rule.nearest_repeats")
        yield "last_hand", say("rule.stop_at_target", target=rules.target) if rules.extension else say("rule.stop")
    yield "ties", say("rule.ties")
    yield "result", say("rule.oka", target=rules.target) if rules.oka else say("rule.no_oka", start=rules.start)


def marked(facts: Facts, rules: Rules, say: Words) -> Facts:
    """Adds the sign that `rule_source.<variant>.<topic>` gives a fact, unless another variant has changed the fact."""
    sources = [(name, _all_facts(compose(name), say)) for name in layers(rules)]
    for topic, text in facts:
        signs = [say.messages.get(f"rule_source.{name}.{topic}") for name, own in sources if own.get(topic) == text]
        yield topic, " ".join([text, *filter(None, dict.fromkeys(signs))])


def _all_facts(rules: Rules, say: Words) -> dict[str, str]:
    return dict(fact for facts in (figures, essentials, playing, scoring, ending) for fact in facts(rules, say))
