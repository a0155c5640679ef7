"""The story of a finished game, under its standings."""

from collections.abc import Sequence

from bot.base.catalogue import words
from bot.chat.message import Screen
from bot.features.watching.describe.recap import recap_text
from bot.play.captions import game_title, picture
from bot.play.finished import plates_after
from bot.tables.store.history import Finished
from engine.watching.story import Story
from render.captions import Captions, Plate
from render.watching.recap import draw_recap


def recap_screen(game: Finished, story: Story, picks: Sequence[int], *, named: bool) -> Screen:
    """Without names, for when AutoMod has blocked one."""
    say = words(game.setup.language)
    plates = plates_after(game, say)
    if not named:
        plates = tuple(each if each.computer else Plate(say("table.player", n=n)) for n, each in enumerate(plates, 1))
    captions = Captions(say, plates)
    subtitle = say("recap.subtitle", title=game_title(game.setup.rules, say), count=len(story.hands))
    return Screen(
        f"**{say('recap.title', game=game.setup.id)}**",
        picture(
            "recap", lambda: draw_recap(story, captions, subtitle, picks).png(), recap_text(story, captions, picks)
        ),
    )
