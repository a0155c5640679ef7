"""The pages of `/mahjong help`."""

from discord import ButtonStyle

from bot.chat.message import Button, Picture, Screen
from bot.features.learning.buttons import OpenGlossary, OpenLesson, OpenYakuList, ResumeTutorial, TurnLesson, TurnToWord
from bot.play import describe
from bot.play.buttons import ShowGallery, ShowRules
from bot.play.captions import computer_plate, own_captions
from bot.play.offers import Entry
from bot.play.reader import Reader
from render.captions import Plate, Say
from render.sheets.blocks import Sheet
from render.sheets.lessons import LESSONS, sample_view
from render.table.hand import hand_picture


def help_button(say: Say) -> Button:
    return Button(OpenLesson(0), say("lobby.help"))


def tutorial_button(say: Say) -> Button:
    return Button(ResumeTutorial(), say("tutorial.start"), ButtonStyle.success)


def _reference_buttons(say: Say) -> list[Button]:
    return [
        Button(ShowRules(0), say("table.rules")),
        Button(OpenYakuList(0), say("rulebook.yaku")),
        Button(OpenGlossary(), say("glossary.open")),
        Button(ShowGallery("own"), say("rulebook.all_cards")),
    ]


def course_entry(say: Say) -> Entry:
    return Entry(say("lesson.entry"), [tutorial_button(say), help_button(say)])


def reference_entry(say: Say) -> Entry:
    return Entry(say("glossary.entry"), _reference_buttons(say))


def calculator_entry(say: Say) -> Entry:
    return Entry(say("calculator.entry"))


def lesson_screen(reader: Reader, page: int) -> Screen:
    say = reader.say
    (name, sections) = list(LESSONS.items())[page]
    title = say(f"lesson.title.{name}")
    place = f"{page + 1} / {len(LESSONS)}"
    text = say(f"lesson.text.{name}").strip()
    turners = reader.page_turners(TurnLesson, page, len(LESSONS))
    if not page:
        turners[0] = tutorial_button(say)  # there is no page before it
    if page == len(LESSONS) - 1:
        turners[1] = Button(TurnToWord("yaku"), say("glossary.open"))
    reference = None if page else _reference_buttons(say)
    if sections:
        return Screen(reader.sheet("lesson", Sheet(title, place, sections(say))), text, reference, turners)
    return Screen(f"### {title} · {place}", _table(reader), text, reference, turners)


def _table(reader: Reader) -> Picture | str:
    say = reader.say
    view = sample_view()
    computers = (computer_plate(seat, say) for seat in range(1, view.rules.seats))
    captions = own_captions((Plate(say("lesson.you")), *computers), say, reader.preferences)
    return reader.picture("lesson", lambda: hand_picture(view, captions), describe.hand_text(view, captions))
