"""A rule set in words. Every number and every line is read from the composed rules, so a mix is told truly."""

from collections.abc import Iterator

from bot.base.catalogue import Words
from engine.calculator.problem import dealer_can_repeat
from engine.play.draws import pool_payments
from engine.play.outcomes import Ending
from engine.play.payments import YAKUMAN_CHIPS_ON_RON, YAKUMAN_CHIPS_ON_TSUMO
from engine.rules import Nagashi, Repeat, Rules
from engine.scoring.yakuman import RENHOU
from engine.variants.mix import compose, parts_of
from engine.variants.options import has_double_yakuman, has_kuitan
from render.wording import points

Facts = Iterator[tuple[str, str]]  # a topic, and what the rules say of it
_REPEATS = {Repeat.READY: "rule.repeat", Repeat.WIN: "rule.repeat_on_win", Repeat.NEVER: "rule.no_repeat"}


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
    if rules.needs_yaku:
        yield "yaku", _yaku_needed(rules, say)
    if rules.head_bump:
        several = "nearest"
    elif Ending.TRIPLE_RON in rules.aborts:
        several = "two"
    else:
        several = "all"
    yield "several", say(f"rule.several.{several}")
    if dealer_can_repeat(rules):
        yield "repeat", say(_REPEATS[rules.repeat], honba=rules.repeat_honba)
    if rules.seats == 3:
        yield "tsumo_loss", say("rule.tsumo_loss") if rules.tsumo_loss else say("rule.no_tsumo_loss")
    if rules.draw_payments is pool_payments:
        yield "pool", say("rule.pool", pool=rules.ready_pool)
    if not rules.bust:
        yield "bust", say("rule.no_bust")
    else:
        yield "bust", say("rule.bust_at_zero") if rules.least_score > 0 else say("rule.bust_below_zero")
    yield "extension", say("rule.extension", target=rules.target) if rules.extension else say("rule.no_extension")
    if rules.chips:
        yield "chips", say("rule.chips", ron=YAKUMAN_CHIPS_ON_RON, tsumo=YAKUMAN_CHIPS_ON_TSUMO)


def _yaku_needed(rules: Rules, say: Words) -> str:
    """With which of the optional yaku and dora count."""
    counts = {
        "kuitan": has_kuitan(rules),
        "ippatsu": bool(rules.yaku_named("ippatsu")),
        "ura": rules.ura_dora,
        "kan-dora": rules.kan_dora,
    }
    sentences = [say("rule.least_han", han=rules.min_han) if rules.min_han > 1 else say("rule.yaku")]
    for key, wanted in ("rule.counted", True), ("rule.not_counted", False):
        if names := [say(f"rule.extra.{name}") for name in counts if counts[name] == wanted]:
            sentences.append(say(key, names=say("describe.comma").join(names)))
    return say("rule.gap").join(sentences)


def playing(rules: Rules, say: Words) -> Facts:
    yield "calls", say("rule.calls") if rules.chi else say("rule.calls_no_chi")
    yield "swap", say("rule.swap") if rules.swap_calling else say("rule.no_swap")
    yield "last_discard", say("rule.last_discard")
    yield "furiten", say("rule.furiten") if rules.furiten else say("rule.no_furiten")
    if rules.riichi:
        yield "riichi_needs", _riichi_needs(rules, say)
        yield "riichi_kan", say("rule.strict_riichi_kan") if rules.strict_riichi_kan else say("rule.riichi_kan")
    if rules.most_indicators:
        yield "kan_dora", _kan_dora(rules, say)
    yield "used_up", say("rule.used_up_by_melds") if rules.melds_use_up_waits else say("rule.used_up")


def _riichi_needs(rules: Rules, say: Words) -> str:
    tiles = say("rule.tiles", tiles=rules.tiles_for_riichi(rules.seats))
    if not rules.bust:
        return say("rule.riichi.nothing", tiles=tiles)
    needs = "more" if rules.riichi_reserve else "enough"
    return say(f"rule.riichi.{needs}", cost=rules.riichi_cost, tiles=tiles)


def _kan_dora(rules: Rules, say: Words) -> str:
    if not rules.kan_dora:
        return say("rule.no_kan_dora")
    if not rules.kan_indicator_at_once:
        return say("rule.kan_dora_later")
    return say("rule.kan_dora_at_once") if rules.robbed_kan_indicator else say("rule.kan_dora_unless_robbed")


def _yakuman(rules: Rules, say: Words) -> str:
    sentences = (
        say("rule.yakuman_add_up") if rules.yakuman_add_up else say("rule.one_yakuman"),
        say("rule.double_yakuman") if has_double_yakuman(rules) else say("rule.single_yakuman"),
        say("rule.counted_yakuman") if rules.counted_yakuman else say("rule.no_counted_yakuman"),
    )
    return say("rule.gap").join(sentences)


def _renhou(rules: Rules, say: Words) -> str:
    renhou = rules.yaku_named("renhou")
    if not renhou:
        return say("rule.no_renhou")
    if renhou in rules.mangan_yaku:
        return say("rule.mangan_renhou")
    return say("rule.renhou") if renhou.holds is RENHOU.holds else say("rule.early_renhou")


def scoring(rules: Rules, say: Words) -> Facts:
    if rules.needs_yaku:
        yield "kiriage", say("rule.kiriage") if rules.kiriage else say("rule.no_kiriage")
        yield "double_wind", say("rule.double_wind", fu=rules.double_wind_fu)
        yield "yakuman", _yakuman(rules, say)
        yield "renhou", _renhou(rules, say)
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
    else:
        yield "aborts", say("rule.no_aborts")
    repeats = dealer_can_repeat(rules) and rules.repeat is not Repeat.NEVER
    if repeats and aborts:
        yield "after_abort", say("rule.abort_repeats") if rules.abort_repeats else say("rule.abort_passes")
    if dealer_can_repeat(rules) and not rules.head_bump:
        yield "dealer_wins", _several_winners(rules, say)
    if repeats:
        yield "last_hand", _last_hand(rules, say)
    ties = say("rule.shared_ties") if rules.shared_ties else say("rule.ties")
    pot = say("rule.first_takes_pot") if rules.first_takes_pot else say("rule.pot_stays")
    yield "ties", say("rule.gap").join((ties, pot))
    yield "result", say("rule.oka", target=rules.target) if rules.oka else say("rule.no_oka", start=rules.start)


def _several_winners(rules: Rules, say: Words) -> str:
    if rules.pays_each_winner:
        return say("rule.each_winner_paid")
    if rules.repeat is Repeat.NEVER:
        return say("rule.nearest_paid")
    return say("rule.any_win_repeats") if rules.any_win_repeats else say("rule.nearest_repeats")


def _last_hand(rules: Rules, say: Words) -> str:
    if not rules.agari_yame:
        return say("rule.no_stop")
    return say("rule.stop_at_target", target=rules.target) if rules.extension else say("rule.stop")


def marked(facts: Facts, rules: Rules, say: Words) -> Facts:
    """Adds the sign that `rule_source.<variant>.<topic>` gives a fact, unless another variant has changed the fact."""
    sources = [(name, _all_facts(compose(name), say)) for name in layers(rules)]
    for topic, text in facts:
        signs = [say.messages.get(f"rule_source.{name}.{topic}") for name, own in sources if own.get(topic) == text]
        yield topic, " ".join([text, *filter(None, dict.fromkeys(signs))])


def _all_facts(rules: Rules, say: Words) -> dict[str, str]:
    return dict(fact for facts in (figures, essentials, playing, scoring, ending) for fact in facts(rules, say))
