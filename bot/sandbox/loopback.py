"""What the sandbox's server and the demo's share: loopback only, and attachments, emoji and avatars served as files."""

import mimetypes

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.message import File
from bot.sandbox.world import World

HOST = "127.0.0.1"


@web.middleware
async def _refuse_foreigners(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A page from elsewhere can reach loopback through the browser, or by pointing its own name at it."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0].lower() not in (HOST, "localhost"):
        raise web.HTTPForbidden(text=f"Refused: the Host header must be {HOST} or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text="Refused: the Origin header names another site.")
    return await handler(request)


def _download(file: File | None, name: str) -> web.Response:
    if not file:
        raise web.HTTPNotFound
    guess = mimetypes.guess_type(name)[0]
    kind = guess if guess in ("image/png", "image/jpeg", "image/webp", "image/gif") else "application/octet-stream"
    headers = {"Cache-Control": "private, max-age=3600", "X-Content-Type-Options": "nosniff"}
    return web.Response(body=file.data, content_type=kind, headers=headers)


def application(world: World, largest_body: int) -> web.Application:
    async def attachment(request: web.Request) -> web.Response:
        return _download(world.attachment(int(request.match_info["id"])), request.path)

    async def emoji(request: web.Request) -> web.Response:
        return _download(world.emojis.get(int(request.match_info["id"])), request.path)

    async def avatar(request: web.Request) -> web.Response:
        person = world.people.get(int(request.match_info["id"]))
        world.avatar_requests += 1
        await world.avatars_flow.wait()
        return _download(File(0, "", person.avatar) if person and person.avatar else None, request.path)

    app = web.Application(middlewares=[_refuse_foreigners], client_max_size=largest_body)
    app.router.add_get(r"/attachments/{id:\d{1,20}}/{name}", attachment)
    app.router.add_get(r"/emojis/{id:\d{1,20}}.png", emoji)
    app.router.add_get(r"/avatars/{id:\d{1,20}}/{hash}.png", avatar)
    return app


async def listen(app: web.Application, port: int) -> tuple[web.AppRunner, str]:
    """Returns the runner to clean up, and its address. Port 0 picks a free one."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port, backlog=1024).start()
    except OSError:
        await runner.cleanup()
        raise
    return runner, f"http://{HOST}:{runner.addresses[0][1]}"
