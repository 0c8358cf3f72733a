"""Excited hands on cheap switches."""

import random
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..plan import Plan
from ..programs import CORRECT, DISPUTE, PASS, Failure, articulate, sandless, scratch
from ..running import Run, launch, sleep_until
from ..simulator import simulate
from ..tables import table, verdict

TURN_SECONDS = 3600
SETTINGS = {"articulate": {"turn_seconds": TURN_SECONDS, "passes_per_turn": "unlimited"}}
PERIOD, HELD, MOST_BOUNCES = 0.1, 0.04, 4
BOUNCE_LIMIT = 0.02  # chatter that outlasts this is a second press, by the box's own rule
DEEDS = {CORRECT: "correct", PASS: "pass", DISPUTE: "dispute"}  # a word of what Undo says it took back


@dataclass(frozen=True)
class Press:
    pin: int
    slot: int  # which tenth of a second of the turn it fell in


def measure(plan: Plan) -> str:
    """Bouncy presses, 10 a second across the buttons, each looked for by undoing the saved game."""
    count = plan.count(2000, quick=100)
    with scratch() as state:
        with launch(sandless(*articulate("box"), settings=SETTINGS, state=state), plan) as run:
            made, spoilt = _mash(run, count)
            run.stop()
        saved = Counter(press for press in _undo_everything(state) if press.slot not in spoilt)

    lost, extra = (Counter(made) - saved).total(), (saved - Counter(made)).total()
    header = ["Made", "Saved", "Lost", "Doubled", "Made again because the bench was held up", "Limit"]
    return table(
        header, [[count, saved.total(), lost, extra, len(spoilt), verdict("none", lost == extra == 0)]]
    )


def _mash(run: Run, count: int) -> tuple[list[Press], set[int]]:
    """That many proper presses, and the slots in which a busy machine held the bench up in mid-press."""
    chance = random.Random(1)
    made: list[Press] = []
    spoilt: set[int] = set()
    began, slot = run.pi.tap(CORRECT), 5  # the box ignores the first 0.35 s
    may_dispute = True  # a second red soon after one green is refused, and would look lost
    while len(made) < count:
        pins = list(DEEDS) if may_dispute else [CORRECT, PASS]
        press, due = Press(chance.choice(pins), slot), began + (slot + 0.1) * PERIOD
        sleep_until(due)
        run.pi.tap(press.pin, HELD, bounces=chance.randint(1, MOST_BOUNCES))
        ended = time.monotonic()
        slot = int((ended + BOUNCE_LIMIT - began) / PERIOD) + 1
        if ended - due < HELD + BOUNCE_LIMIT:
            made.append(press)
            may_dispute = may_dispute if press.pin == PASS else press.pin == CORRECT
        else:
            may_dispute = False
            spoilt.update(range(press.slot, slot))
    time.sleep(0.5)
    return made, spoilt


def _undo_everything(state: Path) -> list[Press]:
    """Undo winds the clock back to each press, so it tells when the press was as well as what."""
    presses = []
    with simulate(state, settings=SETTINGS) as simulator:
        simulator.play_to("paused", "pass")
        while (shown := simulator.play("correct"))["remaining"] is not None:
            said = next((line.lower() for line in shown["text"] if "took back" in line.lower()), "")
            pin = next((pin for pin, action in DEEDS.items() if action in said), None)
            if pin is None:
                raise Failure(f"Undo names no button: {shown['text']}")
            presses.append(Press(pin, int((TURN_SECONDS - shown["remaining"]) / PERIOD)))
    return presses
