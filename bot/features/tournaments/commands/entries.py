"""A moderator lets someone into a tournament that has started, late or in another's place."""

from bot.base.errors import RefusalError
from bot.chat.message import plain
from bot.chat.routing import Routes
from bot.features.tournaments import store
from bot.features.tournaments.buttons import ChooseLeaver, LetIn, OpenEntries
from bot.features.tournaments.screens import entries_screen, replacement_screen
from bot.features.tournaments.store import Tournament, TournamentStage
from bot.play.call import Call
from bot.play.chosen_people import chosen_person
from bot.tables.state import Person
from engine.club.tournament import Entrant, Outing

routes = Routes()


@routes.pressed(OpenEntries)
async def open_entries(call: Call, button: OpenEntries) -> None:
    await call.reply(entries_screen(await _under_way(call, button.tournament_id), call.say))


@routes.pressed(ChooseLeaver)
async def choose_leaver(call: Call, button: ChooseLeaver) -> None:
    tournament = await _under_way(call, button.tournament_id)
    leaver = await _entrant(call, tournament, chosen_person(call).user_id)
    await call.update(replacement_screen(tournament, leaver, call.say))


@routes.pressed(LetIn)
async def let_in(call: Call, button: LetIn) -> None:
    async with call.tables.seating_lock(call.guild_id):
        tournament = await _under_way(call, button.tournament_id)
        person = chosen_person(call)
        if await store.has_entered(call.services.database, tournament, person.user_id):
            raise RefusalError("entered_already", user=person.user_id)
        if button.leaver_id:
            note = await _replace(call, tournament, await _entrant(call, tournament, button.leaver_id), person)
        else:
            note = await _enter_late(call, tournament, person)
    await call.update(entries_screen(tournament, call.say, note))


async def _enter_late(call: Call, tournament: Tournament, person: Person) -> str:
    database = call.services.database
    if tournament.round >= tournament.rounds:
        raise RefusalError("no_round_left")
    if len(await store.entrants_of(database, tournament)) >= tournament.capacity:
        raise RefusalError("tournament_full", limit=tournament.capacity)
    async with database.transaction() as transaction:
        await store.enter(transaction, tournament, person)
        for number in range(1, tournament.round + 1):
            await store.add_outing(transaction, tournament, person.user_id, Outing(number, None))
    return call.say("tournament.late.done", name=plain(person.name))


async def _replace(call: Call, tournament: Tournament, leaver: Entrant, person: Person) -> str:
    if tournament.round >= tournament.last_round:
        raise RefusalError("no_round_left")
    async with call.services.database.transaction() as transaction:
        await store.hand_over(transaction, tournament, leaver.user_id, person)
    return call.say("tournament.replace.done", name=plain(person.name), leaver=plain(leaver.name))


async def _under_way(call: Call, tournament_id: int) -> Tournament:
    call.require_moderator()
    tournament = await store.open_in(call.services.database, call.guild_id)
    if not tournament or tournament.id != tournament_id:
        raise RefusalError("tournament_over")
    if tournament.stage is TournamentStage.SIGN_UP:
        raise RefusalError("unknown_button")
    return tournament


async def _entrant(call: Call, tournament: Tournament, user_id: int) -> Entrant:
    for entrant in await store.entrants_of(call.services.database, tournament):
        if entrant.user_id == user_id:
            return entrant
    raise RefusalError("not_an_entrant", user=user_id)
