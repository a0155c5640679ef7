"""The controls with which a manager chooses the roles that Kawa hands out."""

from collections.abc import Mapping, Sequence

from bot.chat.message import Button, MemberMenu, Menu, Option, Part
from bot.features.roles.buttons import ChooseCooldown, ChoosePurpose, ChooseRole, OpenRoles
from bot.features.roles.store import BELT, CALL
from bot.play.captions import rank_name
from engine.club.ladder import FIRST_TO_FALL, THRESHOLDS
from render.captions import Say

_RANKS = (0, FIRST_TO_FALL // 2, *range(FIRST_TO_FALL, len(THRESHOLDS)))  # as many as a menu has room for
PURPOSES = (CALL, BELT, *map(str, _RANKS))
COOLDOWNS = (5, 15, 30, 60, 180, 720)  # minutes


def _purpose_name(purpose: str, say: Say) -> str:
    if purpose.isdigit():
        return say("roles.from_rank", rank=rank_name(int(purpose), say))
    return say(f"roles.purpose.{purpose}")


def roles_button(say: Say) -> Button:
    return Button(OpenRoles(), say("roles.open"))


def role_controls(
    roles: Mapping[str, int], obstacles: Mapping[str, Sequence[str]], purpose: str, minutes: int, say: Say
) -> list[Part | None]:
    """`roles` and `obstacles` are by purpose, and `purpose` is the one being set."""
    lines = []
    for each in filter(roles.__contains__, PURPOSES):
        lines.append(f"**{_purpose_name(each, say)}** · <@&{roles[each]}>{' ⚠️' if obstacles[each] else ''}")
    if not roles:
        lines.append(say("roles.none"))
    causes = sorted({cause for causes in obstacles.values() for cause in causes})
    lines += (f"⚠️ {say(f'roles.obstacle.{cause}')}" for cause in causes)
    purposes = tuple(Option(each, _purpose_name(each, say), chosen=each == purpose) for each in PURPOSES)
    chosen = (roles[purpose],) if purpose in roles and "gone" not in obstacles[purpose] else ()
    cooldowns = tuple(
        Option(str(each), say("roles.cooldown", minutes=each), chosen=each == minutes) for each in COOLDOWNS
    )
    return [
        "\n".join(lines),
        Menu(ChoosePurpose(), purposes),
        f"-# {say('roles.about.rank' if purpose.isdigit() else f'roles.about.{purpose}')}",
        MemberMenu(ChooseRole(purpose), "role", say("roles.choose"), least=0, chosen=chosen),
        Menu(ChooseCooldown(), cooldowns) if purpose == CALL else None,
    ]
