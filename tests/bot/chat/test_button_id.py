"""Every button reads the id that it writes, and those that earlier releases left in people's channels."""

import itertools
from dataclasses import fields
from datetime import date
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import pytest

from bot.base.errors import RefusalError
from bot.chat.button_id import LARGEST, ButtonId
from bot.play.buttons import MoveTap, Rematch
from tests.bot.button_ids import misread, read_id

SAMPLES = {
    int: [0, 7, LARGEST],
    bool: [False, True],
    str: ["", "wareme+uma=15/-5"],
    date: [date(2027, 3, 14)],
    NoneType: [None],
    tuple[int, ...]: [(), (3,), (0, 12, 5)],
}

RELEASED = """
join:12 Join game_id=12 terms_key=''
start:12 Start game_id=12 terms_key=''
level:12 ChooseLevel game_id=12
leave:12 LeaveLobby game_id=12
cancel:12 CancelLobby game_id=12
rematch:12 Rematch game_id=12 league_id=0 role_id=0 invited_only=False pauses=0
rematch:12:3:44:1:0 Rematch game_id=12 league_id=3 role_id=44 invited_only=True pauses=0
rematch:12:0:0:0:1 Rematch game_id=12 invited_only=False pauses=1
terms:12 OpenEditor game_id=12
terms-page:12 TurnEditor game_id=12 page=''
terms-set:12:time:clock SetTerm game_id=12 page='time' what='clock'
hand:12 MyHand game_id=12
hint:12 Hint game_id=12
move:12:1:45:play:9:3 MoveTap game_id=12 seat=1 number=45 tap=Play(index=9,place=3,twice=False)
move:12:1:45:verb MoveTap tap=ChooseVerb(verb='',switch='')
move:12:1:45:verb:chi MoveTap tap=ChooseVerb(verb='chi',switch='')
move:12:1:45:verb:discard:riichi MoveTap tap=ChooseVerb(verb='discard',switch='riichi')
move:12:1:45:pick:2.5:5 MoveTap tap=Pick(picked=(2,5),place=5)
move:12:1:45:pick::5 MoveTap tap=Pick(picked=(),place=5)
move:12:1:45:pick: MoveTap tap=Pick(picked=(),place=None)
move:12:1:45:next MoveTap tap=NextHand()
move:12:1:45:tile:4 MoveTap tap=IdleTile(place=4)
move:12:1:45:none MoveTap tap=Blank(slot=None)
move:12:1:45:none:2 MoveTap tap=Blank(slot=2)
switch:12:auto_win:1 SetSwitch game_id=12 name='auto_win' on=True
look:12:hand_only:0 SetLook game_id=12 name='hand_only' on=False
picture:12:1 ShowPicture game_id=12 on=True
page:12:idle TurnPanel game_id=12 page='idle'
arrange:12:4: Arrange game_id=12 place=4 lifted=None
arrange:12:4:0 Arrange place=4 lifted=0
seat:12:away ChangeSeat game_id=12 action='away'
takeover:12:ask AskForSeat game_id=12 action='ask'
takeover-answer:12:99:1 AnswerRequest game_id=12 user_id=99 agrees=True
rules:12 ShowRules game_id=12
rulebook:12:details:tenhou TurnRulebook game_id=12 page='details' rules='tenhou'
rulebook:0:overview TurnRulebook game_id=0 page='overview' rules=''
cards:12 ShowCards game_id=12
gallery:own ShowGallery
end:12 EndTable game_id=12
forget:99:keep Forget user_id=99 scope='keep'
prefer:text_only:1 Prefer name='text_only' on=True
language ChooseLanguage
profile:99:4 TurnProfile user_id=99 seats=4 action=''
profile-page:99:4:rivals:7:2 TurnProfilePage user_id=99 seats=4 tab='rivals' rules=7 number=2
profile-rules:99:4:yaku ChooseProfileRules user_id=99 seats=4 tab='yaku'
ranking:place:month:4:2:share TurnRanking category='place' period='month' seats=4 page=2 action='share'
roles-purpose ChoosePurpose
roles-cooldown ChooseCooldown
roles-set:call ChooseRole purpose='call'
league-open:3 OpenLeague league_id=3
league:3:games:2:pick TurnLeague league_id=3 view='games' number=2 action='pick'
league-import:8:import AnswerPreview upload_id=8 answer='import'
scorecard:77:confirm AnswerScorecard origin=77 answer='confirm'
tournament:5:enter AtDesk tournament_id=5 action='enter'
tournament-page:5 TurnStandings tournament_id=5 page=None
tournament-page:5:0:up TurnStandings tournament_id=5 page=0
tournament-entries:5 OpenEntries tournament_id=5
tournament-leaver:5 ChooseLeaver tournament_id=5
tournament-late:5 LetIn tournament_id=5 leaver_id=0
tournament-late:5:99 LetIn tournament_id=5 leaver_id=99
gathering:6:sign-up AtGathering gathering_id=6 action='sign-up'
gathering-show ShowGathering
guests:12 OpenGuests game_id=12
guests-set:12:invite SetGuests game_id=12 what='invite'
stop-calls StopCalls
broadcast:12:1 SwitchBroadcast game_id=12 on=True
watch:12 OpenBroadcast game_id=12 hand=None
watch:12:3:8 OpenBroadcast game_id=12 hand=3 moment=8
watched:12:3:8:next StepBroadcast game_id=12 hand=3 moment=8
pick:12 OfferPicks game_id=12
picked:12:2 PickWinner game_id=12 seat=2
history:99:2 TurnHistory user_id=99 page=2
replay:12 OpenReplay game_id=12 number=0 seat=None
replay:12:40:0 OpenReplay game_id=12 number=40 seat=0
frame:12:30:2:back:41 ShowFrame game_id=12 place=30 seat=2 number=41
frame-more:12:30:2:41 ShowMore game_id=12 place=30 seat=2 number=41
frame-hand:12:2 ChooseHand game_id=12 seat=2
frame-seat:12:30 ChooseSeat game_id=12 place=30
share-position:12:30:41 SharePosition game_id=12 place=30 number=41
share-hand:12:3 ShareHand game_id=12 hand=3
record:12 DownloadRecord game_id=12
mjai:12 DownloadMjai game_id=12
tenhou:12 DownloadTenhou game_id=12
review:12 OpenReview game_id=12 seat=None
review:12:0 OpenReview game_id=12 seat=0
review-seat:12 ReviewSeat game_id=12
review-answer:12:2:40:1 AnswerReview game_id=12 seat=2 index=40 guess=1
file-seat:8 ReviewFileSeat file_id=8
file-answer:8:2:40:1 AnswerFileReview file_id=8 seat=2 index=40 guess=1
help:0 OpenLesson page=0
lesson:3 TurnLesson page=3
word:yaku TurnToWord source='yaku'
yaku:12:tenhou OpenYakuList game_id=12 rules='tenhou'
yaku_page:12:tenhou TurnYakuList game_id=12 rules='tenhou' page=None
yaku_page:0:tenhou:2 TurnYakuList game_id=0 rules='tenhou' page=2
tutorial ResumeTutorial
chapter OpenChapter name=''
chapter:fold OpenChapter name='fold'
tutor:fold::play:2:5 TutorialTap chapter='fold' path='' tap=Play(index=2,place=5,twice=False)
graduate Graduate
practice Practise
"""


def samples_of(kind):
    if kind in SAMPLES:
        return SAMPLES[kind]
    if get_origin(kind) is Literal:
        return get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        return [sample for member in get_args(kind) for sample in samples_of(member)]
    if issubclass(kind, Enum):
        return list(kind)
    assert issubclass(kind, ButtonId)
    return [kind(*values) for values in itertools.product(*(samples_of(field.type) for field in fields(kind)))]


async def test_every_button_reads_what_it_writes(parlour):
    routes = parlour.bot.app.routes
    buttons = [sample for button, _ in routes.presses.values() for sample in samples_of(button)]
    assert {MoveTap, Rematch} <= set(map(type, buttons))
    assert [button for button in buttons if read_id(routes, str(button)) != button] == []


async def test_released_ids_keep_their_meaning(parlour):
    assert misread(parlour.bot.app.routes, RELEASED) == []


@pytest.mark.parametrize(
    "texts", ["", "1:2", "1:2:3:play:4", "1:2:3:play:4:5:6", "1:2:-3:next", "1:2:３:next", "1:2:3:no"]
)
def test_an_id_that_no_button_writes_is_refused(texts):
    with pytest.raises(RefusalError) as refusal:
        MoveTap.read(texts.split(":"))
    assert refusal.value.cause == "unknown_button"
