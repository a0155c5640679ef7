"""The demo: one channel of the sandbox and its threads, shown on a page where anyone can be any of four people."""

import base64
import mimetypes
from collections.abc import Awaitable, Callable, Mapping

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.base.catalogue import DEFAULT_LANGUAGE, languages
from bot.base.errors import HostError
from bot.sandbox import composer, loopback
from bot.sandbox.harness import Sandbox
from bot.sandbox.interactions import Interaction
from bot.sandbox.message import Message
from bot.sandbox.person import User
from bot.sandbox.places import TextChannel
from bot.sandbox.protocol import Json
from bot.sandbox.wording import PAGE, ClientError

NAMES = ("Aki", "Ben", "Chie", "Dan")
ROLES = ("Players", "Dan", "Champion")
LOCALES = {"en-US" if code == DEFAULT_LANGUAGE else code: say("language.name") for code, say in languages().items()}
LONGEST_POLL = 25.0
USUAL_PORT = 8347
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ClientError as error:
        return web.json_response({"error": error.key, "values": error.values})
    except (LookupError, TypeError, ValueError) as error:
        raise web.HTTPBadRequest(text=f"This is not a request that the page makes: {error!r}") from error


async def _page_file(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if not (file := PAGE / name).is_file():
        raise web.HTTPNotFound
    # Windows can map .js to text/plain, which a browser refuses for a module.
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    return web.Response(body=file.read_bytes(), content_type=kind, charset="utf-8", headers=PAGE_HEADERS)


def _outcome(interaction: Interaction | None) -> web.Response:
    if interaction and not interaction.answered:
        raise ClientError("no_answer")
    form = interaction.form if interaction else None
    return web.json_response({"posted": not interaction or bool(interaction.created), "form": form})


class Demo:
    def __init__(self, sandbox: Sandbox) -> None:
        self.world = sandbox.world
        self.channel = sandbox.add_channel(sandbox.add_guild())
        self.channel.guild.allow("create_public_threads", "manage_roles")
        for role in ROLES:
            self.channel.guild.add_role(role)
        self.channel.guild.invite_bot()
        self.people = {name: sandbox.add_person(name, moderator=name == NAMES[0]) for name in NAMES}
        self._pressed: dict[User, Interaction] = {}  # the latest, which may have opened a form
        self.app = loopback.application(self.world, largest_body=64 << 10)
        self.app.middlewares.append(_explain_errors)
        actions = self.send, self.attach, self.suggest, self.press, self.submit, self.dismiss, self.language
        self.app.add_routes(web.post(f"/api/{action.__name__}", action) for action in actions)
        self.app.router.add_get("/api/state", self.state)
        self.app.router.add_get("/", _page_file)
        self.app.router.add_get(r"/{name:\w+\.\w+}", _page_file)

    async def _read(self, request: web.Request) -> tuple[User, Json]:
        body = await request.json()
        return self.people[body["person"]], body

    def _place(self, asked: Mapping[str, str]) -> TextChannel:
        """The channel or thread that the page has open."""
        return self.world.channels.get(int(asked.get("place") or 0), self.channel)

    def _message(self, body: Json) -> Message:
        if not (message := self._place(body).stored.get(int(body["message"]))):
            raise ClientError("gone")
        return message

    async def state(self, request: web.Request) -> web.Response:
        """What one person sees, as soon as that differs from the version that the page has."""
        person = self.people[request.query.get("person", NAMES[0])]
        changes = self.world.changes
        await changes.wait(lambda: str(changes.count) != request.query.get("version"), LONGEST_POLL)
        place = self._place(request.query)
        guild = place.guild
        held = {role.id for role in guild.roles.values() if person.id in role.holders}
        people = {str(each.id): each.name for each in self.people.values()}
        roles = {str(role.id): role.name for role in guild.roles.values() if not role.managed}
        places = {str(channel.id): channel.name for channel in guild.channels}
        state = {
            "version": changes.count,
            "person": person.name,
            "people": NAMES,
            "languages": LOCALES,
            "locale": person.locale,
            "server_locale": self.channel.guild.locale,
            "channel": place.name,
            "place": str(place.id),
            "places": places,
            "members": people,
            "roles": roles,
            "names": {str(self.world.bot.id): self.world.bot.name} | people | roles | places,
            "messages": [
                {
                    **message.payload,
                    "revision": message.revision,
                    "pinged": person in message.mentions or not held.isdisjoint(message.role_mentions),
                }
                for message in place.messages(person)
            ],
        }
        return web.json_response(state, headers={"Cache-Control": "no-store"})

    async def send(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        # The page can be open before the bot has registered its commands.
        await self.world.changes.wait(lambda: self.world.gateway.connected and any(self.world.commands.values()), 15)
        return _outcome(await composer.submit(person, self._place(body), str(body["line"])))

    async def attach(self, request: web.Request) -> web.Response:
        _, body = await self._read(request)
        self.world.attach(str(body["name"]), base64.b64decode(body["data"]))
        return web.json_response({})

    async def suggest(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        return web.json_response({"suggestions": await composer.suggest(person, self._place(body), str(body["line"]))})

    async def press(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        pressed = await person.press(self._message(body), str(body["custom_id"]), body.get("values"))
        self._pressed[person] = pressed
        return _outcome(pressed)

    async def submit(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        return _outcome(await person.submit(self._pressed[person], **body["typed"]))

    async def dismiss(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        person.dismiss(self._message(body))
        return web.json_response({})

    async def language(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        if not {body["locale"], body["server_locale"]} <= set(LOCALES):
            raise ValueError(f"the languages are {list(LOCALES)}")
        person.locale = body["locale"]
        self.channel.guild.set_locale(body["server_locale"])
        self.channel.touch()
        return web.json_response({})


async def _listen(app: web.Application, port: int | None) -> tuple[web.AppRunner, str]:
    try:
        return await loopback.listen(app, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return await _listen(app, 0)
        raise HostError(f"port {port} cannot be used ({error.strerror}): leave --port out to get a free one") from None


async def serve_demo(run_bot: Callable[[Mapping[str, str]], Awaitable[None]], port: int | None) -> None:
    """Serves the page for as long as the bot runs. Port 0 picks a free one, as None does if the usual one is taken."""
    async with Sandbox() as sandbox:
        runner, address = await _listen(Demo(sandbox).app, port)
        try:
            print(f"Kawa's demo is at {address}/", flush=True)
            await run_bot(sandbox.environment)
        finally:
            await runner.cleanup()
