"""A server's settings, and its saved rule sets."""

from collections.abc import Sequence

from bot.base.catalogue import words
from bot.base.store.choices import ServerSettings
from bot.chat.message import ACCENT, Button, Screen, plain
from bot.play.captions import clock_name, rules_title
from bot.play.saved_rules import SavedRules
from engine.variants.packing import packed
from render.captions import Say


def server_screen(server: ServerSettings, others: Sequence[str], pages: list[Button], say: Say, news: str) -> Screen:
    """`others` are the lines of features that have settings of their own."""
    lines = [
        say("admin.title"),
        say("admin.rules", title=rules_title(server.rules, say), name=server.rules),
        say("admin.clock", clock=clock_name(server.clock, say)),
        say("broadcast.default_on" if server.broadcast else "broadcast.default_off"),
        say("admin.channels", channels=" ".join(f"<#{each}>" for each in server.channels) or say("admin.everywhere")),
        say("admin.ranked", people=server.ranked_people),
        say("admin.time_zone", zone=server.time_zone),
        say(
            "admin.language",
            name=words(server.language)("language.name") if server.language else say("admin.automatic"),
        ),
        *others,
    ]
    return Screen(news, "\n".join(lines), pages, accent=ACCENT)


def saved_rules_screen(saved: Sequence[SavedRules], default: str, say: Say, news: str) -> Screen:
    """A long rule string is shown packed, so that all of them fit."""
    lines = [say("saved.title")]
    for each in saved:
        key = "saved.default_line" if each.rules == default else "saved.line"
        lines.append(say(key, name=plain(each.name), rules=packed(each.rules)))
    return Screen(news, "\n".join(lines), f"-# {say('saved.how')}", accent=ACCENT)
