"""The two ways in which a request is turned down."""


class Refusal(Exception):
    """A request that was turned down. The text is for the user, and names the field if any."""

    def __init__(self, cause: str, field: str = "") -> None:
        label = "DN" if field == "dn" else field[:1].upper() + field[1:]
        super().__init__(f"{label}: {cause}" if field else cause)
        self.cause = cause
        self.field = field

    @property
    def sentence(self) -> str:
        """The cause alone, for where the field is plain to see."""
        return self.cause[:1].upper() + self.cause[1:]


class Malformed(Refusal):
    """The input cannot be read, or is out of range."""


class Illegal(Refusal):
    """The input is understood, and the rules forbid it."""


def quoted(text: str) -> str:
    """A user's text, cut to a length that fits into a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def check_range(number: int, low: int, high: int, field: str) -> int:
    if not low <= number <= high:
        raise Malformed(f"{number} is out of range: it must be from {low} to {high}.", field)
    return number
