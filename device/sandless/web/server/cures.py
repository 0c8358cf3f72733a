"""The reader's messages are worded for a terminal. On the host's page, they point to its controls."""

HOSTS_PAGE = "on the host's page."


def with_cure(message: str, place: str) -> str:
    """The `place` is where the controls are, such as "below"."""
    cure = f"its Character set {place}, or save it as UTF-8."
    message = message.replace("save it as UTF-8.", f"choose {cure}").replace(
        "Save it as UTF-8.", f"Choose {cure}"
    )
    return message.replace(HOSTS_PAGE, f"{place}.")
