"""The screens about the room: how to join, who asks to be a host, and how many devices are there."""

from sandless.backend import HEIGHT, WIDTH
from sandless.box.room import Asking, Hotspot, QrCode, Room
from sandless.screens.canvas import BODY, HEADER, LABELS, Canvas, strip
from sandless.screens.font import BOLD, PLAIN, SMALL
from sandless.screens.typeset import Area

MODULE = 2  # pixels
SIGN = Area(WIDTH - 8, 0, 8, HEADER.height)


def draw_pages(canvas: Canvas, room: Room, hotspot: Hotspot) -> None:
    """On Wi-Fi with no internet, such as the box's own, Android may stay on mobile data."""
    if room.trouble or not room.address:
        _wait(canvas, "TV and phones", room.trouble, is_on=True)
    elif hotspot.name:
        where = "Page won't open?\nTurn mobile\ndata off"
        _invite(canvas, room.qr, f"Scan, or open\n{room.address}", where, room.code, "Done")
    else:
        _invite(canvas, room.qr, "Scan, or open", room.address, room.code, "Done")


def draw_hotspot(canvas: Canvas, hotspot: Hotspot, room: Room) -> None:
    if hotspot.name:
        _invite(canvas, room.wifi_qr, "Join Wi-Fi", f"{hotspot.name}\nPassword:", hotspot.password, "Next")
    else:
        _wait(canvas, "Own Wi-Fi", hotspot.trouble, is_on=hotspot.wanted)


def draw_asking(canvas: Canvas, asking: Asking) -> None:
    canvas.header("Let a host in?")
    canvas.write(asking.name, strip(17, 15), BOLD)
    canvas.write(f"Their page shows {asking.number}. A host can quit any game.", strip(33, 22), PLAIN)
    canvas.labels("No", "No", "Let in")


def draw_devices(canvas: Canvas, count: int) -> None:
    """A phone, over how many devices are connected."""
    canvas.outline(Area(SIGN.x + 2, 0, 5, 7))
    canvas.write(str(count), SIGN._replace(y=8, height=6), SMALL[-1:])
    canvas.top = HEADER._replace(width=SIGN.x - 1)


def _wait(canvas: Canvas, title: str, trouble: str | None, is_on: bool) -> None:
    canvas.header(title)
    canvas.write(trouble or "Starting...", BODY, PLAIN)
    canvas.labels("Back", "Turn off" if is_on else "")


def _invite(canvas: Canvas, qr: QrCode, title: str, where: str, secret: str, onward: str) -> None:
    """Draws a QR code dark on lit, as cameras read best."""
    if qr:
        canvas.flip(Area(0, 0, HEIGHT, HEIGHT))
    margin = (HEIGHT - MODULE * len(qr)) // 2
    for y, row in enumerate(qr):
        dark = (x for x, module in enumerate(row) if module == "1")
        column = sum(1 << x * MODULE * HEIGHT for x in dark) * (0b11 | 0b11 << HEIGHT)
        canvas.ink ^= column << margin * HEIGHT + margin + y * MODULE
    beside = Area(HEIGHT + 2, 0, WIDTH - HEIGHT - 2, 0)
    canvas.write(title, beside._replace(width=canvas.top.width - beside.x, height=15), SMALL)
    canvas.write(where, beside._replace(y=16, height=20), PLAIN if "\n" not in where else SMALL)
    canvas.write(secret, beside._replace(y=37, height=17), BOLD)
    for text, x in ("Turn off", beside.x), (onward, WIDTH - 22):
        label = LABELS._replace(x=x, width=min(37, WIDTH - x))
        canvas.write(text, label, SMALL)
        canvas.flip(label)
