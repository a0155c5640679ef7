"""The two ways in which the bot says no."""


class RefusalError(Exception):
    """Told to the person who asked, as the catalogue's `refused.<cause>`."""

    def __init__(self, cause: str, **details: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details


class HostError(Exception):
    """Something that the host must mend. The message is the one line that they see."""


class TokenRefusedError(HostError):
    """Discord does not know the bot's token."""


class People(tuple[int, ...]):
    """User ids among a refusal's details. They are shown as mentions."""
