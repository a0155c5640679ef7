"""A picture stays through an edit, whichever way of keeping it Discord allows."""

from dataclasses import replace

import pytest

from bot.chat import wire
from bot.chat.keeping import REFUSALS, REFUSALS_ONCE_WORKED, Keeping, Method
from bot.play.panel import scenes as panel_scenes
from tests.bot.hands import with_pinfu_in_south
from tests.bot.keeping import METHODS, REFUSED, news
from tests.bot.parlour import pictures, words_of

UPDATE, DEFERRED_UPDATE = 7, 6


async def dealt(open_parlour, keeping="listed"):
    parlour = await open_parlour(log=True)
    parlour.sandbox.world.interactions.keeping = keeping
    parlour.chance.stack(with_pinfu_in_south(), "9m 9p 1s 8s 8m", dora="1z")
    await parlour.sit(*parlour.people, length="hand")
    parlour.sandbox.log.clear()
    return parlour


def writes_without_picture(parlour):
    accepted = [each.body.get("data", each.body) for each in parlour.sandbox.log if each.audience and each.status < 300]
    return [body for body in accepted if "components" in body and not body["attachments"]]


def sent_to(parlour, person):
    """The kind of each answer or else the method, and whether it had an upload."""
    log = parlour.sandbox.log
    return [(each.body.get("type", each.method), bool(each.uploads)) for each in log if each.audience is person]


async def test_an_edit_names_the_picture_by_its_id_and_file_name(open_parlour):
    parlour = await dealt(open_parlour)
    held = {person: pictures(parlour.panel(person))[0] for person in parlour.people}
    await parlour.tap(parlour.aki, "9m")
    for person, file in held.items():
        first = next(each.body for each in parlour.sandbox.log if each.audience is person)
        assert first.get("data", first)["attachments"] == [{"id": str(file.id), "filename": "hand.png"}]


@pytest.mark.parametrize(
    ("keeping", "most_refusals", "to_presser", "to_next", "to_onlooker"),
    [
        ("listed", 0, [(UPDATE, False), ("PATCH", True)], [False, True], [False]),
        ("patch", 6, [(DEFERRED_UPDATE, False), ("PATCH", False), ("PATCH", True)], [False, True], [False]),
        ("never", 12, [(DEFERRED_UPDATE, False), ("PATCH", True)], [True], [True]),
    ],
)
async def test_the_bot_settles_on_the_quickest_method_that_works(
    open_parlour, caplog, keeping, most_refusals, to_presser, to_next, to_onlooker
):
    parlour = await dealt(open_parlour, keeping)
    aki, ben, cho, dai = parlour.people
    for person, tile in (aki, "9m"), (ben, "9p"), (cho, "1s"):
        await parlour.tap(person, tile)
    assert wire.Wire(parlour.bot).keeping.method is METHODS[keeping]
    assert writes_without_picture(parlour) == []
    refusals = parlour.sandbox.refusals[REFUSED]
    assert refusals <= most_refusals

    parlour.sandbox.log.clear()
    await parlour.tap(dai, "8s")
    assert sorted(sent_to(parlour, dai), key=str) == sorted(to_presser, key=str)
    assert sent_to(parlour, aki) == [("PATCH", uploads) for uploads in to_next]
    assert sent_to(parlour, cho) == [("PATCH", uploads) for uploads in to_onlooker]
    assert "River: 8s" in words_of(parlour.panel(aki))
    assert writes_without_picture(parlour) == []
    assert parlour.sandbox.refusals[REFUSED] == refusals
    assert len(news(caplog)) == (keeping != "listed")


async def test_each_bot_finds_its_method_afresh(open_parlour):
    parlour = await dealt(open_parlour, "never")
    await parlour.tap(parlour.aki, "9m")
    assert parlour.bot.app.wire.keeping.method is Method.UPLOAD
    assert (await dealt(open_parlour, "listed")).bot.app.wire.keeping.method is Method.ANSWER


async def test_a_panel_whose_picture_was_replaced_unseen_still_shows_one(open_parlour):
    parlour = await dealt(open_parlour)
    parlour.bot.app.wire.keeping = Keeping()
    for panel in map(parlour.panel, parlour.people):
        panel.attachments = [replace(file, id=parlour.sandbox.world.new_id()) for file in panel.attachments]
        panel.payload["components"][0]["items"][0]["media"]["attachment_id"] = str(panel.attachments[0].id)
    await parlour.tap(parlour.aki, "9m")
    assert parlour.sandbox.refusals[REFUSED] > REFUSALS
    assert parlour.bot.app.wire.keeping.method is Method.ANSWER
    assert writes_without_picture(parlour) == []
    assert parlour.panel(parlour.ben).controls("move")


async def test_a_message_that_is_refused_for_another_reason_changes_no_method(open_parlour):
    parlour = await dealt(open_parlour)
    parlour.bot.app.wire.keeping = Keeping()
    fault = parlour.sandbox.fail(REFUSED, method="PATCH", path="^/webhooks/", times=None)
    await parlour.tap(parlour.aki, "9m")
    assert fault.hits > 2 * REFUSALS
    fault.clear()
    await parlour.wait(90)
    assert parlour.bot.app.wire.keeping.method is Method.ANSWER
    assert all(pictures(parlour.panel(person)) for person in parlour.people)


async def test_refusals_now_and_then_change_no_method(open_parlour):
    parlour = await dealt(open_parlour)
    for _ in range(2 * REFUSALS):
        parlour.sandbox.fail(REFUSED, path="^/interactions/")
        await parlour.tap(parlour.aki, "More", "Back")
    assert parlour.bot.app.wire.keeping.method is Method.ANSWER
    assert writes_without_picture(parlour) == []


def test_a_method_that_has_worked_is_given_up_only_after_many_refusals():
    keeping = Keeping()
    keeping.note_success(Method.ANSWER)
    for _ in range(REFUSALS_ONCE_WORKED):
        assert keeping.method is Method.ANSWER
        keeping.note_refusal(Method.ANSWER)
    assert keeping.method is Method.EDIT


@pytest.mark.parametrize("applied", [True, False])
async def test_after_an_upload_that_was_never_answered_the_id_is_looked_up(open_parlour, monkeypatch, applied):
    parlour = await dealt(open_parlour)
    monkeypatch.setattr("bot.play.panel.presenter.MOST_UPLOAD_PATIENCE", 0)
    monkeypatch.setattr("bot.chat.wire.UPLOAD_TIMEOUT", 4)
    fault = parlour.sandbox.fail(path="^/webhooks/", only_uploads=True, hangs=True, applied=applied, times=2)
    await parlour.aki.press(parlour.panel(parlour.aki), tile(parlour, parlour.aki, "9m"))
    await parlour.sandbox.until(lambda: fault.spent, 30)
    await parlour.tap(parlour.ben, "9p")
    await parlour.wait(30)
    assert ("GET", False) in sent_to(parlour, parlour.ben)
    assert parlour.sandbox.refusals[REFUSED] == 0
    assert writes_without_picture(parlour) == []
    assert "River: 9p" in words_of(parlour.panel(parlour.ben))


def tile(parlour, person, label):
    return next(control for control in parlour.panel(person).controls("move") if control.label == label)


async def test_where_uploads_fail_too_the_buttons_still_come(open_parlour):
    parlour = await dealt(open_parlour, "never")
    await parlour.tap(parlour.aki, "9m")
    parlour.sandbox.fail(400001, status=400, times=None, only_uploads=True, path="^/webhooks/")
    await parlour.tap(parlour.ben, "9p")
    assert parlour.panel(parlour.cho).controls("move")
    assert "Ben 9p" in parlour.panel(parlour.dai).text


async def test_a_panel_that_cannot_be_reached_is_not_worked_out(open_parlour, monkeypatch):
    parlour = await dealt(open_parlour)
    parlour.sandbox.kill_tokens(parlour.dai)
    await parlour.tap(parlour.aki, "9m")
    made_for = set()
    scene_of = panel_scenes.scene_of

    def noting(snapshot, user_id, *more, **manner):
        made_for.add(user_id)
        return scene_of(snapshot, user_id, *more, **manner)

    monkeypatch.setattr(panel_scenes, "scene_of", noting)
    await parlour.tap(parlour.ben, "9p")
    await parlour.tap(parlour.cho, "1s")
    assert made_for == {parlour.aki.id, parlour.ben.id, parlour.cho.id}
    await parlour.tap(parlour.dai, "Auto-win")
    assert parlour.panel(parlour.dai).controls("move")
