"""The whole picture: the screen for the state, with any notice laid over it."""

from collections.abc import Mapping
from typing import NamedTuple

from sandless.backend import UNLIT, WIDTH, Brightness, Button, Frame, Light
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.box.pause import Pause
from sandless.box.state import State
from sandless.gamekit.phases import Ready
from sandless.gamekit.play import Afterword
from sandless.screens.canvas import BODY, HEADER, Canvas, strip
from sandless.screens.drawable import legible
from sandless.screens.font import PLAIN, SMALL
from sandless.screens.menu import draw_menu, draw_pause
from sandless.screens.room import draw_asking, draw_devices
from sandless.screens.typeset import Align, Area, fits

NOT_SAVING = Area(WIDTH - 23, 0, 23, HEADER.height)
TONIGHT, RECORD = strip(40, 8), strip(48, 8)


class Painter(NamedTuple):
    lights: Mapping[str, Light]

    def canvas(self, state: State) -> Canvas:
        canvas = Canvas()
        if state.brightness is Brightness.BLANK:
            return canvas
        if not state.saving:
            canvas.write("not saving", NOT_SAVING, SMALL[-1:])
            canvas.top = HEADER._replace(width=NOT_SAVING.x - 1)
        elif devices := len(state.navigation.room.here):
            draw_devices(canvas, devices)
        self._draw_view(canvas, state)
        if notice := state.notice:
            banner, inside = canvas.top._replace(height=BODY.y), canvas.inside_top
            canvas.erase(banner)
            canvas.write(notice.headline, inside._replace(height=8), SMALL, Align.LEFT)
            canvas.write(notice.detail, inside._replace(y=8, height=8), SMALL, Align.LEFT)
            canvas.flip(banner)
        return canvas

    def frame(self, state: State) -> Frame:
        match, brightness = state.navigation.playing, state.brightness
        colour = match.play.colour if match and brightness is not Brightness.BLANK else None
        in_turn = match is not None and match.turn_left is not None
        return Frame(self.canvas(state).pixels, self.lights.get(colour or "", UNLIT), brightness, in_turn)

    def _draw_view(self, canvas: Canvas, state: State) -> None:
        navigation, view = state.navigation, state.navigation.view
        if asking := navigation.asking:
            draw_asking(canvas, asking)
        elif isinstance(view, Match):
            if view.page and (afterword := view.play.afterword):
                _draw_afterword(canvas, afterword, view.page)
            else:
                _draw_play(canvas, view, navigation)
            texts = {button: label.text for button, label in view.labels.items() if not label.why_not}
            if isinstance(view.play.phase, Ready):
                texts.setdefault(Button.DISPUTE, "Hold: pause")
            canvas.labels(*(texts.get(button, "") for button in Button))
        elif isinstance(view, Pause):
            draw_pause(canvas, view, navigation, navigation.games[view.match.game].score(view.match.play))
        else:
            draw_menu(canvas, view, navigation)


def _draw_play(canvas: Canvas, match: Match, navigation: Navigation) -> None:
    game = navigation.games[match.game]
    (game.draw if navigation.card_holder is None else game.draw_without_card)(canvas, match.play, match.clock)
    if match.play.is_over:
        if tonight := navigation.tonight:
            canvas.write(_tonight_line(tonight), TONIGHT, SMALL)
        if navigation.records.is_record(match.ending):
            canvas.write("* Highest score yet *", RECORD, SMALL)


def _draw_afterword(canvas: Canvas, afterword: Afterword, page: int) -> None:
    title, lines = afterword.pages[page - 1]
    canvas.header(title, f"{page}/{len(afterword.pages)}")
    height = BODY.height // len(lines)
    for number, line in enumerate(lines):
        canvas.write(legible(line, "(see a phone)"), strip(BODY.y + number * height, height), PLAIN)


def _tonight_line(scores: str) -> str:
    """Where there are too many sides for one line, only those that have won are given."""
    if fits(line := f"Tonight: {scores}", TONIGHT, SMALL):
        return line
    winners = [side.removeprefix("Team ") for side in scores.split(", ") if not side.endswith(" 0")]
    return f"Tonight: {', '.join(winners) or 'no wins yet'}"


def message(title: str, text: str) -> Canvas:
    """A screen from outside any game, such as for broken settings."""
    canvas = Canvas()
    canvas.write(title, HEADER, PLAIN)
    canvas.write(text, strip(BODY.y, 48), PLAIN)
    canvas.rule()
    return canvas
