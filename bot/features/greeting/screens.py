"""What Kawa says on joining a server."""

from bot.chat.message import ACCENT, Screen
from bot.play.offers import Offers
from render.captions import Say


def greeting_screen(offers: Offers, say: Say) -> Screen:
    buttons = [offer(say) for offer in (*offers.first_steps, *offers.pastimes)]
    return Screen(say("greeting.text"), buttons, f"-# {say('greeting.managers')}", accent=ACCENT)
