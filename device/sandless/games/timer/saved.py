"""The plain timer, saved."""

from sandless.gamekit.save_format import SaveFormat, read_phase, write_phase

from .play import Timer

SAVE_FORMAT = SaveFormat(
    write_setup=lambda play: {"seconds": play.seconds},
    read_setup=lambda saved: saved["seconds"],
    write_play=lambda play: {"phase": write_phase(play.phase)},
    read_play=lambda saved, seconds: Timer(read_phase(saved["phase"]), seconds),
)
