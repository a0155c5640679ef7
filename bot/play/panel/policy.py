"""What a private panel sends next. Text and buttons go first, and one picture follows."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.base.workers import Urgency
from bot.chat.message import Picture
from bot.play.panel.screens.scene import PictureSubject, Scene


class Place(Enum):
    NOWHERE = auto()  # no live token: only a press brings the panel back
    UNCONFIRMED = auto()  # a token whose panel may never have arrived
    ANSWERING = auto()  # the answer to a press is on its way
    BURIED = auto()  # a new public message lies below it
    IN_PLACE = auto()


@dataclass(frozen=True)
class Shown:
    """What Discord is known to have accepted. None is unknown."""

    text: Scene | None = None
    subject: PictureSubject | None = None
    picture: Picture | None = None  # as an edit keeps it, with no id while in doubt; None if there is none to keep
    hand: int = 0  # that the picture is of

    def kept_picture(self, scene: Scene) -> Picture | None:
        """An older picture of the same hand stays until the new one comes."""
        if scene.subject and scene.subject.hand == self.hand:
            return self.picture
        return None

    def has_question(self, scene: Scene) -> bool:
        return bool(self.text and self.text.moves and self.text.number == scene.number)

    def after(self, scene: Scene, picture: Picture | None, picture_id: int | None) -> "Shown":
        """Once a write has been accepted, and has left the message with the picture of this id."""
        if not picture or not scene.subject:
            return Shown(scene)
        if not picture.png:
            return replace(self, text=scene, picture=picture.kept_as(picture_id)) if picture_id else Shown(scene)
        return Shown(scene, scene.subject, picture.kept_as(picture_id), scene.subject.hand)

    def in_doubt(self, scene: Scene, picture: Picture | None) -> "Shown":
        """After a write that may have been accepted, or may yet be."""
        if not picture or not scene.subject:
            return Shown()
        if not picture.png:
            return replace(self, text=None)
        return Shown(picture=self.kept_picture(scene) or picture, hand=scene.subject.hand).doubting_picture()

    def doubting_picture(self) -> "Shown":
        """Another picture may have taken its place, along with other text."""
        return replace(self, text=None, subject=None, picture=self.picture and self.picture.kept_as(None))


class Action(Enum):
    NOTHING = auto()
    WAIT = auto()
    FIND = auto()  # an unconfirmed panel, or else post it
    TEXT = auto()
    TEXT_AND_PICTURE = auto()  # where Discord keeps no picture through an edit
    MOVE_DOWN = auto()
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
            return PanelStep(Action.MOVE_DOWN)
    if has_retired:
        return PanelStep(Action.DELETE_OLD)
    if scene and place is Place.IN_PLACE and scene.subject and not scene.subject.is_shown_by(shown.subject):
        is_awaited = scene.moves or scene.subject.is_result or not shown.picture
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
