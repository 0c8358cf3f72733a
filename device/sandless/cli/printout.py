"""What `sandless check` and `sandless history` print."""

from collections.abc import Iterator, Mapping, Sequence

from sandless.backend import I2C, MINUTE, SPI, BuzzerWiring, Wiring
from sandless.files.text import printable
from sandless.settings.load import Settings
from sandless.store.history import Finished


def boot_line(buzzer: BuzzerWiring) -> str:
    """Has the firmware drive the buzzer's pin to its silent level from power-on."""
    return f"gpio={buzzer.pin}=op,{'dl' if buzzer.active_high else 'dh'}"


def in_force(settings: Settings) -> str:
    dim, blank = (wait / MINUTE for wait in settings.idle)
    habits = [
        f"sound: {settings.volume.value}",
        f"screen: dims after {dim:g} minutes, blanks after {blank:g}",
    ]
    sections = {
        "pins (BCM numbers)": [f"{pin:2}  {part}" for pin, part in settings.wiring.parts.items()],
        "box": [*_parts(settings.wiring), *habits],
        **{name: offer.describe() for name, offer in settings.offers.items()},
    }
    paragraphs = ("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items())
    return "\n\n".join([*paragraphs, "The settings are sound."])


def _parts(wiring: Wiring) -> Iterator[str]:
    buzzer, display = wiring.buzzer, wiring.display
    yield f"buzzer: {'passive' if buzzer.passive else 'active'}, sounds when {_level(buzzer.active_high)}"
    mounting = ", upside down" if display.upside_down else ""
    yield f"display: {display.driver} on {_bus(display.bus)}{mounting}"
    yield f"picture: column offset {display.column_offset}, contrast {display.contrast}"
    yield f"keypad: {'fitted' if wiring.keypad else 'none'}"
    yield f"led: {f'lit when {_level(wiring.led.active_high)}' if wiring.led else 'none'}"


def _bus(bus: I2C | SPI) -> str:
    if isinstance(bus, I2C):
        return f"I2C port {bus.port} at 0x{bus.address:02X}"
    return f"SPI, CE{bus.chip_select}"


def _level(high: bool) -> str:
    return "high" if high else "low"


def history(games: Sequence[Finished]) -> str:
    if not games:
        return "No game has been finished yet."
    rows = [("Date", "Game", "Result", "Score", "Options", "Rounds"), *map(_cells, games)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cells(game: Finished) -> tuple[str, ...]:
    date = game.date[: len("2000-01-01T00:00")].replace("T", " ")
    rounds = " | ".join(map(_pairs, game.rounds))
    return date, game.game, game.result, str(game.score), _pairs(game.options), rounds


def _pairs(values: Mapping[str, object]) -> str:
    return printable(", ".join(f"{name} {value}" for name, value in values.items()))
