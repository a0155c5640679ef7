"""Saving a ping with the change that it tells of. `ScorePings` sends it once it is woken."""

from bot.base.store.write_turns import Statement as Statement
from bot.features.leagues.card_case import CardCase
from bot.features.leagues.store import score_notices, scorecards
from bot.features.leagues.store.score_notices import Notice, NoticeKind
from bot.play.call import Call


async def tell_players(call: Call, case: CardCase, kind: NoticeKind) -> list[Statement]:
    """Where the game was played or recorded, since a moderator may rule from a channel that they cannot see."""
    user_ids = set(case.seats_of_members)
    if kind is not NoticeKind.DISPUTED:  # that is posted even if the others are guests, for a moderator to see
        user_ids.discard(call.user_id)
    channel_id = await scorecards.channel_of(call.services.database, case.card)
    is_deleted = kind is NoticeKind.REJECTED and not case.is_in_league
    return _add(call, kind, None if is_deleted else case.card.id, channel_id, user_ids)


async def tell_of_link(call: Call, guest_id: int, user_id: int) -> list[Statement]:
    """One ping for all the games that were recorded under the guest's name."""
    cards = await scorecards.recorded_for(call.services.database, call.guild_id, guest_id)
    if not cards or user_id == call.user_id:
        return []
    return _add(call, NoticeKind.LINKED, None, cards[0].channel_id, {user_id})


def _add(
    call: Call, kind: NoticeKind, card_id: int | None, channel_id: int | None, user_ids: set[int]
) -> list[Statement]:
    notice = Notice(
        id=call.interaction.id,
        guild_id=call.guild_id,
        kind=kind,
        card_id=card_id,
        channel_id=channel_id or call.channel_id,
        asked_in=call.channel_id,
        language=call.say_publicly.language,
        user_ids=sorted(user_ids),
    )
    return score_notices.add(notice)
