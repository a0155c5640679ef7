"""A manager posts a menu that stays in a channel."""

from bot.chat.message import Button, MemberMenu
from bot.chat.routing import Routes
from bot.chat.trouble import FAILURES
from bot.features.admin import show_settings
from bot.features.greeting.buttons import OpenMenuPosting, PostMenu
from bot.features.menu import public_menu
from bot.play.call import Call
from bot.play.options import require_patience
from render.captions import Say

routes = Routes()


def posting_button(say: Say) -> Button:
    return Button(OpenMenuPosting(), say("greeting.post"))


@routes.pressed(OpenMenuPosting)
async def open_posting(call: Call, button: OpenMenuPosting) -> None:
    await _show(call)


async def _show(call: Call, news: str = "") -> None:
    controls = f"-# {call.say('greeting.post_about')}", MemberMenu(PostMenu(), "channel", call.say("greeting.where"))
    await show_settings(call, OpenMenuPosting(), controls, news)


@routes.pressed(PostMenu)
async def post_menu(call: Call, button: PostMenu) -> None:
    app = call.app
    say = call.say_publicly
    channel_id = call.chosen_number
    require_patience(call)
    screen = await public_menu(app, say, say("greeting.anywhere"))
    try:
        await app.announcer.send(channel_id, screen, f"menu/{call.interaction.id}")
    except FAILURES:
        await _show(call, f"⚠️ {call.say('greeting.not_posted', channel=channel_id)}")
        return
    news = [call.say("greeting.posted", channel=channel_id)]
    if call.server.channels and channel_id not in call.server.channels:
        news.append(f"⚠️ {call.say('greeting.no_tables_there')}")
    await _show(call, "\n".join(news))
