"""The pings about a game's scores. They hold nothing that a user wrote, so AutoMod has nothing to block."""

from bot.chat.message import Button, Screen, mentions
from bot.features.leagues.buttons import ListOwn
from bot.features.leagues.card_case import CardCase
from bot.features.leagues.screens.scorecard import case_button, dispute_buttons, figure_of
from bot.features.leagues.store.score_notices import Notice, NoticeKind
from render.captions import Say


def notice_screen(notice: Notice, case: CardCase | None, say: Say) -> Screen:
    pings = tuple(notice.user_ids)
    news = f"{mentions(pings)} {say(f'scorecard.notice.{notice.kind}')}"
    if notice.kind is NoticeKind.LINKED:
        return Screen(news, [own_games_button(say)], pings=pings)
    if not case:
        return Screen(news, pings=pings)
    scores = (f"<@{user_id}> {figure_of(case.settlement, seat)}" for user_id, seat in case.seats_of_members.items())
    is_news_of_scores = notice.kind in (NoticeKind.RECORDED, NoticeKind.CORRECTED)
    buttons = dispute_buttons(case, say) if is_news_of_scores or notice.kind is NoticeKind.DISPUTED else []
    return Screen(
        news,
        " · ".join(scores),
        f"-# {say('scorecard.can_dispute')}" if is_news_of_scores else None,
        [*buttons, case_button(case, "show", say("scorecard.show"))],
        pings=pings,
    )


def own_games_button(say: Say) -> Button:
    return Button(ListOwn(0), say("scorecard.own_games"))
