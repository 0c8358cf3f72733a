"""What each of `sandless`'s commands does. Each imports its own, so that the box starts sooner."""

import json
import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from io import TextIOWrapper
from pathlib import Path

from sandless.backend import Fault
from sandless.cli import pages, parts, self_test
from sandless.cli.arguments import state_folder
from sandless.cli.startup import BrokenSettings, prepare, sound_files
from sandless.gamekit.sounds import Volume
from sandless.heap import share_one_heap
from sandless.log import log
from sandless.store import history as results
from sandless.store.database import Unusable, why_unusable


def run(options: Namespace) -> None:
    from sandless.hardware import reporting
    from sandless.hardware.pi import Pi
    from sandless.hardware.pins import Busy

    share_one_heap()
    try:
        startup = prepare(options, state_folder(options), options.keep_going)
    except BrokenSettings as broken:
        first = broken.files.mistakes[0]
        where = first.where._replace(file=Path(first.where.file).name)
        parts.show_on_oled(broken.files.settings.wiring, f"Mend {where}", first.what)
        raise
    reporting.note_panel(startup.files.settings.wiring, state_folder(options))
    try:
        pi = Pi(startup.files.settings.wiring)
    except Busy as busy:
        if os.environ.get("NOTIFY_SOCKET"):  # otherwise the service may be what holds it, and the panel too
            parts.show_on_oled(
                startup.files.settings.wiring, "Cannot start", f"{busy.pin} is busy. Run sandless doctor."
            )
        raise
    with ExitStack() as saving, pi:  # the buzzer is silenced before the last save begins
        if self_test.is_due(pi, startup, options):
            pi.self_test()
        daemon = saving.enter_context(pages.running(startup, pi))
        navigation = daemon.timeline.present.navigation
        daemon.run(lambda: pi.listen(beep_if_no_panel=navigation.volume is Volume.LOUD))
        if pi.testing:
            self_test.run(pi, startup.files.settings, options)
    if pi.testing:
        self_test.start_again()


def check(options: Namespace) -> None:
    from sandless.cli import printout

    files, folder = sound_files(options), state_folder(options)
    if os.path.isdir(folder) and not os.access(folder, os.R_OK):
        log(f"warning: {folder} is private, so its house rules and decks are left out. Try it with sudo.")
    if options.boot_config:
        print(parts.boot_config(files.settings.wiring))
    else:
        print(printout.in_force(files, options.all))


def history(options: Namespace) -> None:
    from sandless.cli import printout
    from sandless.store.spreadsheet import history_csv

    folder = state_folder(options)
    try:
        games = results.read(folder)
    except Unusable as error:
        cure = " Try it with sudo." if isinstance(error, PermissionError) else ""
        raise Fault(f"cannot read the history in {folder}: {why_unusable(error)}.{cure}") from None
    if options.json:
        print(json.dumps([game._asdict() for game in games], indent=2))
    elif options.csv:
        _print_for_a_spreadsheet(history_csv(games))
    else:
        print(printout.history(games))


def recording(options: Namespace) -> None:
    from sandless.recording.file import copy_out

    copy_out(state_folder(options), options.file)
    print(f"Copied to {options.file}. Play it with: sandless-sim --replay {options.file}")


def _print_for_a_spreadsheet(text: str) -> None:
    """Prints UTF-8 whatever the locale, after the byte order mark by which Excel knows it."""
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        text = "\ufeff" + text
    print(text, end="")


def serve(options: Namespace) -> None:
    from sandless.web import server

    server.serve()
