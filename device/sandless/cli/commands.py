"""What each of `sandless`'s commands does. Hardware is imported late, so the rest work anywhere."""

import json
import os
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from sandless.assembly import Startup, load_settings
from sandless.backend import Fault, Wiring
from sandless.cli import printout
from sandless.cli.arguments import state_folder
from sandless.screens.picture import message
from sandless.settings.load import BrokenSettings
from sandless.store import history as results
from sandless.store.database import Unusable, why_unusable


def run(options: Namespace) -> None:
    from sandless.hardware.pi import Pi
    from sandless.hardware.pins import Busy

    try:
        startup = Startup.gather(options, state_folder(options))
    except BrokenSettings as broken:
        first = broken.mistakes[0]
        where = first.where._replace(file=Path(first.where.file).name)
        _show_on_oled(broken.wiring, f"Mend {where}", first.what)
        raise
    try:
        pi = Pi(startup.settings.wiring)
    except Busy as busy:
        if os.environ.get("NOTIFY_SOCKET"):  # otherwise the service may be what holds it, and the panel too
            _show_on_oled(
                startup.settings.wiring, "Cannot start", f"{busy.pin} is busy. Run sandless doctor."
            )
        raise
    with ExitStack() as saving, pi:  # the buzzer is silenced before the last save begins
        daemon, _ = saving.enter_context(startup.assemble(pi))
        daemon.run(pi.listen)


def check(options: Namespace) -> None:
    settings = load_settings(options.config)
    print(printout.boot_line(settings.wiring.buzzer) if options.boot_line else printout.in_force(settings))


def doctor(options: Namespace) -> None:
    from sandless.doctor import examine

    examine(load_settings(options.config).wiring, state_folder(options))


def history(options: Namespace) -> None:
    folder = state_folder(options)
    try:
        games = results.read(folder)
    except Unusable as error:
        raise Fault(f"cannot read the history in {folder}: {why_unusable(error)}.") from None
    if options.json:
        print(json.dumps([game._asdict() for game in games], indent=2))
    else:
        print(printout.history(games))


def silence(options: Namespace) -> None:
    from sandless.hardware import failsafe

    try:
        failsafe.silence(load_settings(options.config).wiring, broken=False)
    except BrokenSettings as broken:
        failsafe.silence(broken.wiring, broken=True)


def _show_on_oled(wiring: Wiring, title: str, text: str) -> None:
    """The box has no other screen."""
    from sandless.hardware.failsafe import leave_message

    with suppress(Fault):
        leave_message(wiring, message(title, text).pixels)
