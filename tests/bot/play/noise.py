"""What differs between two runs that are otherwise alike."""

import re

NOISE = re.compile(r"[0-9a-f]{32}|\d{15,}")  # Discord's ids, and the commitment, which is a hash of the whole wall
