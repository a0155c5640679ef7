"""The words that the glossary explains, by topic. Each has `word.NAME.names` and `.means` in the catalogue."""

_LISTED = {
    "tiles": "suit honour wind double-wind dragon terminal simple red-five glass",
    "hand": (
        "set run triplet pair closed meld ready shanten helpers unseen wait two-sided closed-wait edge-wait"
        " single-wait two-pairs atozuke"
    ),
    "play": (
        "round all-last dealer wall dead-wall draw discard river call chi pon kan closed-kan added-kan pass ron tsumo"
        " win exhausted abort nine-terminals four-winds four-kans four-riichi triple-ron"
    ),
    "defence": "furiten deal-in fold safe suji kabe dama",
    "scoring": (
        "yaku yakuhai han fu basic-points dora indicator ura mangan haneman baiman sanbaiman yakuman honba"
        " pot liability result uma oka chips bust"
    ),
    "modes": "rule-set dice pull exchange void face-down card",
    "kawa": (
        "panel lobby clock substitute level auto-discard slam coach replay sealed-wall mjai broadcast pick"
        " direct queue puzzle"
    ),
    "club": "ranked rank power flags belt trophy ranking comeback tournament league final penalty chombo",
}
TOPICS = {topic: terms.split() for topic, terms in _LISTED.items()}  # a menu holds 25
EXAMPLES = {  # groups of tiles, and signs between them
    "suit": "123m 123p 123s",
    "honour": "1234z 567z",
    "wind": "1234z",
    "double-wind": "111z",
    "dragon": "567z",
    "terminal": "19m19p19s",
    "simple": "2345678p",
    "red-five": "0m0p0s",
    "set": "234m 888p",
    "run": "456s",
    "triplet": "888p",
    "pair": "99m",
    "ready": "234m 678p 777z 99p 45s",
    "wait": "45s → 36s",
    "two-sided": "45s → 36s",
    "closed-wait": "46p → 5p",
    "edge-wait": "12m → 3m",
    "single-wait": "3z → 3z",
    "two-pairs": "22p 88s → 2p8s",
    "chi": "45s + 3s → 345s",
    "pon": "77z + 7z → 777z",
    "kan": "888p + 8p → 8888p",
    "win": "234m 678p 456s 777z 99p",
    "nine-terminals": "19m19p1s1257z",
    "suji": "4p → 17p",
    "kabe": "8888p → 9p",
    "yakuhai": "555z 666z 777z",
    "dora": "3p → 4p",
    "indicator": "9s → 1s",
    "yakuman": "19m19p19s12345677z",
    "pull": "4z",
}
