"""What a house option is, and how its typed value is read (H1)."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import InputError
from engine.rules import Rules
from engine.text import fold

ON = "on"
OFF = "off"
LEAST_POINTS = 1_000
MOST_POINTS = 500_000
MOST_UMA = 999  # thousands
_OTHER_WORDS = {
    **dict.fromkeys(("yes", "true", "ari", "あり", "アリ", "有", "有り", "オン"), ON),
    **dict.fromkeys(("no", "false", "none", "nashi", "なし", "ナシ", "無", "無し", "オフ"), OFF),
    "満貫": "mangan",
    "役満": "yakuman",
}


class OptionTopic(StrEnum):
    POINTS = "points"
    DORA = "dora"
    YAKU = "yaku"
    SCORING = "scoring"
    PLAY = "play"
    ENDING = "ending"


class ValueKind(StrEnum):
    SWITCH = "switch"  # on or off
    CHOICE = "choice"  # one of the option's values
    POINTS = "points"  # any hundreds: the option's values are only suggestions
    UMA = "uma"  # any that sums to 0: the same


class Obstacle(StrEnum):
    """Why a rule set cannot take an option."""

    NO_YAKU = "no_yaku"
    NO_DORA = "no_dora"
    GLASS = "glass"
    NO_REPEATS = "no_repeats"
    PLAYS_ON = "plays_on"
    FIXED_HANDS = "fixed_hands"
    FOUR_SEATS = "four_seats"


_OBSTACLES = {
    Obstacle.NO_YAKU: "it is not played with riichi's yaku and scoring",
    Obstacle.NO_DORA: "it has no dora",
    Obstacle.GLASS: "its glass tiles include no red fives",
    Obstacle.NO_REPEATS: "its dealer never repeats",
    Obstacle.PLAYS_ON: "a liable player could already be out of the hand",
    Obstacle.FIXED_HANDS: "it always plays its hands out, and no more of them",
    Obstacle.FOUR_SEATS: "it has four seats, so no share is missing",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseOption:
    """Values are text, spelled as in a rule string."""

    name: str
    aliases: tuple[str, ...]
    topic: OptionTopic
    kind: ValueKind
    values: Callable[[Rules], tuple[str, ...]]  # for a menu
    obstacle: Callable[[Rules], Obstacle | None]  # None where the option applies
    read: Callable[[Rules], str]
    change: Callable[[Rules, str], Rules]  # given a value from `parse`; `mix.with_option` also renames the rules

    def parse(self, rules: Rules, typed: str) -> str:
        """The value's one spelling, or an error that says why these rules cannot take it."""
        if obstacle := self.obstacle(rules):
            message = f"{rules.name} cannot take {self.name}: {_OBSTACLES[obstacle]}"
            raise InputError(message, f"option_{obstacle}", option=self.name, first=rules.name)
        text = fold(typed).replace(" ", "").replace("\N{MINUS SIGN}", "-")
        if self.kind is ValueKind.POINTS:
            return self._points(rules, text)
        if self.kind is ValueKind.UMA:
            return self._uma(rules, text)
        return self._choice(rules, text)

    def _choice(self, rules: Rules, text: str) -> str:
        values = self.values(rules)
        word = _OTHER_WORDS.get(text, text)
        if word == OFF and "0" in values:
            return "0"
        if word in values:
            return word
        listed = ", ".join(values)
        details = self._refusal(text, _nearest(word, values))
        message = f"{self.name} takes one of {listed}, not {text[:20]!r}: the nearest is {details['nearest']}"
        raise InputError(message, "option_value", values=listed, **details)

    def _points(self, rules: Rules, text: str) -> str:
        digits = re.sub(r"[,._'](?=[0-9]{3})", "", text)
        nearest = self.read(rules)
        if re.fullmatch("[0-9]+", digits):
            points = int(digits)
            if points % 100 == 0 and LEAST_POINTS <= points <= MOST_POINTS:
                return str(points)
            nearest = str(min(max(round(points, -2), LEAST_POINTS), MOST_POINTS))
        details = self._refusal(text, nearest)
        takes = f"points in whole hundreds from {LEAST_POINTS:,} to {MOST_POINTS:,}"
        message = f"{self.name} takes {takes}, not {text[:20]!r}: the nearest is {details['nearest']}"
        raise InputError(message, "option_points", least=LEAST_POINTS, most=MOST_POINTS, **details)

    def _uma(self, rules: Rules, text: str) -> str:
        uma = uma_of(text) if re.fullmatch("[+-]?[0-9]{1,3}(/[+-]?[0-9]{1,3})+", text) else ()
        if len(uma) == rules.seats and sum(uma) == 0 and list(uma) == sorted(uma, reverse=True):
            return spell_uma(uma)
        details = self._refusal(text, _nearest_uma(text, rules))
        takes = f"thousands for {rules.seats} places, from first to last, that sum to 0"
        message = f"{self.name} takes {takes}, not {text[:20]!r}: the nearest is {details['nearest']}"
        raise InputError(message, "option_uma", seats=rules.seats, **details)

    def _refusal(self, text: str, nearest: str) -> dict[str, str]:
        return {"option": self.name, "text": text[:20], "nearest": f"{self.name}={nearest}"}


def uma_of(text: str) -> tuple[int, ...]:
    """In points, by place. Two numbers stand for four."""
    uma = [1000 * int(number) for number in text.split("/")]
    if len(uma) == 2:
        uma += [-uma[1], -uma[0]]
    return tuple(uma)


def spell_uma(uma: tuple[int, ...]) -> str:
    if len(uma) == 4 and uma[0] == -uma[3]:
        uma = uma[:2]
    return "/".join(str(points // 1000) for points in uma)


def _nearest(word: str, values: tuple[str, ...]) -> str:
    if word.isdecimal() and all(value.isdecimal() for value in values):
        return min(values, key=lambda value: abs(int(value) - int(word)))
    return difflib.get_close_matches(word[:20], values, n=1, cutoff=0)[0]


def _nearest_uma(text: str, rules: Rules) -> str:
    """An even one, from the largest and the smallest number typed."""
    numbers = [int(digits) for digits in re.findall("[0-9]+", re.sub(r",(?=[0-9]{3})", "", text))]
    sizes = [min(number // 1000 if number > MOST_UMA else number, MOST_UMA) for number in numbers]
    if not sizes:
        return spell_uma(rules.uma)
    if rules.seats == 3:
        return f"{max(sizes)}/0/{-max(sizes)}"
    return f"{max(sizes)}/{min(sizes)}"
