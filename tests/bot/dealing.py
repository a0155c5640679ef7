"""A table of four people, with a chosen deal."""


async def deal(parlour, hands, draws, rules="marujan", **wall):
    parlour.chance.stack(hands, draws, rules=rules, **wall)
    await parlour.sit(*parlour.people, rules=rules)
    return parlour.people
