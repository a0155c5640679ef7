"""The messages that call people to a lobby stay true, and whoever is called can decline."""

from tests.bot.clubhouse import quick_game
from tests.bot.parlour import labels


def call_to(parlour, person):
    return [message for message in parlour.channel.messages() if person in message.mentions][-1]


async def rematch(parlour):
    """Aki asks for one, and Ben is invited."""
    await quick_game(parlour, parlour.aki, parlour.ben)
    await parlour.press(parlour.aki, parlour.posted("standings")[-1], "rematch")
    return parlour.channel.find("start"), call_to(parlour, parlour.ben)


async def test_an_invitation_follows_the_rules_and_loses_its_buttons_at_the_start(parlour):
    aki, ben, *_ = parlour.people
    lobby, invitation = await rematch(parlour)
    assert "Maru-Jan" in invitation.text
    await parlour.restart()
    editor = await parlour.press(aki, lobby, "Rules")
    await parlour.press(aki, editor, editor.controls("terms-set")[0], ["tenhou"])
    assert "Tenhou" in invitation.text and "Maru-Jan" not in invitation.text and f"<@{ben.id}>" in invitation.text
    await parlour.press(ben, invitation, "Join")
    assert "yet to accept" not in lobby.text
    await parlour.press(aki, lobby, "Start")
    assert "has started" in invitation.text and labels(invitation) == []


async def test_whoever_is_invited_can_decline_and_a_closed_lobby_calls_nobody(parlour):
    lobby, invitation = await rematch(parlour)
    assert "declined" in (await parlour.press(parlour.ben, invitation, "Decline")).text
    assert "invited" not in lobby.text
    await parlour.wait(11 * 60)
    assert "has closed" in invitation.text and labels(invitation) == []


async def test_a_deleted_invitation_holds_nothing_up(parlour):
    lobby, invitation = await rematch(parlour)
    invitation.delete()
    await parlour.press(parlour.aki, lobby, "Cancel")
    assert parlour.bot.app.tables.by_game == {}


async def test_someone_who_is_pinged_by_a_queue_can_decline_on_the_ping_or_in_the_lobby(parlour):
    aki, ben, cho, dai = parlour.people
    for person in parlour.people:
        await parlour.follow(person, "Find players", "I can play")
    ping = call_to(parlour, ben)
    lobby = parlour.channel.find("start")
    assert "declined" in (await parlour.press(ben, ping, "Decline")).text
    assert "**Leave**" in (await parlour.press(cho, lobby, "Cancel")).text
    assert "declined" in (await parlour.press(cho, lobby, "Leave")).text
    for person in aki, dai:
        await parlour.press(person, ping, "Join")
    await parlour.press(aki, lobby, "Start")
    assert parlour.posted("table") and labels(ping) == []
