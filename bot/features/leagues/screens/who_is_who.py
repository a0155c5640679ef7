"""Asking who the players of another site's log are."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.message import ACCENT, Button, MemberMenu, Part, Screen, plain
from bot.features.leagues.buttons import AnswerWho
from bot.features.leagues.site_logs import SiteLog
from bot.features.leagues.store.club_players import ClubPlayer
from render.captions import Say
from render.wording import points


def who_is_who_screen(origin: int, log: SiteLog, players: Sequence[ClubPlayer | None], say: Say) -> Screen:
    parts: list[Part] = [say("scorecard.who_is_who")]
    for seat, (name, score, player) in enumerate(zip(log.names, log.scores, players, strict=True)):
        chosen = (player.user_id,) if player and player.user_id else ()
        parts.append(f"**{plain(name) or say('attached.player', n=seat + 1)}** · {points(score)}")
        parts.append(MemberMenu(AnswerWho(origin, seat), "user", say("scorecard.as_guest"), least=0, chosen=chosen))
    return Screen(
        *parts, [Button(AnswerWho(origin, None), say("scorecard.record"), ButtonStyle.success)], accent=ACCENT
    )
