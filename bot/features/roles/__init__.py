"""Discord roles for ranks and belts, and the role that lobbies call."""

from functools import partial

from bot.features.roles import commands
from bot.features.roles.call_role import call_role_of, calling_role, set_calls
from bot.features.roles.keeper import RoleKeeper
from bot.features.roles.screens import roles_button
from bot.play.app import App

__all__ = ["call_role_of", "calling_role", "set_calls", "setup"]


def setup(app: App) -> None:
    keeper = app.keep(RoleKeeper(app.services, app.client))
    app.routes.include(commands.routes)
    app.offers.admin_pages.append(roles_button)
    app.offers.settings.append(partial(commands.setting_line, app.services.database))
    app.tables.on_release.append(keeper.table_released)
    app.on_start.append(partial(keeper.resume, app.owns))
    app.on_server_seen.append(lambda guild: keeper.look_soon(guild.id))
    app.on_roles_changed.append(keeper.look_soon)
    app.erasers.append(keeper)
