"""Any `custom_id` gets a result or a clear refusal, and a stranger's changes nothing."""

from random import Random

from tests.bot.dealing import deal
from tests.bot.hands import with_pinfu_in_south
from tests.bot.parlour import words_of

FIELDS = [
    "1",
    "1",
    "1",
    "0",
    "0",
    "2",
    "3",
    "99",
    "",
    "-1",
    "１",
    "9" * 19,
    "9" * 25,
    "1.2",
    "0.0.14",
    "x",
    "'",
    "@everyone",
]
FIELDS += ["play", "pick", "verb", "next", "riichi", "more", "arrange", "slam", "auto_sort", "back", "None", "東"]


def forged_ids(routes, chance, count):
    ending = {"end", "cancel", "forget"}  # these would rightly end the game
    # These give a stranger a hand of their own:
    dealing = {"tutorial", "chapter", "practice", "try-hand", "play-now", "mode", "mode-lobby", "lobby"}
    kinds = sorted(routes.presses.keys() - ending - dealing)
    for _ in range(count):
        yield ":".join([chance.choice([*kinds, "nothing"]), *chance.choices(FIELDS, k=chance.randrange(5))])[:100]
        yield ":".join(["move", "1", "0", "3", *chance.choices(FIELDS, k=chance.randrange(1, 4))])


async def test_forged_ids(parlour):
    aki, *_ = await deal(parlour, with_pinfu_in_south(), "9m")
    stranger, table, chance = parlour.sandbox.add_person("Eri"), parlour.table(), Random(1)
    for person in stranger, aki:
        before = table.revision
        for custom_id in forged_ids(parlour.bot.app.routes, chance, 120):
            own = await parlour.command(person, "mahjong hand") if not parlour.panel(person) else parlour.panel(person)
            values = chance.choice([None, None, [], [chance.choice(FIELDS)]])
            answer = await parlour.press(person, own, custom_id, values, forged=True)
            assert "went wrong" not in answer.text, custom_id
            assert person is aki or "Your hand" not in words_of(answer), custom_id
        assert person is aki or table.revision == before
