"""Games of one move, for the club's tests."""

from dataclasses import replace
from datetime import datetime

from bot.base.catalogue import words
from bot.play.captions import seat_plates
from tests.bot.parlour import words_of

# Tenhou, daisangen and suuankou tanki: 64,000 from each, so the others are bust and placed in the order of their seats.
HEAVENLY = "555666777z111p9p"


def stack_heavenly(parlour, rules="marujan"):
    parlour.chance.stack([HEAVENLY], "9p", rules=rules)


async def quick_game(parlour, *people, channel=None, rules="marujan", length="east", **options):
    """They finish in the order given. Returns the standings in words."""
    stack_heavenly(parlour, rules)
    await parlour.sit(*people, channel=channel, rules=rules, length=length, **options)
    await declare_tsumo(parlour, people[0], channel)
    return words_of(parlour.posted("standings", channel)[-1])


async def declare_tsumo(parlour, person, channel=None):
    await parlour.press(person, parlour.panel(person, channel), "ツモ" if person.locale == "ja" else "Tsumo")


async def configure(parlour, **settings):
    choices = parlour.services.choices
    await choices.set_server(parlour.guild.id, replace(await choices.server(parlour.guild.id), **settings))


async def leap(parlour, moment):
    """As `wait`, but the clock goes there in one step. `moment` is such as "2027-04-01 00:00+09:00"."""
    parlour.clock.time = datetime.fromisoformat(moment).timestamp()
    await parlour.wait(0)


async def profile(parlour, person, channel=None, **options):
    return words_of(await parlour.command(person, "mahjong profile", channel, **options))


async def ranking(parlour, person=None, channel=None, **options):
    """The lines of its picture, without the heading."""
    answer = await parlour.command(person or parlour.dai, "mahjong ranking", channel, **options)
    return answer.files[0].alt.splitlines()[1:]


def line_of(name, text):
    return next(line for line in text.splitlines() if name in line)


async def badges_at_a_new_table(parlour, *people, **options):
    """The plates that the table's pictures are drawn from."""
    await parlour.sit(*people, **options)
    table = parlour.bot.app.tables.seating(parlour.guild.id, people[0].id)
    plates = seat_plates(table.snapshot.state, words("en"))
    await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong-mod end"), "end")
    return [(plate.rank, plate.flags, plate.honour) for plate in plates]


async def skip(parlour, seconds):
    """As `leap`, by so many seconds."""
    parlour.clock.time += seconds
    await parlour.wait(0)
