"""The `sandless-sim` command."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from sandless.backend import Fault
from sandless.cli import FAILED, arguments, exit_code, pages
from sandless.cli.startup import prepare
from sandless.heap import share_one_heap
from sandless.log import log
from sandless_sim import script
from sandless_sim.expectation import Unmet
from sandless_sim.headless import Headless
from sandless_sim.restart import prepare_again
from sandless_sim.shown import shown


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="sandless-sim", description="The box, in a window or played by a script.")
    parser.add_argument(
        "--script", metavar="FILE", help="play this script with no window; - is standard input"
    )
    parser.add_argument("--replay", type=Path, metavar="FILE", help="play a file from `sandless recording`")
    alone = "play from the pages alone, with --web; or print a replay's last state"
    parser.add_argument("--no-window", action="store_true", help=alone)
    arguments.add_play(parser)
    options = parser.parse_args(argv)
    if options.replay:
        for name, value in vars(options).items():
            if name not in ("replay", "no_window") and value != parser.get_default(name):
                flag = "--" + name.replace("_", "-")
                parser.error(f"--replay plays only what was recorded, and saves nothing. Leave out {flag}.")
        return exit_code(lambda: _replay(options.replay, options.no_window))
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
    share_one_heap()
    startup = prepare(options, arguments.state_folder(options))
    if options.no_window:
        with pages.running(startup._replace(has_box=False), Headless(), is_silent=True) as daemon:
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


def _replay(file: Path, no_window: bool) -> None:
    from sandless.recording.replay import Replay  # a script is spared this import

    replay = Replay.load(file)
    if no_window:
        print(json.dumps(shown(replay.state_at(replay.length), replay.painter)))
        return
    _need_pygame("--no-window")
    from sandless_sim.window.replayer import Replayer

    with Replayer(replay) as replayer:
        replayer.run()


def _need_pygame(instead: str) -> None:
    if not find_spec("pygame"):
        raise Fault(f'the window needs pygame. Install sandless with its "sim" extra, or use {instead}.')
