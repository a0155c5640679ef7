from bot.chat.tap_guard import FORGET_AFTER, TapGuard


def with_button(custom_id):
    return {"components": [{"type": 1, "components": [{"custom_id": custom_id, "label": custom_id}]}]}


def test_a_deleted_message_still_guards_a_tap_on_its_way_and_then_gives_up_its_room(monkeypatch):
    now = 0.0
    monkeypatch.setattr("bot.chat.tap_guard._now", lambda: now)
    monkeypatch.setattr("bot.chat.tap_guard.REMEMBERED", 3)
    guard = TapGuard()

    def admits_ron_in_place_of_pass(message_id):
        return guard.admits(7, message_id, "ron", double_tap=0.5, meaning_of=str, takes_two_taps=False)

    def turn_to_ron(message_id):
        with guard.editing(message_id, with_button("ron")):
            pass

    guard.note_new(0, with_button("pass"), is_private=False)
    for message_id in range(1, 10):
        guard.note_new(message_id, with_button("pass"), is_private=False)
        now += FORGET_AFTER + 1
        turn_to_ron(message_id)
        guard.note_deletion(message_id)
        assert not admits_ron_in_place_of_pass(message_id)
    turn_to_ron(0)
    assert not admits_ron_in_place_of_pass(0)
