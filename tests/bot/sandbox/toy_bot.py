"""A small discord.py bot that uses each thing that the sandbox offers."""

import asyncio
import contextlib
import io

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from PIL import Image

JAPANESE = {"start": "開始", "length": "長さ", "East only": "東風戦", "Open a table": "卓を立てる"}
RULES = ["marujan", "sanma", "sanma wareme"]


def png(shade=0, size=(600, 400)):
    buffer = io.BytesIO()
    Image.new("RGB", size, (20, 90 + shade * 20 % 160, 70)).save(buffer, "PNG")
    return buffer.getvalue()


def picture(name, shade=0):
    return discord.File(io.BytesIO(png(shade)), name)


def layout(*items):
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(ui.TextDisplay(item) if isinstance(item, str) else item)
    view.stop()
    return view


def gallery(name, alt):
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=alt))


class Japanese(app_commands.Translator):
    async def translate(self, string, locale, context):
        return JAPANESE.get(string.message) if locale is discord.Locale.japanese else None


class Mahjong(app_commands.Group):
    @app_commands.command(description="Open a table")
    @app_commands.choices(length=[app_commands.Choice(name="East only", value="east")])
    async def start(self, interaction, rules: str = "marujan", length: str = "south"):
        lobby = ui.Container(
            ui.TextDisplay(f"## {rules}, {length}\n-# {interaction.locale} in {interaction.guild_locale}"),
            ui.Separator(),
            ui.Section(f"Host: {interaction.user.mention}", accessory=ui.Button(label="Rules", custom_id="rules:")),
            ui.ActionRow(
                ui.Button(label="My hand", custom_id="hand:1", style=discord.ButtonStyle.primary),
                ui.Button(label="Start", custom_id="start:1", style=discord.ButtonStyle.success, disabled=True),
            ),
            accent_colour=0x2E8B57,
        )
        await interaction.response.send_message(view=layout(lobby))

    @start.autocomplete("rules")
    async def complete_rules(self, interaction, typed):
        return [app_commands.Choice(name=name, value=name) for name in RULES if name.startswith(typed)]

    @app_commands.command(description="Repeat the options, after thinking")
    async def echo(
        self,
        interaction,
        count: app_commands.Range[int, 1, 9],
        loud: bool = False,
        user: discord.Member | None = None,
        channel: discord.TextChannel | None = None,
    ):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send(f"{count + 1} {loud} {user and user.display_name} {channel}")


@app_commands.command(description="For moderators")
@app_commands.default_permissions(manage_guild=True)
async def admin(interaction):
    await interaction.response.send_message(f"{interaction.permissions.manage_messages}", ephemeral=True)


class ToyBot(discord.AutoShardedClient):
    """It leaves the Rules button unanswered, and puts that interaction in `unanswered` for the test to use."""

    def __init__(self, intents=None, **options):
        intents = intents or discord.Intents(guilds=True)
        mentions = discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=mentions, guild_ready_timeout=0.01, **options)
        self.tree = app_commands.CommandTree(self)
        self.unanswered = asyncio.Queue()
        self.presses = []

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds between logins."""

    async def setup_hook(self):
        self.tree.add_command(Mahjong(description="Mahjong"))
        self.tree.add_command(admin)
        await self.tree.set_translator(Japanese())
        await self.tree.sync()
        known = await self.fetch_application_emojis()
        self.tile = known[0] if known else await self.create_application_emoji(name="m1", image=png(5, (128, 128)))

    def panel(self, turn, note=""):
        tiles = [ui.Button(emoji=self.tile, custom_id=f"move:{turn}:{place}") for place in range(5)]
        options = [discord.SelectOption(label=name, description=f"Turn on {name}") for name in ("win", "skip")]
        return layout(
            f"Turn {turn} {note}".strip(),
            gallery("hand.png", f"Hand {turn}"),
            ui.ActionRow(*tiles),
            ui.ActionRow(ui.Select(custom_id=f"switch:{turn}", placeholder="Switches", options=options, max_values=2)),
        )

    async def on_interaction(self, interaction):
        if interaction.type is not discord.InteractionType.component:
            return
        self.presses.append(interaction)
        kind, turn, *_ = interaction.data["custom_id"].split(":")
        if kind == "hand":
            await interaction.response.send_message(view=self.panel(0), file=picture("hand.png"), ephemeral=True)
        elif kind in ("move", "switch"):
            view = self.panel(int(turn) + 1, "+".join(interaction.data.get("values", [])))
            await interaction.response.edit_message(view=view, attachments=[picture("hand.png", int(turn) + 1)])
        else:
            self.unanswered.put_nowait(interaction)


@contextlib.asynccontextmanager
async def running(environment, **options):
    """The bot, logged in; `bot.connection` is the task that holds its gateway."""
    before = discord.http.Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    discord.http.Route.BASE = environment["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(environment["DISCORD_GATEWAY_URL"])
    try:
        async with ToyBot(**options) as bot:
            await bot.login(environment["DISCORD_TOKEN"])
            bot.connection = asyncio.create_task(bot.connect())
            try:
                yield bot
            finally:
                bot.connection.cancel()
    finally:
        discord.http.Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before
