"""A box that tests play in the script's own words: `box.play("correct; wait 30")["screen"]`."""

from argparse import ArgumentParser
from contextlib import contextmanager

from sandless.backend import Remote
from sandless.box.report import report
from sandless.cli import arguments
from sandless.cli.startup import prepare
from sandless_sim.player import Player, VirtualBackend
from sandless_sim.script import obey


class Box:
    def __init__(self, daemon, backend, saver):
        self.daemon, self.backend = daemon, backend
        self.player = Player(daemon, backend, saver)

    def obey(self, script):
        """Takes lines that newlines or semicolons separate. Tests have one more: `choose LABEL`."""
        for line in script.replace(";", "\n").splitlines():
            verb, _, label = line.strip().partition(" ")
            for each in self.way_to(label) if verb == "choose" else [line]:
                obey(self.player, each)

    def way_to(self, label):
        """Yields the presses that step to a menu's item and choose it. Make each before asking for more."""
        for _ in range(20):
            if report(self.state.navigation)["selected"] == label:
                yield "correct"
                return
            yield "pass"
        raise AssertionError(f"the menu has no {label}")

    def play(self, script=""):
        """Obeys the script, and gives what `show` would print."""
        self.obey(script)
        return self.player.show()

    def tell(self, message):
        """As the pages' server would."""
        self.daemon.step([Remote(message, self.daemon.timeline.now)], self.daemon.timeline.now)

    @property
    def state(self):
        return self.daemon.timeline.present


def options_for(flags, config=None):
    parser = ArgumentParser()
    arguments.add_play(parser)
    options = parser.parse_args(["--seed", "1", *flags.split()])
    options.config = config
    return options


def gather(flags="", config=None, state=None):
    return prepare(options_for(flags, config), state)


@contextmanager
def box_from(startup):
    backend = VirtualBackend()
    with startup.assemble(backend) as (daemon, saver):
        yield Box(daemon, backend, saver)


def open_box(flags="", config=None, state=None):
    return box_from(gather(flags, config, state))
