"""Plays real games through the sandbox, and saves the manual's pictures: `python -m tests.doc_pictures`."""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image

from bot.base.catalogue import words
from engine.players import choose, suggest
from engine.tiles import WHITE, kind_of
from render.wording import shout
from tests.bot.parlour import Parlour, labels, words_of

FOLDER = Path(__file__).parents[1] / "docs/pictures"


def save(name, message):
    """Of an animation, the last frame."""
    picture = Image.open(io.BytesIO(message.files[0].data))
    picture.seek(picture.n_frames - 1)
    picture.convert("RGB").quantize().save(FOLDER / f"{name}.png")


async def decide(parlour, person):
    """Makes the person's move, if they have one, as a sensible player would."""
    table = parlour.bot.app.tables.seating(parlour.guild.id, person.id)
    snapshot = table.snapshot
    seat = snapshot.state.seat_of(person.id)
    if moves := snapshot.deciding.get(seat):
        await table.press(person.id, snapshot.number_for(seat), moves.index(suggest(snapshot.view(seat), moves)))
        await parlour.settle()


async def play(parlour, people, until=lambda: False, **options):
    """Returns whether the game came to the wanted moment, or else plays it out."""
    if options:
        await parlour.sit(*people, level="normal", **options)
    while True:
        for person in people:
            if not parlour.bot.app.tables.seating(parlour.guild.id, person.id):
                return False
            if until():
                return True
            await decide(parlour, person)


async def save_watching(parlour):
    """The broadcast's picture is the game's most dangerous moment, shared from the replay with its commentary."""
    await parlour.sit(parlour.aki, parlour.ben, level="normal")
    for spectator, pick in (parlour.cho, "Aki"), (parlour.dai, "Ben"):
        await parlour.press(spectator, await parlour.press(spectator, parlour.table(), "pick"), pick)
    await play(parlour, [parlour.aki, parlour.ben])
    save("recap", parlour.posted("recap")[-1])
    replay = await parlour.press(parlour.cho, parlour.posted("standings")[-1], "replay")
    dangers = []
    while "★ ▶" in labels(replay):
        await parlour.press(parlour.cho, replay, "★ ▶")
        if "Danger!" in replay.text or "holds back" in replay.text:
            said = words_of(replay)
            dangers.append(
                (
                    2 * said.count("waits and") + said.count("would deal in") - said.count("×0"),
                    replay.controls("frame-more")[0],
                )
            )
    more = max(dangers, key=lambda danger: danger[0])[1]
    await parlour.press(parlour.cho, replay, more.custom_id, forged=True)
    save("broadcast", await parlour.press(parlour.cho, replay, "share-position"))


async def save_daily(parlour):
    """Three people play the day's deal as three levels of computer player would."""
    for person, level in zip(parlour.people, ("normal", "easy", "strong"), strict=False):
        panel = await parlour.press(person, await parlour.command(person, "mahjong daily"), "Play")
        while table := parlour.bot.app.tables.private_game(parlour.guild.id, person.id):
            snapshot = table.snapshot
            moves = snapshot.deciding.get(0)
            place = moves.index(choose(level, snapshot.view(0), moves, parlour.whim)) if moves else None
            await table.press(person.id, snapshot.number, place)
            await parlour.settle()
    save("daily", await parlour.press(person, panel, "outcome"))


async def main(database):
    async with Parlour(database, seed=3, history=2000) as parlour:
        aki, pair = parlour.aki, [parlour.aki, parlour.ben]

        for name, steps in ("menu", ()), ("modes", ["Event modes"]):
            (FOLDER / f"{name}.webp").write_bytes((await parlour.follow(aki, *steps)).files[0].data)

        def is_lively():
            table = words_of(parlour.table())
            view = parlour.bot.app.tables.seating(parlour.guild.id, aki.id).snapshot.view(0)
            news = shout(view, words("en"))
            is_new_riichi = news and news.is_grave and not view.result and view.me.drawn is not None
            has_blanks = any(kind_of(tile) == WHITE for meld in view.me.melds for tile in meld.tiles)
            return is_new_riichi and "Melds" in table and 26 < view.live < 44 and not has_blanks

        while not await play(parlour, pair, is_lively, rules="marujan"):
            pass
        save("panel", parlour.panel(aki))
        await play(parlour, pair)
        save("standings", parlour.posted("standings")[-1])
        wins = [card for card in parlour.posted("result") if ": Win." in words_of(card)]
        save("result", max(wins, key=lambda card: words_of(card).count(" han")))
        save("profile", await parlour.command(aki, "mahjong profile"))
        for rules in "clairvoyance", "bloodshed":
            await parlour.sit(aki, rules=rules, level="normal")
            await play(parlour, [aki], lambda: " 3" in words_of(parlour.table()).split(" tiles left")[0][-3:])
            save(rules, parlour.table())
            await parlour.tap(aki, "More", "Leave", "Yes, leave")
    async with Parlour(database.with_name("watched.sqlite3"), seed=3, history=2000) as parlour:
        await save_watching(parlour)
    async with Parlour(database.with_name("daily.sqlite3"), seed=3) as parlour:
        await save_daily(parlour)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch, "kawa.sqlite3")))
