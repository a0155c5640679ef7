"""Whom a menu of people was used to choose."""

from typing import Any, cast

from bot.base.errors import RefusalError
from bot.play.call import Call
from bot.tables.state import Person


def chosen_people(call: Call) -> list[Person]:
    resolved = cast("dict[str, Any]", call.interaction.data).get("resolved", {})
    people = []
    for user_id in call.values:
        if not (user := resolved.get("users", {}).get(user_id)):
            raise RefusalError("unknown_button")
        if user.get("bot"):
            raise RefusalError("bots_cannot_play")
        nickname = resolved.get("members", {}).get(user_id, {}).get("nick")
        people.append(Person(int(user_id), nickname or user.get("global_name") or user["username"], user["username"]))
    return people


def chosen_person(call: Call) -> Person:
    people = chosen_people(call)
    if len(people) != 1:
        raise RefusalError("unknown_button")
    return people[0]
