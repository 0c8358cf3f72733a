"""The `sandless-sim` command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec

from sandless.backend import Fault
from sandless.cli import FAILED, arguments, exit_code, pages
from sandless.cli.startup import prepare
from sandless.log import log
from sandless_sim import script
from sandless_sim.expectation import Unmet
from sandless_sim.headless import Headless
from sandless_sim.restart import prepare_again


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="sandless-sim", description="The box, in a window or played by a script.")
    parser.add_argument(
        "--script", metavar="FILE", help="play this script with no window; - is standard input"
    )
    parser.add_argument("--no-window", action="store_true", help="play from the pages alone; needs --web")
    arguments.add_play(parser)
    options = parser.parse_args(argv)
    if options.script is not None and options.web:
        parser.error("--script has no real time, so it cannot serve pages. Leave out --web.")
    if options.no_window and not options.web and options.script is None:
        parser.error("with --no-window, only the pages can play. Add --web 8000.")
    try:
        return exit_code(lambda: _simulate(options))
    except Unmet as unmet:
        log(str(unmet))
        return FAILED


def _simulate(options: Namespace) -> None:
    if options.script is not None:
        script.play(options)
        return
    startup = prepare(options, arguments.state_folder(options))
    if options.no_window:
        with pages.running(startup, Headless(), is_silent=True) as daemon:
            daemon.run()
        return
    _need_pygame("--script")
    from sandless_sim.window import Window, as_configured  # a script needs no pygame

    with Window(as_configured(startup.files.settings)) as window:
        while True:
            with pages.running(startup, window) as daemon:
                window.attach(daemon)
                daemon.run()
            if not window.wait_for_power():
                return
            startup = prepare_again(options, startup.folder)


def _need_pygame(instead: str) -> None:
    if not find_spec("pygame"):
        raise Fault(f'the window needs pygame. Install sandless with its "sim" extra, or use {instead}.')
