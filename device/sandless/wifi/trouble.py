"""Why Wi-Fi did not do as it was asked. No message holds a network's name or its password."""

from enum import Enum


class Trouble(Enum):
    """A few words for the OLED's banner, and the cure."""

    NOT_INSTALLED = "not an installed box", "Only an installed box can change its Wi-Fi."
    NO_MANAGER = "no NetworkManager", "NetworkManager is not running."
    NO_RADIO = "this Pi has no Wi-Fi", "This Pi has no Wi-Fi."
    NO_COUNTRY = "no country is set", "No Wi-Fi country is set. Give one under wifi in sandless.yaml."
    NOT_FOUND = "it is not in reach", "It is not in reach. Check the name, and that it has 2.4 GHz."
    NEEDS_PASSWORD = "it needs a password", "It needs a password."
    IS_OPEN = "it has no password", "The network of that name is open. To join it, give no password."
    NEEDS_LOGIN = "it needs a login", "It wants a user name as well, which the box cannot give."
    WRONG_PASSWORD = "wrong password", "The password is wrong."
    NO_ADDRESS = "it gave no address", "It let the box in, but gave it no address. Restart the router."
    FAILED = "it did not work", "It did not work. Try again."

    @property
    def banner(self) -> str:
        return self.value[0]

    @property
    def sentence(self) -> str:
        return self.value[1]


class WifiError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble
