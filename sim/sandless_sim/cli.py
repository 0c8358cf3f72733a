"""The `sandless-sim` command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec

from sandless.cli.startup import prepare

from sandless.backend import Fault
from sandless.cli import arguments, exit_code
from sandless_sim import script


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="sandless-sim", description="The box, in a window or played by a script.")
    parser.add_argument(
        "--script", metavar="FILE", help="play this script with no window; - is standard input"
    )
    arguments.add_play(parser)
    options = parser.parse_args(argv)
    return exit_code(lambda: _simulate(options))


def _simulate(options: Namespace) -> None:
    if options.script is not None:
        script.play(prepare(options, options.state_dir), options.script)
        return
    startup = prepare(options, arguments.state_folder(options))
    if not find_spec("pygame"):
        raise Fault('the window needs pygame. Install sandless with its "sim" extra, or use --script.')
    from sandless_sim.window import Window  # a script needs no pygame

    with Window() as window, startup.assemble(window) as (daemon, _):
        daemon.run()
