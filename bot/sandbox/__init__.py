"""A loopback server that speaks Discord's REST and gateway protocols, for end-to-end tests and the demo.

    async with Sandbox(now=time.time, rate_limits=True, latency=0, faults=0, shards=1, log=False) as sandbox:
        guild = sandbox.add_guild(locale="ja")        # all four also work once the bot has connected
        channel = sandbox.add_channel(guild)
        thread = sandbox.add_thread(channel)
        aki = sandbox.add_person("Aki", locale="en-US", moderator=False)
        ...                                           # start the bot with sandbox.environment
        await sandbox.ready()
        lobby = (await aki.command(channel, "mahjong start", rules="sanma")).message
        await aki.press(lobby, "start")
        table = await sandbox.until(lambda: channel.find("hand"))
        assert sandbox.violations == []

Person       await command(channel, name, **options) -> Interaction, once answered and no longer "thinking"
             await autocomplete(channel, name, **options) -> [{"name", "value"}]; the last option is being typed
             await press(message or snapshot, Control or custom_id or kind, values=[...], forged=False) -> Interaction
             await say(channel, text), dismiss(message), id, name, locale, avatar (set it to a PNG)
             What Discord's client would not send raises ClientError.
Interaction  answered, message (the last it created, else the one pressed), created, seconds, kill_token(code)
Channel      messages(viewer=None), find(kind, viewer=None), await until(...), id, delete(), hide_from(person),
             deny("send_messages", ...), restore_permissions(); a thread has archive(), lock(), reopen()
Guild        set_locale(locale), block_word(word), delete(), id, commands_for_all (lifts default permissions),
             allow("manage_roles", ...), add_role(name) -> Role (id, holders); a menu of people or roles takes ids
Message      text, controls(kind=None, enabled=True), files, ephemeral, viewer, mentions, role_mentions,
             deleted, revision, payload, snapshot(), delete(). It is live: edits show in it, but not in a snapshot.
Control      custom_id, kind, label, emoji, style, disabled, options (a menu's values)
File         name, data, alt; sandbox.world.attach(name, data) makes one for a command's option
Sandbox      await until(predicate, timeout=10) -> its first true value; await ready(*guilds); commands, emojis
  measures   violations, requests, rate_limited (by scope), refusals (by code), ack_seconds, logins, resumes,
             log (with log=True: a Request each, with method, path, body, uploads, audience, status)
  faults     fail(code, status=, times=1, method=, path=, applied=) -> Fault (hits, clear()); latency and faults can
             be set at any time; kill_tokens(person=None), reconnect(), invalidate_sessions(), close_gateway(code),
             refuse_logins(code)
  first run  add_guild(has_bot=False), add_private_thread(channel), enable_activities(), world.portal,
             world.emoji_room
  avatars    world.avatar_requests; world.avatars_flow.clear() makes them hang
  keeping    world.interactions.keeping chooses which edits may keep a picture by its id

Tokens, nonces and ids follow `now`; rate limits and the 3 s to answer follow real time.
"""

from bot.sandbox.faults import Fault
from bot.sandbox.harness import Sandbox
from bot.sandbox.interactions import Interaction
from bot.sandbox.message import Control, File, Message
from bot.sandbox.person import User
from bot.sandbox.places import Guild, TextChannel
from bot.sandbox.record import Request
from bot.sandbox.wording import ClientError

__all__ = [
    "ClientError",
    "Control",
    "Fault",
    "File",
    "Guild",
    "Interaction",
    "Message",
    "Request",
    "Sandbox",
    "TextChannel",
    "User",
]
