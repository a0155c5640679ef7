"""Opening a tournament, and the presses on its messages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle, app_commands

from bot.base.errors import RefusalError
from bot.chat.message import Button, Screen
from bot.chat.routing import MODERATORS, Routes
from bot.chat.translation import choices
from bot.features.leagues import complete_league, league_named, require_admitted_to, require_open_to, rules_under
from bot.features.tournaments import store
from bot.features.tournaments.buttons import (
    AboutTournament,
    AtDesk,
    DeskAction,
    OpenEntries,
    ShowTournament,
    TurnStandings,
)
from bot.features.tournaments.director import TournamentDirector
from bot.features.tournaments.screens import desk_button, name_list, page_of, standings_page, status_screen
from bot.features.tournaments.store import Tournament, TournamentStage
from bot.play.buttons import MyHand
from bot.play.call import Call
from bot.play.commands.panel import my_hand
from bot.play.offers import Entry
from bot.play.options import (
    CLOCK_CHOICES,
    LENGTHS,
    WATCH_CHOICES,
    RulesName,
    ShortName,
    complete_rules,
    is_broadcast,
    person_of,
    require_table_room,
    require_thread_room,
    running_clock,
)
from bot.tables.stored_tables import played_by
from engine.club.tournament import CARRIES, FORFEIT, Entrant, finalists
from render.captions import Say
from render.wording import game_result

USUAL_ROUNDS = 3
MOST_ROUNDS = 10
FEWEST_ENTRANTS = 2
Rounds = app_commands.Range[int, 1, MOST_ROUNDS]

routes = Routes()


@app_commands.autocomplete(rules=complete_rules, league=complete_league)
@app_commands.choices(
    length=LENGTHS,
    clock=CLOCK_CHOICES,
    seating=choices("tournament.seating", "few-repeats", "swiss"),
    final=choices("tournament.carry", *CARRIES),
    start=choices("tournament.starting", "automatic", "moderator"),
    watch=WATCH_CHOICES,
)
@routes.command("tournament", MODERATORS)
async def open_or_show(
    call: Call,
    rules: RulesName | None = None,
    rounds: Rounds | None = None,
    length: str | None = None,
    clock: str | None = None,
    seating: str | None = None,
    final: str | None = None,
    start: str | None = None,
    threads: bool = False,
    watch: str | None = None,
    league: ShortName | None = None,
) -> None:
    database = call.services.database
    async with call.tables.seating_lock(call.guild_id):
        if not (found := await store.open_in(database, call.guild_id)):
            wanted = await _draft(call, rules, rounds, length, clock, league)
            wanted = replace(
                wanted,
                swiss=seating == "swiss",
                final=final or "",
                on_word=start == "moderator",
                threads=threads,
                broadcast=is_broadcast(call, watch),
            )
            if threads:
                require_thread_room(call)
            async with database.transaction() as transaction:
                opened = await store.add(transaction, wanted)
    call.app.get(TournamentDirector).wake((found or opened).id)
    if found:
        has_options = any((rules, rounds, length, clock, seating, final, start, threads, watch, league))
        await _show(call, found, call.say("tournament.already_open", channel=found.channel_id) if has_options else "")
    else:
        await call.reply(Screen(call.say("tournament.opened")))


def tournament_entry(say: Say) -> Entry:
    return Entry(say("tournament.entry"), [Button(ShowTournament(), say("tournament.show"))])


@routes.pressed(ShowTournament)
async def show_open_one(call: Call, button: ShowTournament) -> None:
    if not (found := await store.open_in(call.services.database, call.guild_id)):
        raise RefusalError("no_tournament")
    call.app.get(TournamentDirector).wake(found.id)
    await _show(call, found, "")


async def _draft(
    call: Call, rules: str | None, rounds: int | None, length: str | None, clock: str | None, league: str | None
) -> Tournament:
    if not call.is_moderator:
        raise RefusalError("no_tournament")
    counts_for = await league_named(call, league) if league else None
    chosen, saved_as = await rules_under(call, counts_for, rules, length)
    if counts_for:
        await require_open_to(call, counts_for.id, counts_for.name, chosen, call.at)
    require_table_room(call)
    return Tournament(
        guild_id=call.guild_id,
        channel_id=call.channel_id,
        rules=chosen.name,
        length=chosen.length.value,
        clock=clock or await running_clock(call, rules),
        language=call.say_publicly.language,
        rounds=rounds or USUAL_ROUNDS,
        since=call.at,
        opened_after=call.interaction.id,
        saved_as=saved_as,
        league_id=counts_for.id if counts_for else None,
    )


async def _show(call: Call, tournament: Tournament, note: str) -> None:
    database = call.services.database
    entrants = await store.entrants_of(database, tournament)
    threads = await store.table_threads(database, tournament)
    screen = await call.study(status_screen, tournament, entrants, call.say, note, call.preferences.text_only, threads)
    if call.is_moderator and tournament.stage is not TournamentStage.SIGN_UP:
        screen.parts.append([Button(OpenEntries(tournament.id), call.say("tournament.entries"))])
    await call.reply(screen)


@routes.pressed(TurnStandings)
async def turn_standings(call: Call, button: TurnStandings) -> None:
    database = call.services.database
    if not (tournament := await store.find(database, call.guild_id, button.tournament_id)):
        raise RefusalError("tournament_over")
    entrants = await store.entrants_of(database, tournament)
    shown = page_of(tournament, entrants, call.user_id) if button.page is None else button.page
    screen = await call.study(standings_page, tournament, entrants, shown, call.say, call.preferences.text_only)
    await (call.reply(screen) if button.page is None else call.update(screen))


@dataclass
class Desk:
    """One press on an open tournament, with the seating lock held. Each action returns its private answer."""

    call: Call
    tournament: Tournament
    entrants: Sequence[Entrant]

    async def enter(self) -> Screen:
        call = self.call
        tournament = self.tournament
        self._require_sign_up()
        if all(entrant.user_id != call.user_id for entrant in self.entrants):
            if len(self.entrants) >= tournament.capacity:
                raise RefusalError("tournament_full", limit=tournament.capacity)
            await require_admitted_to(call, tournament.league_id)
            async with call.services.database.transaction() as transaction:
                await store.enter(transaction, tournament, person_of(call))
                await store.revise(transaction, tournament, call.at)
        return Screen(call.say("tournament.entered"))

    async def ask_withdraw(self) -> Screen:
        if self.tournament.stage is TournamentStage.SIGN_UP:
            return await self.withdraw()
        self._require_entrant()
        return self._ask(self.call.say("tournament.ask_withdraw"), "withdraw-sure")

    async def withdraw(self) -> Screen:
        call = self.call
        tournament = self.tournament
        self._require_entrant()
        async with call.services.database.transaction() as transaction:
            if tournament.stage is TournamentStage.SIGN_UP:
                await store.strike_off(transaction, tournament.id, call.user_id)
                await store.revise(transaction, tournament, call.at)
            else:
                await store.withdraw(transaction, tournament.id, call.user_id)
        return Screen(call.say("tournament.withdrew"))

    async def ask_start(self) -> Screen:
        self._require_startable()
        return self._warning("start-sure") or await self.start()

    async def start(self) -> Screen:
        self._require_startable()
        await self.call.app.get(TournamentDirector).call_round(self.tournament)
        return Screen(self.call.say("tournament.started"))

    async def ask_next(self) -> Screen:
        self._require_break()
        return self._warning("next-sure") or await self.next_round()

    async def next_round(self) -> Screen:
        self._require_break()
        await self.call.app.get(TournamentDirector).call_round(self.tournament)
        return Screen(self.call.say("tournament.round_called"))

    def _warning(self, action: DeskAction) -> Screen | None:
        """Of those who would miss the round."""
        call = self.call
        staying = [entrant for entrant in self.entrants if not entrant.withdrawn]
        key = "tournament.ask_next" if self.tournament.round else "tournament.ask_start"
        if self.tournament.is_final(self.tournament.round + 1):
            staying = finalists(staying, self.tournament.rule_set.seats)
            key = "tournament.ask_final"
        if busy := [
            each.name for each in staying if call.app.get(TournamentDirector).is_busy(call.guild_id, each.user_id)
        ]:
            return self._ask(call.say(key, names=name_list(busy, call.say), forfeit=game_result(FORFEIT)), action)
        return None

    def _require_break(self) -> None:
        self.call.require_moderator()
        if self.tournament.stage is not TournamentStage.BREAK:
            raise RefusalError("round_under_way")

    async def ask_cancel(self) -> Screen:
        self.call.require_moderator()
        return self._ask(self.call.say("tournament.ask_cancel"), "cancel-sure")

    async def cancel(self) -> Screen:
        self.call.require_moderator()
        await self.call.app.get(TournamentDirector).cancel(self.tournament)
        return Screen(self.call.say("tournament.cancelled"))

    def _ask(self, question: str, action: DeskAction) -> Screen:
        return Screen(question, [desk_button(self.tournament, action, self.call.say, ButtonStyle.danger)])

    def _require_sign_up(self) -> None:
        if self.tournament.stage is not TournamentStage.SIGN_UP:
            raise RefusalError("tournament_started")

    def _require_entrant(self) -> None:
        if all(entrant.user_id != self.call.user_id or entrant.withdrawn for entrant in self.entrants):
            raise RefusalError("not_entered")

    def _require_startable(self) -> None:
        self.call.require_moderator()
        self._require_sign_up()
        if len(self.entrants) < FEWEST_ENTRANTS:
            raise RefusalError("tournament_too_few", least=FEWEST_ENTRANTS)


_ACTIONS: dict[DeskAction, Callable[[Desk], Awaitable[Screen]]] = {
    "enter": Desk.enter,
    "withdraw": Desk.ask_withdraw,
    "withdraw-sure": Desk.withdraw,
    "start": Desk.ask_start,
    "start-sure": Desk.start,
    "next": Desk.ask_next,
    "next-sure": Desk.next_round,
    "cancel": Desk.ask_cancel,
    "cancel-sure": Desk.cancel,
}


@routes.pressed(AtDesk)
async def press(call: Call, button: AtDesk) -> None:
    if button.action == "hand":
        own = [each.setup for each in await played_by(call.services.database, call.user_id)]  # it may be saved
        own = [setup for setup in own if (setup.guild_id, setup.tournament_id) == (call.guild_id, button.tournament_id)]
        if not own:
            raise RefusalError("no_tournament_seat")
        await my_hand(call, MyHand(own[0].id))
        return
    database = call.services.database
    async with call.tables.seating_lock(call.guild_id):
        tournament = await store.open_in(database, call.guild_id)
        if not tournament or tournament.id != button.tournament_id:
            raise RefusalError("tournament_over")
        answer = await _ACTIONS[button.action](Desk(call, tournament, await store.entrants_of(database, tournament)))
    call.app.get(TournamentDirector).wake(button.tournament_id)
    await (call.update(answer) if button.action.endswith("-sure") else call.reply(answer))


async def _require_same_tournament(call: Call, button: AboutTournament) -> None:
    call.require_newer_than(await store.opened_after(call.services.database, button.tournament_id))


routes.guard(AboutTournament, _require_same_tournament)
