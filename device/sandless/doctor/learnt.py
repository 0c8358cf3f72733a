"""What the self-test has learnt, kept as ordinary settings that the owner's own files overrule."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from sandless.files import state_files
from sandless.wiring import Wiring, usual_column_offset

HEADING = "# Written by the box's self-test. Your own settings overrule it. Delete it to forget.\n"

# Each section that can be learnt, from the wiring that it is to give.
SECTIONS: Mapping[str, Callable[[Wiring], dict[str, Any]]] = {
    "display": lambda wiring: {
        "driver": (display := wiring.display).driver,
        "column_offset": (
            "auto" if display.column_offset == usual_column_offset(display.driver) else display.column_offset
        ),
        "upside_down": display.upside_down,
    },
    "buttons": lambda wiring: {button.value: pin for button, pin in wiring.buttons.items()},
    "keypad": lambda wiring: (
        {"fitted": True, "rows": list(keypad.rows), "columns": list(keypad.columns)}
        if (keypad := wiring.keypad)
        else {}
    ),
}


def changes(before: Wiring, after: Wiring) -> list[str]:
    return [name for name, section in SECTIONS.items() if section(before) != section(after)]


def keep(file: Path, before: Wiring, after: Wiring, in_force: Callable[[], Wiring]) -> list[str]:
    """Saves what changed, but for the sections that the owner's files overrule, which it gives."""
    earlier, learnt = _read(file), {name: SECTIONS[name](after) for name in changes(before, after)}
    _write(file, earlier | learnt)
    # Half of a swap would be a clash.
    if overruled := [name for name in changes(in_force(), after) if name in learnt]:
        _write(file, earlier | {name: section for name, section in learnt.items() if name not in overruled})
    return overruled


def _read(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, yaml.YAMLError):
        if isinstance(sections := yaml.safe_load(file.read_text(encoding="utf-8")), dict):
            return {name: sections[name] for name in SECTIONS if name in sections}
    return {}


def _write(file: Path, sections: Mapping[str, Any]) -> None:
    text = HEADING + yaml.safe_dump(sections, default_flow_style=None, sort_keys=False)
    state_files.write(file, text)
