"""Each player's own settings."""

from bot.base.catalogue import AUTOMATIC, languages
from bot.base.errors import RefusalError
from bot.chat.message import Button
from bot.chat.routing import Routes
from bot.features.preferences.buttons import ChooseLanguage, OpenPreferences, Prefer
from bot.features.preferences.screens import SWITCHES, preferences_screen
from bot.play.call import Call
from bot.play.offers import Entry
from bot.play.preferring import save_preference
from render.captions import Say

routes = Routes()


@routes.command("settings")
async def settings(call: Call) -> None:
    await open_settings(call, OpenPreferences())


def settings_entry(say: Say) -> Entry:
    return Entry(say("settings.entry"), [Button(OpenPreferences(), say("settings.open"))])


@routes.pressed(OpenPreferences)
async def open_settings(call: Call, button: OpenPreferences) -> None:
    await call.reply(preferences_screen(call.preferences, call.say))


@routes.pressed(Prefer)
async def prefer(call: Call, button: Prefer) -> None:
    if button.name not in SWITCHES:
        raise RefusalError("unknown_button")
    await _save(call, button.name, button.on)


@routes.pressed(ChooseLanguage)
async def choose_language(call: Call, button: ChooseLanguage) -> None:
    if (language := call.choice) not in (AUTOMATIC, *languages()):
        raise RefusalError("unknown_button")
    await _save(call, "language", "" if language == AUTOMATIC else language)


async def _save(call: Call, name: str, value: object) -> None:
    await save_preference(call, name, value)
    if table := call.tables.seating(call.guild_id, call.user_id):
        call.app.presenters.of(table).redraw()
    await call.update(preferences_screen(call.preferences, call.say))
