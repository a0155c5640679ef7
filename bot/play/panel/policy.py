"""What a private panel sends next. Text and buttons go first, and one picture follows."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.base.workers import Urgency
from bot.chat.message import Picture
from bot.play.panel.screens.scene import PictureSubject, Scene

CHAT_THAT_BURIES = 2  # messages; more would push the table off a phone's screen


class Place(Enum):
    NOWHERE = auto()  # no live token: only a press brings the panel back
    UNCONFIRMED = auto()  # a token whose panel may never have arrived
    ANSWERING = auto()  # the answer to a press is on its way
    BURIED = auto()  # by other messages, so that it must move down
    IN_PLACE = auto()


@dataclass(frozen=True)
class Burial:
    """What has come in below a panel since it was posted."""

    posts: int = 0  # of its own table's
    chat: int = 0
    moved_for: int | None = None  # the question during which it last moved down

    def needs_move(self, scene: Scene) -> bool:
        """For chat it moves only when there is something to decide, and once for each question."""
        if scene.view.result:  # the result card stays in view, with Next hand above it
            return False
        is_asked = bool(scene.moves) and scene.number != self.moved_for
        return bool(self.posts) or (is_asked and self.chat >= CHAT_THAT_BURIES)


@dataclass(frozen=True)
class Shown:
    """What Discord is known to have accepted. None is unknown."""

    text: Scene | None = None
    subject: PictureSubject | None = None
    picture: Picture | None = None  # as an edit keeps it, with no id while in doubt; None if there is none to keep

    @staticmethod
    def unknown() -> "Shown":
        """Of a message that may have a picture. An edit looks for it first, and keeps it."""
        return Shown(picture=Picture("hand.png", b"", ""))

    def kept_picture(self, scene: Scene) -> Picture | None:
        """An older picture stays until the new one comes, even one of the hand before."""
        if not scene.subject or not self.picture:
            return None
        return self.picture if self.picture.alt else replace(self.picture, alt=scene.say("switch.table"))

    def has_question(self, scene: Scene) -> bool:
        return bool(self.text and self.text.moves and self.text.number == scene.number)

    def after(self, scene: Scene, picture: Picture | None, picture_id: int | None) -> "Shown":
        """Once a write has been accepted, and has left the message with the picture of this id."""
        if not picture or not scene.subject:
            return Shown(scene)
        if not picture.png:
            return replace(self, text=scene, picture=picture.kept_as(picture_id)) if picture_id else Shown(scene)
        return Shown(scene, scene.subject, picture.kept_as(picture_id))

    def in_doubt(self, scene: Scene, picture: Picture | None) -> "Shown":
        """After a write that may have been accepted, or may yet be."""
        if not picture or not scene.subject:
            return Shown()
        if not picture.png:
            return replace(self, text=None)
        return Shown(picture=self.kept_picture(scene) or picture).doubting_picture()

    def doubting_picture(self) -> "Shown":
        """Another picture may have taken its place, along with other text."""
        return replace(self, text=None, subject=None, picture=self.picture and self.picture.kept_as(None))


class Action(Enum):
    NOTHING = auto()
    WAIT = auto()
    FIND = auto()  # an unconfirmed panel, or else post it
    TEXT = auto()
    TEXT_AND_PICTURE = auto()  # where Discord keeps no picture through an edit
    MOVE_DOWN = auto()  # with its picture
    PICTURE = auto()
    DELETE_OLD = auto()


class PanelStep(NamedTuple):
    action: Action
    urgency: Urgency = Urgency.TURN


def next_panel_step(
    place: Place, shown: Shown, scene: Scene | None, *, has_retired: bool = False, can_keep: bool = True
) -> PanelStep:
    if place is Place.ANSWERING:
        return PanelStep(Action.WAIT)
    if scene and place is Place.UNCONFIRMED:
        return PanelStep(Action.FIND)
    if scene and place is not Place.NOWHERE:
        if shown.text != scene:
            action = Action.TEXT_AND_PICTURE if not can_keep and shown.kept_picture(scene) else Action.TEXT
            return PanelStep(action, _text_urgency(shown.text, scene))
        if place is Place.BURIED:
            return PanelStep(Action.MOVE_DOWN, Urgency.AWAITED)
    if has_retired:
        return PanelStep(Action.DELETE_OLD)
    if scene and place is Place.IN_PLACE and scene.subject and not scene.subject.is_shown_by(shown.subject):
        is_of_old_hand = shown.subject and shown.subject.hand != scene.subject.hand
        is_awaited = scene.moves or scene.subject.is_result or is_of_old_hand or not shown.picture
        return PanelStep(Action.PICTURE, Urgency.AWAITED if is_awaited else Urgency.WATCHING)
    return PanelStep(Action.NOTHING)


def _text_urgency(old: Scene | None, new: Scene) -> Urgency:
    """Only the news of other people's moves can wait."""
    if not old or old.moves or new.moves or new.view.result or old.view.result:
        return Urgency.TURN
    only_news = replace(
        old, number=new.number, slammed=new.slammed, draft=new.draft, plates=new.plates, emoji=new.emoji
    )
    return Urgency.WATCHING if only_news == new else Urgency.TURN
