"""Nothing that a person writes or is called turns the text around it."""

import json
import re

from bot.features.reports.store import ReportSettings
from tests.bot.clubhouse import declare_tsumo, stack_heavenly

OVERRIDES = re.compile("[\u202a-\u202e\u200e\u200f\u2066\u2067]")


async def test_an_override_in_a_name_or_a_reason_reaches_no_message(parlour):
    aki = parlour.aki
    zed = parlour.sandbox.add_person("Zed\u202e\u2067x")
    await parlour.services.choices.set_server(parlour.guild.id, ReportSettings(parlour.channel.id))
    await parlour.command(aki, "mahjong-league open", name="Spring\u202e")
    await parlour.command(aki, "mahjong-league adjust", player=zed, points="-20", reason="late\u202e")
    await parlour.command(aki, "mahjong report", player=zed, reason="rude\u202e")
    await parlour.command(zed, "mahjong record", east=zed, guests="A\u202e, B, C", scores="40000 30000 20000 10000")
    stack_heavenly(parlour)
    await parlour.sit(zed, aki)
    await parlour.press(parlour.ben, parlour.table(), "pick")
    await declare_tsumo(parlour, zed)
    for name in "profile", "history", "ranking", "league":
        await parlour.command(zed, f"mahjong {name}")
    await parlour.follow(zed, "Club", "Replay")
    shown = [each for person in (aki, zed, parlour.ben) for each in parlour.channel.messages(person)]
    sent = [json.dumps(message.sent, ensure_ascii=False) for message in shown]
    assert sum("Zedx" in text for text in sent) > 10
    assert [text for text in sent if OVERRIDES.search(text)] == []


async def test_a_name_written_from_right_to_left_is_set_apart(parlour):
    lobby = await parlour.open_lobby(parlour.sandbox.add_person("שם טוב"))
    assert "1. **\u2068שם טוב\u2069**" in lobby.text
