"""A table whose hands end at once."""

RULES = "wrc+renhou=off"


CHILD_READY = "23467m345p22567s"  # on 5m and 8m, for 2,000


def stack_quick_hand(parlour, hand, **options):
    """Its dealer discards the next seat's winning tile. Seats are listed from the first dealer."""
    hands = ["147m258p369s1234z", "159m369p147s2567z", "169m169p369s1234z", "19m1479p1489s567z"]
    hands[(hand + 1) % 4] = CHILD_READY
    parlour.chance.stack(hands, "8m", **{"dora": "1z", "rules": RULES} | options)


async def quick_table(parlour, hands=4, **options):
    for hand in range(hands):
        stack_quick_hand(parlour, hand)
    return await parlour.sit(
        *parlour.people, **{"watch": "open", "clock": "relaxed", "rules": RULES, "length": "east"} | options
    )


async def play_quick_hand(parlour, hand):
    """And goes on to the next."""
    await parlour.discard_drawn(parlour.people[hand])
    await parlour.tap(parlour.people[(hand + 1) % 4], "Ron")
    for person in parlour.people:
        if "The hand is over" in (panel := parlour.panel(person)).text and panel.controls("move"):
            await parlour.press(person, panel, "move")
