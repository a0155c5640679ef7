"""Running a tournament by pressing its buttons."""

from tests.bot.clubhouse import declare_tsumo, stack_heavenly


def notice(parlour):
    """The tournament's latest public message."""
    return parlour.channel.find("tournament")


async def sign_up(parlour, *people, **options):
    await parlour.command(parlour.aki, "mahjong-mod tournament", **{"length": "east"} | options)
    for person in people:
        await parlour.press(person, notice(parlour), notice(parlour).controls()[0])


async def start(parlour, tables=1, rules="marujan"):
    for _ in range(tables):
        stack_heavenly(parlour, rules)
    return await parlour.press(parlour.aki, notice(parlour), notice(parlour).controls()[2])


async def win(parlour, dealer):
    await parlour.press(dealer, notice(parlour), notice(parlour).controls()[0])
    await declare_tsumo(parlour, dealer)


def seated(parlour):
    """The people at each table of the present round, in the order of their seats."""
    people, lines = parlour.sandbox.world.people.values(), notice(parlour).text.splitlines()
    return [[person for person in people if f"<@{person.id}>" in line] for line in lines if line.startswith("**Game")]


def standings(parlour):
    return parlour.posted("tournament")[-1].files[0].alt.splitlines()[1:]
