"""The one page of a server's settings, on which any feature can open its own controls."""

from collections.abc import Sequence

from bot.base.errors import RefusalError
from bot.chat.button_id import ButtonId
from bot.chat.message import Part
from bot.features.admin.screens import settings_screen
from bot.play import saved_rules
from bot.play.call import Call


def require_manager(call: Call) -> None:
    """A server can hand the command to anyone, whatever its default permissions say."""
    if not call.interaction.permissions.manage_guild:
        raise RefusalError("managers_only")


async def show_settings(
    call: Call, opened: ButtonId | None = None, controls: Sequence[Part | None] = (), news: str = ""
) -> None:
    """Every setting, and under them the `controls` of the button that is `opened`. A press changes it in place."""
    offers = call.app.offers
    server = await call.services.choices.server(call.guild_id)
    saved = await saved_rules.of_server(call.services.database, call.guild_id)
    others = [call.say("admin.saved_count", count=len(saved))]
    others += [await line(call.guild_id, call.say) for line in offers.settings]
    pages = [offer(call.say) for offer in offers.admin_pages]
    screen = settings_screen(server, others, pages, opened, [*controls, news], call.say)
    await (call.update(screen) if call.is_on_private_page else call.reply(screen))


async def save_settings(
    call: Call, chosen: object, opened: ButtonId | None = None, controls: Sequence[Part | None] = ()
) -> None:
    """`chosen` is the `ServerSettings`, or a feature's own."""
    await call.services.choices.set_server(call.guild_id, chosen)
    await show_settings(call, opened, controls, call.say("admin.saved"))
