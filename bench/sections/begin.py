"""The wait for the cards to be read and dealt, which launch is spared."""

import time

from ..plan import Plan, alternate
from ..programs import CORRECT, PASS, sandless
from ..running import launch
from ..tables import Comparison, compare

GAP = 0.15
SETTLED = 0.5
# From the menu to a game's Start.
PRINTED = (CORRECT,)
DEALT = {
    "Articulate, box cards": (CORRECT, PASS, PASS, PASS, CORRECT, PASS, CORRECT, PASS, PASS, PASS),
    "Password, fair rows": (PASS, CORRECT),
}


def measure(plan: Plan) -> str:
    """From green on Start to the last pixel of `ready`, for the first game after launch."""

    def trial(way: tuple[int, ...]) -> float:
        with launch(sandless(), plan) as run:
            for button in (*way, CORRECT):
                time.sleep(GAP)
                run.pi.tap(button)
            time.sleep(SETTLED)
            return run.pi.frames()[-1][0] - run.stamps(CORRECT)[-1]

    printed, *dealt = alternate(plan.count(6, quick=1), trial, (PRINTED, *DEALT.values()))
    rows = (Comparison(game, seconds, printed) for game, seconds in zip(DEALT, dealt, strict=True))
    return compare(rows, "Dealt", "Articulate with printed cards")
