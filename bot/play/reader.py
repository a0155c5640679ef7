"""Pictures for one reader, who may have asked for words instead."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.base.catalogue import Words
from bot.base.store.choices import Preferences
from bot.chat.button_id import ButtonId
from bot.chat.message import Button, Picture, plain
from bot.play.captions import picture
from bot.play.describe.sheets import sheet_alt, sheet_text
from render.captions import han_forms
from render.sheets.blocks import Sheet
from render.sheets.drawing import sheet_picture
from render.tiles.rows import index_looks


class Reader(NamedTuple):
    say: Words
    preferences: Preferences

    def picture(self, name: str, draw: Callable[[], bytes], alt: str, extension: str = "png") -> Picture | str:
        return plain(alt) if self.preferences.text_only else picture(name, draw, alt, extension)

    def sheet(self, name: str, sheet: Sheet) -> Picture | str:
        words = sheet_text if self.preferences.text_only else sheet_alt
        indices = index_looks(self.say, wanted=self.preferences.indices)
        draw = partial(sheet_picture, sheet, indices, han_forms(self.say))
        return self.picture(name, draw, words(sheet, self.say))

    def page_turners(self, turn_to: Callable[[int], ButtonId], page: int, pages: int) -> list[Button]:
        back = turn_to((page - 1) % pages)
        on = turn_to(page + 1)
        return [
            Button(back, self.say("sheet.previous"), enabled=page > 0),
            Button(on, self.say("sheet.next"), ButtonStyle.primary, enabled=page + 1 < pages),
        ]
