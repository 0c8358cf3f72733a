"""What the self-test has learnt, kept as ordinary settings that the owner's own files overrule."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from sandless.files import state_files
from sandless.wiring import Wiring, usual_column_offset

HEADING = "# Written by the box's self-test. Your own settings overrule it. Delete it to forget.\n"
SECTIONS = ("display", "buttons", "buzzer", "led", "keypad")  # that can be learnt


def _as_settings(wiring: Wiring) -> dict[str, dict[str, Any]]:
    """The sections that would give this wiring."""
    display, buzzer, led, keypad = wiring.display, wiring.buzzer, wiring.led, wiring.keypad
    offset = "auto" if display.column_offset == usual_column_offset(display.driver) else display.column_offset
    return {
        "display": {"driver": display.driver, "column_offset": offset, "upside_down": display.upside_down},
        "buttons": {button.value: pin for button, pin in wiring.buttons.items()},
        "buzzer": {"kind": "passive" if buzzer.passive else "active", "active_high": buzzer.active_high},
        "led": {"fitted": True, "active_high": led.active_high} if led else {},
        "keypad": {"fitted": True, "rows": [*keypad.rows], "columns": [*keypad.columns]} if keypad else {},
    }


def _changes(before: Wiring, after: Wiring) -> dict[str, dict[str, Any]]:
    """The sections that differ, as they are after."""
    old = _as_settings(before)
    return {name: section for name, section in _as_settings(after).items() if section != old[name]}


def keep(file: Path, before: Wiring, after: Wiring, in_force: Callable[[], Wiring]) -> list[str]:
    """Saves what changed, but for the sections that the owner's files overrule, which it gives."""
    if not (learnt := _changes(before, after)):
        return []
    earlier = _read(file)
    _write(file, earlier | learnt)
    # Half of a swap would be a clash.
    if overruled := [name for name in _changes(in_force(), after) if name in learnt]:
        _write(file, earlier | {name: section for name, section in learnt.items() if name not in overruled})
    return overruled


def _read(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, yaml.YAMLError):
        if isinstance(sections := yaml.safe_load(file.read_text(encoding="utf-8")), dict):
            return {name: sections[name] for name in SECTIONS if name in sections}
    return {}


def _write(file: Path, sections: Mapping[str, Any]) -> None:
    """A part that is not fitted gets no section, or the owner could not fit it by naming its pins."""
    fitted = {name: section for name, section in sections.items() if section}
    text = HEADING + yaml.safe_dump(fitted, default_flow_style=None, sort_keys=False)
    state_files.write(file, text)
