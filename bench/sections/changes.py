"""A guest's word or a house rule, neither of which should cost a reading of the decks."""

import json
import re
import time
from collections import defaultdict
from contextlib import ExitStack
from html import unescape

from tests.web.served import LOOPBACK, Served

from .. import usage
from ..party import pages_of
from ..plan import Plan, alternate
from ..programs import Failure, sandless, scratch
from ..running import launch
from ..tables import Measure, side_by_side
from .decks import LARGE, write_deck

FEW, MOST_MS = 5, 20
MOST_SECONDS = 60  # of processor time, after which a slow release is given no more changes
WORDS_EACH = 10  # that one device may add in 10 s
SETTLED = 0.03  # for the work that follows the reply: saving, and drawing the pages
FIELD = json.dumps(["articulate", "turn_seconds"])
WORD = Measure("Processor time for a guest's word", limit=MOST_MS)
RULE = Measure("Processor time for a saved rule", limit=MOST_MS)


class Box:
    """One release's daemon, and what each change has cost it."""

    def __init__(self, served: Served) -> None:
        self.served, self.host, self.count = served, served.host(), 0
        self.guest = served.guest().open("play")
        self.form = _fields(self.host.get("/rules").text)
        self.samples = defaultdict[Measure, list[float]](list)

    def change(self) -> None:
        """A word, and then a rule."""
        pid = self.served.process.pid
        if usage.processor_seconds(pid) > MOST_SECONDS:
            return
        self.count += 1
        if self.count % WORDS_EACH == 0:
            self.guest.close()
            self.guest = self.served.guest().open("play")
            time.sleep(SETTLED)
        before = usage.processor_seconds(pid)
        added = self.guest.ask(do="add_word", word=f"Zebu {self.count}")
        time.sleep(SETTLED)
        between = usage.processor_seconds(pid)
        saved = self.host.post("/rules", self.form | {FIELD: str(40 + self.count)})
        time.sleep(SETTLED)
        self.samples[WORD].append(between - before)
        self.samples[RULE].append(usage.processor_seconds(pid) - between)
        if "said" not in added or saved.status != 303:
            raise Failure(f"the word was answered with {added}, and the rule with {saved.status}")


def measure(plan: Plan) -> str:
    """The daemon, on the menu with a 20,000-entry deck. A rule is the whole form, with one field changed."""
    with scratch() as decks, ExitStack() as stack:
        write_deck(decks / "words.csv", LARGE)
        programs = (sandless(*LOOPBACK, decks=decks, release=release) for release in plan.releases)
        runs = [stack.enter_context(launch(program, plan)) for program in programs]
        boxes = [Box(pages_of(run)) for run in runs]
        for when, count in (f"after {FEW} of each", FEW), ("at the end", plan.count(300, quick=15) - FEW):
            alternate(count, Box.change, boxes)
            for box in boxes:
                memory = usage.resident_bytes(box.served.process.pid)
                box.samples[Measure(f"Memory {when}", "MiB")].append(memory)
    made = " and ".join(str(box.count) for box in boxes)
    return f"{side_by_side(*(box.samples for box in boxes))}\n\nThe end came after {made} of each."


def _fields(page: str) -> dict[str, str]:
    """As a browser would send them."""
    typed = re.findall(r'<input name="([^"]*)" value="([^"]*)"', page)
    chosen = re.findall(r'<select name="([^"]*)">(?:<option>[^<]*</option>)*<option selected>([^<]*)', page)
    fields = {unescape(name): unescape(value) for name, value in typed + chosen}
    if FIELD not in fields:
        raise Failure(f"the form has no field {FIELD}")
    return fields
