"""`python -m tests.web.browser.pictures` redraws the manual's pictures of the pages.

They are set in the machine's own fonts, so no test compares their pixels. Each file carries instead a
fingerprint of its pages' markup and of the style rules that apply to them, which no font can change.
They look best from a machine that has Roboto, as a phone does.
"""

import json
import re
from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from sandless.web.server import render
from tests.moves import DEALT_ARTICULATE, PASSWORD, REVEAL, turn
from tests.screens.gallery import MANUAL, Scene, staged, times
from tests.web.browser import chromium
from tests.web.browser.stage import Stage, party_of

TV, PHONE = ("table", (1280, 720)), ("play", (360, 640))
HOST = ("host", (360, 640))
NAMES = ("Ada", "Ben", "Grandma", "Cy")
NAMED = f"articulate: {{names: {list(NAMES)}}}\npassword: {{names: [Owls, Foxes]}}"
TWO_TURNS = turn(3) + turn(2)
TOKENS = (
    REVEAL + "key 1 1; key 2 3; pass; wait 1.5; key 1 2; key 4 1; key 3 4; pass; wait 1.5; key 3 2; wait 4"
)

DESCRIBING = Scene("turn", DEALT_ARTICULATE, TWO_TURNS + times(4, "correct; wait 2"), NAMED)
PLACING = Scene("turn", PASSWORD, TOKENS, NAMED)
LOBBY = Scene("menu", "", "", told=(party_of(NAMES, NAMES[1::2]),))
RECAP = Scene("ready", DEALT_ARTICULATE, "correct; correct; correct; pass; wait 32; correct", NAMED)
PICTURES = {
    "tv-and-phone": [(DESCRIBING, TV), (DESCRIBING, PHONE)],
    "tv-password": [(PLACING, TV), (PLACING, PHONE)],
    "phone-host": [(LOBBY, HOST), (RECAP, HOST), (RECAP, PHONE)],
}
HEIGHT, BEZEL, GAP = 540, 12, 28

# Each element's tag, attributes and own text. Left out: what only a script reads, the sizes that fit text
# to the machine's font, and the button whose label depends on the machine's audio.
MARKUP = """() => [document.body, ...document.body.querySelectorAll(":not(script, #sound)")].map((each) => [
    each.localName,
    each.childElementCount,
    [...each.attributes]
        .filter(({ name }) => !name.startsWith("data-") && !(name == "style" && each.matches(".fit")))
        .map(({ name, value }) => `${name}=${value}`)
        .sort(),
    [...each.childNodes].map((node) => node.nodeType == Node.TEXT_NODE ? node.data : " | ")
        .join("").replace(/\\s+/g, " ").trim(),
])"""
APPLYING = """(rules) => rules.filter(([within, selector]) =>
    (!within || within.startsWith("@media") && matchMedia(within.slice("@media".length)).matches)
    && document.querySelector(selector.replace(/::[\\w-]+/g, ":is(*)")))"""


def style_rules():
    """Each one's at-rule, selector and declarations. From the source, since each browser rewords them."""
    source, within = " ".join(re.sub(r"(?s)/\*.*?\*/", "", render.styles()).split()), ""
    for at_rule, selector, body in re.findall(r" ?(?:(@[^{]+)\{|([^{}]+)\{([^{}]*)\}|\})", source):
        if selector:
            yield within, selector.strip(), body.strip()
        else:
            within = at_rule


def photograph(browser, scene, kind, size):
    """Gives the picture, and a description of all that decides it except the fonts."""
    stage = Stage(browser, kind, size, device_scale_factor=1.5)
    with staged(scene) as box:
        stage.show(box)
    rules = stage.page.evaluate(APPLYING, [*map(list, style_rules())])
    description = size, stage.page.evaluate(MARKUP), rules
    picture = Image.open(BytesIO(stage.page.screenshot()))
    stage.page.context.close()
    return picture.resize((size[0] * HEIGHT // size[1], HEIGHT), Image.Resampling.LANCZOS), description


def side_by_side(screens):
    """Each in a bezel, on nothing."""
    width = sum(screen.width + 2 * BEZEL + GAP for screen in screens) - GAP
    sheet, left = Image.new("RGBA", (width, HEIGHT + 2 * BEZEL)), 0
    for screen in screens:
        right = left + screen.width + 2 * BEZEL
        bezel = (left, 0, right - 1, sheet.height - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(bezel, 2 * BEZEL, "#05060c", outline="#565b78", width=2)
        sheet.paste(screen, (left + BEZEL, BEZEL))
        left = right + GAP
    return sheet


def redraw(browser, folder):
    for name, screens in PICTURES.items():
        taken = [photograph(browser, scene, *device) for scene, device in screens]
        pictures, descriptions = zip(*taken, strict=True)
        notes = PngInfo()
        notes.add_text("fingerprint", sha256(json.dumps(descriptions).encode()).hexdigest())
        side_by_side(pictures).quantize(256).save(folder / f"{name}.png", optimize=True, pnginfo=notes)


if __name__ == "__main__":
    with chromium.launched() as browser:
        redraw(browser, MANUAL)
