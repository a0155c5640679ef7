"""What a person accepts by taking a seat. Nobody is dealt in under terms that they have not accepted."""

import hashlib
from dataclasses import astuple, dataclass

from bot.tables.state import EASY_LEVEL, Person, TableState
from bot.tables.store.games import Setup


@dataclass(frozen=True)
class Terms:
    rules: str
    length: str
    clock: str
    hints: bool
    broadcast: bool
    pauses: bool
    easy_computers: bool  # which make a game unranked

    @property
    def key(self) -> str:
        """A button carries it, to say which terms were on the screen."""
        return hashlib.sha256(" ".join(map(str, astuple(self))).encode()).hexdigest()[:12]


def terms_of(setup: Setup, state: TableState) -> Terms:
    return Terms(
        rules=setup.rules.name,
        length=setup.rules.length.value,
        clock=setup.clock,
        hints=setup.hints,
        broadcast=setup.broadcast,
        pauses=state.pauses,
        easy_computers=state.level == EASY_LEVEL,
    )


def yet_to_accept(setup: Setup, state: TableState) -> list[Person]:
    key = terms_of(setup, state).key
    return [person for person in state.people.values() if key not in person.accepted]
