"""What its buttons and menus stand for."""

from collections.abc import Hashable

from bot.chat.button_id import ButtonId
from bot.play.buttons import AboutGame, Tap


class OpenLesson(ButtonId, kind="help"):
    page: int


class TurnLesson(ButtonId, kind="lesson"):
    page: int


class OpenGlossary(ButtonId, kind="glossary"):
    pass


class TurnToWord(ButtonId, kind="word"):
    source: str  # on a button, the word's key; on a menu, it only tells two of them apart


class OpenYakuList(AboutGame, kind="yaku"):
    rules: str = ""


class TurnYakuList(AboutGame, kind="yaku_page"):
    rules: str
    page: int | None = None  # else it is a menu's choice


# The tutorial


class ResumeTutorial(ButtonId, kind="tutorial"):
    pass


class OpenChapter(ButtonId, kind="chapter"):
    name: str = ""  # else it is a menu's choice


class TutorialTap(ButtonId, kind="tutor"):
    chapter: str
    path: str
    tap: Tap

    @property
    def meaning(self) -> Hashable:
        return self.chapter, self.path, self.tap.meaning


class Graduate(ButtonId, kind="graduate"):
    pass


class Practise(ButtonId, kind="practice"):
    pass
