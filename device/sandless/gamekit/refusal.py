"""The one way in which the box says no to a page, a program or the menu."""

MALFORMED, NOT_NOW = 400, 409
ONLY_THE_HOST = "Only the host can do that."
UNKNOWN_MESSAGE = "The box does not know that message."


class Refusal(Exception):
    """Its message is a sentence for whoever asked, and its status is HTTP's."""

    def __init__(self, why: str, status: int = NOT_NOW) -> None:
        super().__init__(why)
        self.status = status
