"""A box that tests play in the script's own words: `box.play("correct; wait 30")["screen"]`."""

from argparse import ArgumentParser
from contextlib import contextmanager

from sandless.backend import Remote
from sandless.cli import arguments
from sandless.cli.startup import prepare
from sandless_sim.player import Player, VirtualBackend
from sandless_sim.script import obey


class Box:
    def __init__(self, daemon, backend, saver):
        self.daemon, self.backend = daemon, backend
        self.player = Player(daemon, backend, saver)

    def obey(self, script):
        """Takes lines that newlines or semicolons separate."""
        for line in script.replace(";", "\n").splitlines():
            obey(self.player, line)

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
