"""Slash commands and presses. Importing a module here registers its handlers."""

import pkgutil
from importlib import import_module


def load_commands() -> None:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
