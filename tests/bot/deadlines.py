"""The deadline that a panel shows."""

import re


def due(parlour, person):
    """The seconds left on the panel's timestamp, with the bank that follows it."""
    moment, bank = re.search(r"<t:(\d+):R>(?: · then (\d+) s)?", parlour.panel(person).text).groups(0)
    return int(moment) + int(bank) - parlour.clock.now()
