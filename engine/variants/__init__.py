"""The rule sets, a file each. Only this package knows their names."""

from engine.variants.asura import ASURA
from engine.variants.bloodshed import BLOODSHED
from engine.variants.clairvoyance import CLAIRVOYANCE
from engine.variants.darkness import DARKNESS
from engine.variants.dorara import DORARA
from engine.variants.dreamland import DREAMLAND
from engine.variants.majsoul import MAJSOUL
from engine.variants.marujan import MARUJAN
from engine.variants.sanma import SANMA
from engine.variants.tenhou import TENHOU
from engine.variants.wareme import WAREME

VARIANTS = (MARUJAN, SANMA, WAREME, MAJSOUL, TENHOU, ASURA, DORARA, BLOODSHED, CLAIRVOYANCE, DARKNESS, DREAMLAND)
DEFAULT_RULES = MARUJAN.name
