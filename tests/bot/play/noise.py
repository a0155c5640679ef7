"""What differs between two runs that are otherwise alike."""

import re

NOISE = re.compile(r"\d{15,}|[0-9a-f]{64}")  # Discord's ids, and the commitment, which is a hash of the whole wall
