"""The lines of text on a private panel: what is wanted of the player, their waits, and what just happened."""

from bot import describe
from bot.chat.screen import plain, timestamp
from bot.describe.advice import advice_text
from bot.screens.moves import MoveButtons
from bot.screens.public import slam_line
from bot.screens.scene import Scene
from engine.play.moves import DISCARDS, PASS, RIICHIS, Verb
from engine.play.waits import Outlook, outlook
from engine.tiles import Tile, kind_of, tile_of
from render.captions import Captions

MOST_READY_DISCARDS = 4
MOST_PICTURED_WAITS = 3  # an emoji takes 35 of a message's 4,000 characters


def status_text(scene: Scene, buttons: MoveButtons, captions: Captions) -> str:
    say, view = scene.say, scene.view
    prompt = _prompt(scene, buttons)
    if scene.due is not None:
        prompt += f" {say('panel.deal_due' if view.result else 'panel.time', when=timestamp(scene.due))}"
    if scene.draft.note:
        news = f"⚠️ {scene.draft.note}"
    elif scene.slammed is not None and not view.result:
        news = slam_line(captions, scene.slammed)
    else:
        news = "" if view.result else plain(describe.last_action_text(view, captions))
    waits = [] if view.result or view.me.out or view.phase in view.rules.opening else _waits(scene, buttons)
    if scene.draft.advice and buttons.moves:  # it tells the waits too, and takes their room
        waits = [say("coach.hint"), *(f"-# {advice_text(advice, view.phase, say)}" for advice in scene.draft.advice)]
    return "\n".join(filter(None, [news and f"-# {news}", *waits, prompt]))


def _prompt(scene: Scene, buttons: MoveButtons) -> str:
    say, view = scene.say, scene.view
    if view.standings:
        return say("prompt.game_over")
    if scene.asleep:
        return say("prompt.asleep")
    if scene.pause:
        return say(f"refused.paused_{scene.pause}")
    if scene.person.away:
        return say("prompt.away")
    if scene.draft.page in ("leave", "arrange"):
        return say(f"prompt.{scene.draft.page}")
    if view.result:
        return say("prompt.hand_over")
    if not buttons.moves:
        return say("prompt.out" if view.me.out else "prompt.waiting")
    if asked := next((v for v in (Verb.EXCHANGE, Verb.VOID, Verb.REVEAL, Verb.LOCK) if v in buttons.verbs), None):
        return say(f"prompt.{asked}")
    if buttons.verb not in DISCARDS:
        return say("prompt.choose")
    if PASS in buttons.moves and view.offer is not None:
        key = "prompt.win" if Verb.RON in buttons.verbs else "prompt.claim"
        return say(key, tile=_shown(scene, view.offer))
    if Verb.TSUMO in buttons.verbs and buttons.verb is Verb.DISCARD:
        return say("prompt.tsumo")
    return say(f"prompt.{buttons.verb}")


def _waits(scene: Scene, buttons: MoveButtons) -> list[str]:
    say, view = scene.say, scene.view
    if len(view.me.hand) % 3 == 1:
        now = outlook(view)
        return [say("waits.ready", waits=_spell(scene, now, riichi=False))] if now.waits else []
    discards = [move.tiles[0] for move in buttons.moves if move.verb is buttons.verb and move.verb in DISCARDS]
    one_of_each = {kind_of(tile): tile for tile in discards}.values()
    ready = [(tile, after) for tile in one_of_each if (after := outlook(view, tile)).waits]
    ready.sort(key=lambda pair: -sum(wait.unseen for wait in pair[1].waits))
    riichi = buttons.verb in RIICHIS
    return [
        say("waits.after", tile=_shown(scene, tile), waits=_spell(scene, after, riichi=riichi))
        for tile, after in ready[: None if riichi else MOST_READY_DISCARDS]
    ]


def _shown(scene: Scene, tile: Tile, *, pictured: bool = True) -> str:
    """With its face, since a newcomer cannot read "7s"."""
    name = describe.tile_name if scene.preferences.text_only else describe.tile_label
    return f"{scene.emoji.get(tile, '') if pictured else ''}{plain(name(tile, scene.say))}"


def _spell(scene: Scene, ahead: Outlook, *, riichi: bool) -> str:
    say, pictured = scene.say, len(ahead.waits) <= MOST_PICTURED_WAITS
    lacking = [] if riichi else [wait for wait in ahead.waits if not wait.has_yaku]
    some = 0 < len(lacking) < len(ahead.waits)
    waits = (
        say("waits.wait_no_yaku" if some and wait in lacking else "waits.wait", tile=tile, unseen=wait.unseen)
        for wait in ahead.waits
        for tile in [_shown(scene, tile_of(wait.kind), pictured=pictured)]
    )
    warnings = [say("waits.furiten")] * ahead.furiten + [say("waits.no_yaku")] * (bool(lacking) and not some)
    return " · ".join([say("describe.comma").join(waits), *warnings])
