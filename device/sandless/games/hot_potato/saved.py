"""Hot potato, saved."""

from sandless.gamekit.save_format import Json, read_phase, read_piles, write_phase, write_piles

from .dealing import Card
from .fuse import Fuse
from .play import Catch, HotPotato, Setup


def write_setup(play: HotPotato) -> Json:
    points, cards, fuse, piles = play.setup
    return {"points": points, "cards": cards, "fuse": fuse._asdict(), "piles": write_piles(piles)}


def read_setup(saved: Json) -> Setup:
    return Setup(saved["points"], saved["cards"], Fuse(**saved["fuse"]), read_piles(saved["piles"]))


def write_play(play: HotPotato) -> Json:
    return {
        "phase": write_phase(play.phase),
        "holder": play.holder,
        "catches": play.catches,
        "card": play.card,
        "handed_over": play.handed_over,
        "is_doubled": play.is_doubled,
        "on_oled": play.on_oled,
        "draws": play.draws,
        "shown": play.shown,
        "read": play.read,
    }


def read_play(saved: Json, setup: Setup) -> HotPotato:
    return HotPotato(
        read_phase(saved["phase"]),
        setup,
        holder=saved["holder"],
        catches=tuple(Catch(*each) for each in saved["catches"]),
        card=saved["card"] and Card(*saved["card"]),
        handed_over=saved["handed_over"],
        is_doubled=saved.get("is_doubled", False),
        on_oled=saved["on_oled"],
        draws=saved["draws"],
        shown=saved["shown"],
        read=saved["read"],
    )
