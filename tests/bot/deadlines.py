"""The deadline that a panel shows."""


def due(parlour, person):
    """The seconds left on the panel's timestamp."""
    return int(parlour.panel(person).text.split("<t:")[1].split(":")[0]) - parlour.clock.now()
