"""Every picture in plain words: alt text, and all that a text-only player has.

Names are given as typed, so escape the result before putting it where Discord reads markup.
"""

from bot.play.describe.outcomes import cards_text, result_text, standings_text
from bot.play.describe.position import hand_text, last_action_text, table_text
from bot.play.describe.tiles import tile_label, tile_name, tiles_text
from render.wording import round_name

__all__ = [
    "cards_text",
    "hand_text",
    "last_action_text",
    "result_text",
    "round_name",
    "standings_text",
    "table_text",
    "tile_label",
    "tile_name",
    "tiles_text",
]
