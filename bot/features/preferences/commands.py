"""Each player's own settings."""

from bot.base.catalogue import AUTOMATIC, languages
from bot.base.errors import RefusalError
from bot.chat.message import Button
from bot.chat.routing import Routes
from bot.features.preferences.buttons import ChooseLanguage, OpenPreferences, Prefer, PreferDisplay
from bot.features.preferences.screens import SWITCHES, preferences_screen
from bot.play.call import Call
from bot.play.displays import DISPLAY_SWITCHES, switches_for
from bot.play.offers import Entry
from bot.play.preferring import save_preferences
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
    if button.name not in (*SWITCHES, *DISPLAY_SWITCHES):  # older pages have a button for each display
        raise RefusalError("unknown_button")
    await _save(call, **{button.name: button.on})


@routes.pressed(PreferDisplay)
async def prefer_display(call: Call, button: PreferDisplay) -> None:
    await _save(call, **switches_for(call.choice))


@routes.pressed(ChooseLanguage)
async def choose_language(call: Call, button: ChooseLanguage) -> None:
    if (language := call.choice) not in (AUTOMATIC, *languages()):
        raise RefusalError("unknown_button")
    await _save(call, language="" if language == AUTOMATIC else language)


async def _save(call: Call, **changes: object) -> None:
    await save_preferences(call, **changes)
    if table := call.tables.seating(call.guild_id, call.user_id):
        call.app.presenters.of(table).redraw()
    await call.update(preferences_screen(call.preferences, call.say))
