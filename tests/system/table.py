"""Plays the guest and the simulator side by side. The guest's panel must show the simulator's pixels."""

from contextlib import contextmanager

from tests.scripted import open_box

SECONDS = 4
# A short game, in settings that the last release has too.
SETTINGS = f"""
articulate:
  turn_seconds: {SECONDS}
  targets: {{standard: {{4: [2, 3, 4]}}}}
"""
INSTALL = "bash /srv/copied/sandless/systemd/install.sh"


class Table:
    def __init__(self, guest, box):
        self.guest, self.box = guest, box
        self._looking = True

    @contextmanager
    def without_looking(self):
        self._looking = False
        yield
        self._looking = True

    @property
    def screen(self):
        return self.box.play()["screen"]

    def press(self, *buttons):
        self.guest.press(*buttons)
        self.box.obey(";".join(buttons))

    def choose(self, item):
        """Steps through a menu to an item, and presses green."""
        for button in self.box.way_to(item):
            self.press(button)

    def quit(self):
        self.guest.press("dispute", held=1.1)
        self.box.obey("hold dispute")
        self.choose("Quit")
        self.press("correct")
        self.agree()

    def code(self):
        """What a guest would read off the panel."""
        saved = """grep --text --only-matching --no-filename '"code":"[A-Z0-9]*"' /var/lib/sandless/*"""
        self.guest.wait_for(saved)
        return self.guest.sh(saved).split('"')[-2]

    def leave_the_self_test_to_time_out(self):
        """And spares later boots from it."""
        self.guest.wait_for_glass()
        self.guest.wait_for(
            "grep -qs JUST_TESTED /proc/$(systemctl show sandless -p MainPID --value)/environ"
        )
        self.agree()
        self.guest.sh("rm /var/lib/sandless/self-test.due")

    def agree(self):
        if not self._looking:
            return
        picture = self.box.player.picture()
        pixels = bytes(
            sum(bool(picture.getpixel((x, top + bit))) << bit for bit in range(8))
            for top in range(0, 64, 8)
            for x in range(128)
        )
        self.guest.wait_for_glass(lambda glass: glass == pixels)

    def begin_articulate(self):
        self.press("correct", "correct")
        self.agree()

    def play_turn(self, words):
        self.press("correct", *["correct"] * words)
        self.finish_turn(words)

    def finish_turn(self, words):
        assert self.box.play(f"wait {SECONDS + 3}")["tally"] == words
        if not self._looking:
            self.guest.sh(f"sleep {SECONDS + 1.5}")
        self.agree()
        self.press("correct")
        if self.screen != "ready":  # a result ignores presses until it has been seen
            self.guest.sh("sleep 3")
            self.box.obey("wait 3")
        self.agree()

    def win(self):
        for _ in range(20):
            if self.screen == "over":
                return
            if self.screen == "round":
                self.press("correct")
            self.play_turn(2)
        raise AssertionError("the game did not end")


@contextmanager
def table_for(guest, folder):
    """The guest must have SETTINGS, and be at its menu."""
    (folder / "box.yaml").write_text(SETTINGS)
    with open_box(config=folder / "box.yaml") as box:
        yield Table(guest, box)
