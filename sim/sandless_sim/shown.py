"""What `show` prints."""

from collections.abc import Iterable

from sandless.box.report import report
from sandless.box.state import State
from sandless.gamekit.sounds import Sound
from sandless.screens.picture import Painter


def shown(state: State, painter: Painter, sounds: Iterable[Sound] = ()) -> dict[str, object]:
    frame = painter.frame(state)
    return report(state.navigation) | {
        "text": painter.canvas(state).text,
        "sounds": [sound.value for sound in sounds],
        "brightness": frame.brightness.name.lower(),
        "led": list(frame.light),
    }
