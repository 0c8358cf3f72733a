"""A way to reach every screen.

`python -m tests.screens.gallery` redraws the golden pictures, and the manual's from those.
"""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from sandless.box.messages import Stalled
from sandless.box.requests import AddWord, BeginGame, Press, Request, Sender, SetParty, TakeSeat
from sandless.box.room import Asking, Hotspot, Room
from sandless.games import GAMES
from sandless.web.server.hub import NO_NETWORK
from sandless.web.server.network import join_code, qr_code
from tests.moves import ARTICULATE, FORTY, MATCHED, PASSWORD, QUIT, REVEAL, TO_ROUND_3, WIN, round_of, turn
from tests.moves import DEALT_ARTICULATE as DEALT
from tests.moves import PRINTED_PASSWORD as PRINTED
from tests.screens import self_test
from tests.scripted import open_box

GOLDEN = Path(__file__).with_name("golden")
MANUAL = Path(__file__).parents[2] / "docs" / "pictures"


class Scene(NamedTuple):
    screen: str
    flags: str
    script: str
    settings: str = ""
    files: dict[str, str] = {}
    state: str | None = None
    told: tuple = ()  # by the pages' server, before the script
    slow_deal: bool = False  # the cards that the script asks for never come


def times(count, script):
    return f"{script};" * count


# Their own small decks, so that the pictures do not change when the shipped ones do.
SUBJECTS = [
    *("Animals", "Kitchen", "Countries", "Sports", "Colours", "Jobs", "Fruit", "Clothes"),
    *("At the beach", "Music", "Weather", "Toys", "Drinks", "Transport", "Garden", "School"),
]
DECKS = {"words.txt": "Lighthouse\nPenguin\nJuggling\nHot-air balloon\n", "subjects.txt": "\n".join(SUBJECTS)}
ACTIONS = {"words.txt": "Skating\nSneezing\nJuggling\nRowing\n"}
USUAL = "articulate: {deck: words.txt}\npassword: {deck: subjects.txt, deal: random}\n"

ADVANCED = f"{PASSWORD} --level advanced"
KEYS = REVEAL + "key 1 1; key 2 3; pass; wait 1.5; key 1 2; key 4 1;"
DRY_UP = times(2, "pass; wait 1.5")
EMPTY_ROUND = REVEAL + DRY_UP


# The longest of everything that settings allow.
EXTREME = """
articulate:
  deck: words.txt
  turn_seconds: 3600
  colours: [ultramarine-and-gold]
  categories: {ultramarine-and-gold: Wonders of the old world}
  names: [Wolfgang Amadeus Mozart, Wilhelmina Montgomery-Wu]
  targets: {standard: {6: [997, 998, 999]}}
password:
  deck: subjects.txt
  turn_seconds: 3600
  letters: [W/M]
  stars: {1: 99, 2: 99, 3: 99, "+": 99}
  names: [Wandering Woolly Mammoth, Mummies and the Mammoths]
"""
LONG_DECKS = {
    "words.txt": "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",
    "subjects.txt": "\n".join(f"Things that you might find under {subject}" for subject in SUBJECTS),
}
TO_SPACE_104 = "correct; wait 3602;" + times(104, "pass") + "correct;"

ROOM = Room("192.168.1.23", "K7PM3X", join_code("192.168.1.23", "K7PM3X"), here=frozenset({1, 2, 3}))
OWN_ROOM = Room(
    "10.42.0.1",
    "K7PM3X",
    join_code("10.42.0.1", "K7PM3X"),
    qr_code("WIFI:T:WPA;S:sandless-ab12;P:plumtree1234;;"),
)
FAMILY = Request(0, SetParty(("Ada", "Ben", "Grandma"), ("Ben", "Ada"), ("Ada",)))
SEATED = ROOM._replace(awake=frozenset({1})), Request(0, TakeSeat("Player 1"), Sender(device=1))
SET_ASIDE = Request(0, Press("correct")), Request(1, BeginGame("timer", {}))
ANY_LETTERS = USUAL.replace("words.txt", "words.txt, names: [Thảo, Mia 🎉]")
NAMED = USUAL.replace("words.txt", "words.txt, names: [Ada, Ben, Cy, Grandma]")
CLASS = USUAL.replace("words.txt", f"words.txt, names: [{', '.join(FORTY)}]")
ANSWERED = {
    "subjects.txt": "subject,answers\n" + "\n".join(f"{each},tiger,otter,cat,goat,dog" for each in SUBJECTS)
}
BY_CARDS = f"{PRINTED} --scoring cards"


def with_words(*words, cards="tonight", game="articulate"):
    """For a scene to be told: a guest adds these, and a game begins."""
    added = (Request(0, AddWord(word), Sender(device=1)) for word in words)
    return ROOM, *added, Request(0, BeginGame(game, {"cards": cards}))


def on_a_phone(word):
    return *with_words(word), *SEATED


ODD_SUBJECTS = with_words("Phở", "Pizza 🍕", "寿司", *SUBJECTS[:13], game="password")


def teams(first, second):
    return USUAL.replace("subjects.txt", f"subjects.txt, names: [{first}, {second}]")


CAUGHT = "correct; wait 13;"
PASSED_ROUND = SEATED[0], Request(0, TakeSeat("*"), Sender(device=1))


def potato(screen, script, settings=USUAL, **more):
    own = "hot_potato: {deck: words.txt, secret_seconds: [10, 10.4]}\n"
    return Scene(screen, "--game hot_potato", script, settings + own, **more)


BOWL = "--game fishbowl --words 4"
GUESTS = (
    *("Ada", "Ben", "Cy", "Dee", "Eve", "Finn", "Gran", "Hal", "Ivy", "Jo", "Kit", "Leo", "Mia", "Ned"),
    *("Olive", "Priya", "Quinn", "Rosa", "Sam", "Tom", "Uma", "Vic", "Will", "Xena", "Yusuf", "Zoë", "Amir"),
    *("Bea", "Carlos", "Daisy", "Ellie", "Fred", "Grace", "Hugo", "Isla", "Jack", "Katie", "Liam", "Maya"),
    "Noah",
)
OWN_WORDS = ("Disco ball", "Our old caravan", "Burnt toast")


def bowl_of(names, teams, words=OWN_WORDS, rules="", script="", screen="ready", then=()):
    """A scene in which each of these has added the words, numbered, and Fishbowl begins."""
    added = (
        Request(0, AddWord(f"{word} {number}", name))
        for number, name in enumerate(names, 1)
        for word in words
    )
    begin = Request(0, BeginGame("fishbowl", {"teams": str(teams), "words": "1"}))
    told = Request(0, SetParty(playing=names)), *added, begin, *then
    return Scene(screen, "", f"wait 1; {script}", f"{USUAL}fishbowl: {{{rules}}}", told=told)


A_BOWL = f"{USUAL}fishbowl: {{deck: words.txt}}"
SIX_TURNS = "".join(times(count, "correct") + "wait 47;" for count in (13, 9, 11, 14, 8, 12))
LENT = ROOM._replace(awake=frozenset({1})), Request(0, TakeSeat("*"), Sender(device=1))
LONG_BOWL = {
    "names": tuple(f"Wilhelmina Montgomery {number}" for number in range(6)),
    "teams": 6,
    "words": ("Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",),
    "rules": "turn_seconds: 3600, rounds: [Sound effects only from under a blanket, Mime with your feet]",
}

SCENES = {
    "fishbowl-ready": Scene("ready", BOWL, "", A_BOWL),
    "fishbowl-turn": Scene("turn", BOWL, "correct; correct; wait 7", A_BOWL),
    "fishbowl-urgent": Scene("turn", BOWL, "correct; pass; dispute; wait 40", A_BOWL),
    "fishbowl-buzzer": Scene("buzzer", BOWL, "correct; correct; wait 44", A_BOWL),
    "fishbowl-verdict": Scene("verdict", BOWL, "correct; correct; dispute; dispute; wait 47", A_BOWL),
    "fishbowl-round": Scene(
        "round", BOWL, "correct; correct; wait 47; correct; wait 20;" + times(3, "correct"), A_BOWL
    ),
    "fishbowl-won": bowl_of(GUESTS[:4], 2, OWN_WORDS[:1], script=times(17, "correct"), screen="over"),
    "fishbowl-whose": bowl_of(GUESTS[:2], 2, script=times(23, "correct") + "wait 2; pass", screen="over"),
    "fishbowl-paused": Scene("paused", BOWL, "correct; correct; wait 47; hold dispute; pass; pass", A_BOWL),
    "fishbowl-forty": bowl_of(GUESTS, 6),
    "fishbowl-six": bowl_of(GUESTS, 6, script=SIX_TURNS),
    "fishbowl-six-away": bowl_of(GUESTS, 6, script=SIX_TURNS + "correct", screen="turn", then=LENT),
    "fishbowl-six-draw": bowl_of(
        GUESTS,
        6,
        rules="rounds: [Mime]",
        script=times(5, times(21, "correct") + "wait 47") + times(21, "correct"),
        screen="over",
    ),
    "long-fishbowl-ready": bowl_of(**LONG_BOWL),
    "long-fishbowl-turn": bowl_of(**LONG_BOWL, script="correct", screen="turn"),
    "long-fishbowl-verdict": bowl_of(
        **LONG_BOWL, script="correct; correct; dispute; wait 3602", screen="verdict"
    ),
    "long-fishbowl-round": bowl_of(**LONG_BOWL, script=times(7, "correct"), screen="round"),
    "long-fishbowl-whose": bowl_of(**LONG_BOWL, script=times(15, "correct") + "wait 2; pass", screen="over"),
    "long-fishbowl-over": bowl_of(**LONG_BOWL, script=times(15, "correct"), screen="over"),
    "menu-more": Scene("menu", "", times(len(GAMES) + 2, "pass")),
    "menu-setup": Scene("menu", "", "choose Setup"),
    "menu-carry-on": Scene("menu", ARTICULATE, QUIT + times(len(GAMES), "pass"), told=SET_ASIDE),
    "menu-replace": Scene("menu", ARTICULATE, QUIT + "correct; correct", told=SET_ASIDE),
    "paused-setup": Scene("paused", ARTICULATE, "hold dispute; choose Setup"),
    "paused-stalled": Scene("paused", ARTICULATE, "", told=(Stalled(0),)),
    "menu-extras": Scene("menu", "", "pass; correct;" + times(5, "pass")),
    "menu-players": Scene("menu", "", "choose Who plays", told=(FAMILY,)),
    "pages": Scene("menu", "", "choose Setup; choose TV and phones", told=(ROOM,)),
    "pages-no-network": Scene(
        "menu", "", "choose Setup; choose TV and phones", told=(Room(trouble=NO_NETWORK),)
    ),
    "pages-asking": Scene("menu", "", "", told=(ROOM._replace(asking=Asking(42, "Grandma")),)),
    "pages-card-away": Scene("turn", DEALT, "correct; correct", told=SEATED),
    "pages-own-wifi": Scene(
        "menu", "", "choose Setup; choose TV and phones", told=(OWN_ROOM, Hotspot(True, "sandless-ab12"))
    ),
    "wifi": Scene(
        "menu",
        "",
        "choose Setup; choose Own Wi-Fi",
        told=(OWN_ROOM, Hotspot(True, "sandless-ab12", "plumtree1234")),
    ),
    "report": Scene("menu", "", "choose Setup; choose Report"),
    "paused-who-left": Scene(
        "paused",
        ARTICULATE,
        "hold dispute; choose Players;" + times(6, "pass") + "correct",
        NAMED,
    ),
    "paused-lift": Scene("paused", PASSWORD, KEYS + "hold dispute; choose Lift a token"),
    "paused-add": Scene("paused", PASSWORD, KEYS + "hold dispute; choose Add a token"),
    "password-no-claims": Scene("round", PASSWORD, EMPTY_ROUND, files=ANSWERED),
    "password-no-claims-plain": Scene("round", PASSWORD, EMPTY_ROUND),
    "password-no-claims-over": Scene(
        "over", PASSWORD, EMPTY_ROUND + times(3, "correct;" + EMPTY_ROUND), files=ANSWERED
    ),
    "articulate-tally-mended": Scene("tally", DEALT, "correct; correct; correct; wait 32; dispute"),
    "articulate-record": Scene(
        "over", ARTICULATE, WIN + "wait 2; correct;" + TO_ROUND_3 + round_of(14), NAMED
    ),
    "password-could-have": Scene("round", PASSWORD, KEYS + "pass; wait 1.5;" + DRY_UP, files=ANSWERED),
    "password-same-initial": Scene("turn", PASSWORD, KEYS, teams("Mums", "Men")),
    "password-two-words": Scene("ready", PASSWORD, "", teams("Les Quizerables", "Girls")),
    "menu-shuffling": Scene("menu", "", "pass; correct; correct; wait 0.5", slow_deal=True),
    "articulate-left-out": Scene("ready", f"{ARTICULATE} --players 3", "", NAMED),
    "words-left-out": Scene(
        "ready", "", "", told=with_words("寿司", "Pizza 🍕", "Gran", cards="box+tonight")
    ),
    "words-used-up": Scene("ready", "", "wait 1;" + turn(2), told=with_words("Gran", "Skegness")),
    "words-need-a-phone": Scene("ready", "", "wait 1; correct", told=with_words("寿司")),
    "words-verdict": Scene("verdict", "", "wait 1; correct; dispute; wait 32", told=on_a_phone("寿司")),
    "words-tally": Scene("tally", "", "wait 1; correct; wait 32", told=on_a_phone("Pizza 🍕")),
    "words-board": Scene("turn", "", "wait 1;" + EMPTY_ROUND + "correct;" + REVEAL, told=ODD_SUBJECTS),
    "names-accent": Scene("ready", ARTICULATE, "", ANY_LETTERS),
    "names-emoji": Scene("ready", ARTICULATE, turn(4), ANY_LETTERS),
    "names-players": Scene("menu", "", "choose Who plays", ANY_LETTERS),
    "names-teams": Scene("ready", PASSWORD, "", teams("Thảo", "Mia 🎉")),
    "names-teams-turn": Scene("turn", PASSWORD, KEYS, teams("Thảo", "Mia 🎉")),
    "names-teams-next": Scene("ready", PASSWORD, KEYS + "correct; wait 16; correct", teams("Thảo", "Mia 🎉")),
    "cards-round": Scene("round", BY_CARDS, "correct;" + DRY_UP + "correct"),
    "cards-over": Scene(
        "over", BY_CARDS, times(3, "correct;" + DRY_UP + "correct; correct") + "correct;" + DRY_UP + "correct"
    ),
    "menu": Scene("menu", "", ""),
    "menu-sound": Scene("menu", "", "choose Setup; correct"),
    "menu-options": Scene("menu", "", "correct"),
    "menu-options-potato": Scene("menu", "", times(3, "pass") + "correct", told=(ROOM,)),
    "articulate-too-many": Scene("ready", f"{ARTICULATE} --players 40", "", told=(ROOM,)),
    "menu-value": Scene("menu", "", "correct; pass; pass; correct; pass"),
    "menu-topics": Scene("menu", "", "choose How to play"),
    "menu-power": Scene("menu", "", "choose Power off"),
    "menu-goodbye": Scene("menu", "", "choose Power off; correct"),
    "menu-bad-deck": Scene("menu", "", "", files={"decks/holiday.xlsx": "PK\x03\x04"}),
    "paused": Scene("paused", DEALT, "correct; hold dispute"),
    "paused-undo": Scene("paused", ARTICULATE, "correct; correct; hold dispute; pass; correct"),
    "paused-quit": Scene("paused", PASSWORD, "hold dispute; choose Quit"),
    "paused-players": Scene("paused", ARTICULATE, "hold dispute; choose Players; pass"),
    "crowd-players": Scene("menu", "", "correct; choose Players; down pass; wait 2; up pass"),
    "crowd-ready": Scene("ready", DEALT, round_of(16, 8) + "correct", CLASS),
    "crowd-paused": Scene("paused", ARTICULATE, "hold dispute;" + times(4, "pass"), CLASS),
    "crowd-who-left": Scene(
        "paused", ARTICULATE, "hold dispute; choose Who left?; down pass; wait 5; up pass", CLASS
    ),
    "crowd-over": Scene("over", ARTICULATE, times(2, round_of(25, 8) + "correct") + round_of(21, 8), CLASS),
    "matched-ready": Scene("ready", MATCHED, ""),
    "matched-ready-box": Scene("ready", f"{MATCHED} --cards box", ""),
    "matched-turn": Scene("turn", MATCHED, turn(4) + times(3, "correct")),
    "matched-turn-box": Scene("turn", f"{MATCHED} --cards box", times(3, "correct")),
    "matched-round": Scene("round", MATCHED, round_of(11)),
    "matched-round-2": Scene("ready", MATCHED, round_of(11) + "correct"),
    "articulate-ready": Scene("ready", ARTICULATE, turn(4)),
    "articulate-ready-box": Scene("ready", DEALT, turn(2)),
    "articulate-turn": Scene(
        "turn", ARTICULATE, turn(4) + "correct; correct; correct; wait 1; dispute; wait 6"
    ),
    "articulate-target": Scene("turn", ARTICULATE, times(13, "correct")),
    "articulate-target-box": Scene("turn", DEALT, times(10, "correct") + "dispute"),
    "articulate-turn-box": Scene("turn", DEALT, turn(2) + "correct; correct; wait 7", files=ACTIONS),
    "articulate-urgent": Scene("turn", ARTICULATE, "correct; correct; pass; wait 25"),
    "articulate-urgent-box": Scene("turn", DEALT, "correct; correct; wait 1; dispute; wait 24"),
    "articulate-buzzer": Scene("buzzer", ARTICULATE, "correct; correct; wait 29"),
    "articulate-late-shout": Scene("buzzer", ARTICULATE, "correct; correct; wait 29; dispute"),
    "articulate-verdict": Scene("verdict", ARTICULATE, "correct; correct; wait 1; dispute; dispute; wait 32"),
    "articulate-verdict-box": Scene("verdict", DEALT, "correct; dispute; wait 32"),
    "articulate-tally": Scene("tally", ARTICULATE, "correct;" + times(3, "correct") + "wait 32"),
    "articulate-passed": Scene("round", ARTICULATE, round_of(12)),
    "articulate-failed": Scene("round", ARTICULATE, round_of(8) + "correct;" + round_of(4)),
    "articulate-won": Scene("over", ARTICULATE, times(2, round_of(12) + "correct") + round_of(8)),
    "articulate-lost": Scene("over", ARTICULATE, times(2, round_of(12) + "correct") + round_of(4)),
    "not-saving": Scene("turn", DEALT, turn(2) + "correct", state="words.txt/cannot-be-made"),
    "password-ready": Scene("ready", PASSWORD, ""),
    "password-reveal": Scene("reveal", ADVANCED, "correct"),
    "password-turn": Scene("turn", ADVANCED, KEYS),
    "password-urgent": Scene("turn", PASSWORD, KEYS + "correct; correct; wait 1; key 1 2; wait 8"),
    "password-buzzer": Scene("buzzer", PASSWORD, KEYS + "wait 14"),
    "password-place": Scene("place", PASSWORD, KEYS + "correct; wait 16; dispute; pass"),
    "password-place-disputed": Scene("place", PASSWORD, KEYS + "correct; dispute; wait 16"),
    "password-take-back": Scene("place", PASSWORD, KEYS + "correct; wait 16;" + times(4, "dispute")),
    "password-next": Scene("ready", PASSWORD, KEYS + "correct; wait 16; correct"),
    "password-verdict": Scene("verdict", PASSWORD, KEYS + "dispute; pass; wait 1.5;" + DRY_UP),
    "password-round": Scene("round", PASSWORD, KEYS + "pass; wait 1.5;" + DRY_UP),
    "password-won": Scene(
        "over", PASSWORD, KEYS + "pass; wait 1.5;" + DRY_UP + times(3, "correct;" + EMPTY_ROUND)
    ),
    "password-draw": Scene("over", PASSWORD, EMPTY_ROUND + times(3, "correct;" + EMPTY_ROUND)),
    "printed-ready": Scene("ready", PRINTED, ""),
    "printed-turn": Scene("turn", PRINTED, "correct; correct; dispute"),
    "printed-buzzer": Scene("buzzer", PRINTED, "correct; wait 15"),
    "printed-ended": Scene("buzzer", PRINTED, "correct; pass"),
    "printed-dry": Scene("dry", PRINTED, "correct;" + DRY_UP),
    "printed-verdict": Scene("verdict", PRINTED, "correct; dispute; pass; wait 1.5;" + DRY_UP + "correct"),
    "printed-tally": Scene("tally", PRINTED, "correct; correct; pass; wait 1.5;" + DRY_UP + "correct"),
    "potato-ready": potato("ready", ""),
    "potato-turn": potato("turn", "correct"),
    "potato-handing": potato("turn", "correct; wait 1; correct"),
    "potato-doubled": potato("turn", "correct; wait 1; correct; correct"),
    "potato-buzzer": potato("buzzer", "correct; wait 10"),
    "potato-foul": potato("buzzer", "correct; dispute"),
    "potato-verdict": potato("verdict", CAUGHT),
    "potato-next": potato("ready", CAUGHT + "correct"),
    "potato-over": potato("over", times(3, CAUGHT + "correct") + CAUGHT),
    "potato-paused": potato("paused", "correct; hold dispute"),
    "potato-phone": potato("turn", "correct", told=PASSED_ROUND),
    "potato-phone-verdict": potato("verdict", CAUGHT, told=PASSED_ROUND),
    "potato-needs-a-phone": potato("ready", "wait 1; correct", files={"words.txt": "寿司"}),
    "long-potato-turn": potato("turn", "correct; wait 1; correct", EXTREME, files=LONG_DECKS),
    "long-potato-verdict": potato("verdict", CAUGHT, EXTREME, files=LONG_DECKS),
    "long-potato-next": potato("ready", CAUGHT + "correct", EXTREME, files=LONG_DECKS),
    "long-potato-over": potato("over", times(3, CAUGHT + "correct") + CAUGHT, EXTREME, files=LONG_DECKS),
    "timer-ready": Scene("ready", "--game timer", ""),
    "timer-turn": Scene("turn", "--game timer --seconds 180", "correct; wait 35"),
    "timer-buzzer": Scene("buzzer", "--game timer", "correct; wait 60"),
    "long-ready": Scene("ready", DEALT, TO_SPACE_104 + "pass", EXTREME, LONG_DECKS),
    "long-turn": Scene(
        "turn", DEALT, TO_SPACE_104 + "correct;" + times(12, "correct; dispute"), EXTREME, LONG_DECKS
    ),
    "long-printed": Scene("turn", ARTICULATE, TO_SPACE_104 + times(101, "correct"), EXTREME, LONG_DECKS),
    "long-greek": Scene("turn", DEALT, "correct", files={"words.txt": "Φάρος στη θάλασσα"}),
    "long-cyrillic": Scene("turn", DEALT, "correct", files={"words.txt": "Достопримечательность"}),
    "long-accents": Scene("turn", DEALT, "correct", files={"words.txt": "Crème brûlée à Łódź"}),
    "long-reveal": Scene("reveal", PASSWORD, "correct", EXTREME, LONG_DECKS),
    "long-board": Scene("turn", PASSWORD, KEYS + times(10, "correct; dispute"), EXTREME, LONG_DECKS),
    "long-place": Scene("place", PASSWORD, KEYS + "correct; dispute; pass; wait 1.5", EXTREME, LONG_DECKS),
    "long-verdict": Scene(
        "verdict", PASSWORD, KEYS + "dispute; pass; wait 1.5;" + DRY_UP, EXTREME, LONG_DECKS
    ),
    "long-round": Scene("round", PASSWORD, KEYS + "pass; wait 1.5;" + DRY_UP, EXTREME, LONG_DECKS),
    "long-negative": Scene(
        "tally",
        PRINTED,
        "correct;" + times(12, "dispute") + "pass; wait 1.5;" + DRY_UP + "correct;" + times(12, "dispute"),
        EXTREME,
        LONG_DECKS,
    ),
    **{
        f"lesson-{game}-{page + 1}": Scene(
            "menu", "", "choose How to play;" + times(place, "pass") + times(page + 1, "correct")
        )
        for place, (game, pages) in enumerate(
            {"articulate": 7, "password": 11, "fishbowl": 6, "hot_potato": 7, "timer": 1}.items()
        )
        for page in range(pages)
    },
}

# The manual's pictures, each a strip of scenes.
STRIPS = {
    "self-test": ["self-test-first", "self-test-wrong-pin", "self-test-four-notes"],
    "joining": ["pages", "pages-asking", "pages-card-away"],
    "fishbowl": [f"fishbowl-{name}" for name in ("ready", "turn", "verdict", "round", "six", "won")],
    "hot-potato": [f"potato-{name}" for name in ("ready", "turn", "handing", "buzzer", "verdict", "next")],
    "menus": ["menu", "menu-options", "paused-undo"],
    "articulate": [
        *("articulate-ready", "articulate-turn", "articulate-turn-box"),
        *("articulate-verdict-box", "articulate-tally", "articulate-failed"),
    ],
    "password": [
        *("password-reveal", "password-turn", "password-place"),
        *("password-verdict", "password-round", "printed-turn"),
    ],
}


@contextmanager
def staged(scene):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "decks").mkdir()
        for file, text in {**DECKS, "box.yaml": scene.settings or USUAL, **scene.files}.items():
            (folder / file).write_text(text, encoding="utf-8")
        with open_box(scene.flags, folder / "box.yaml", scene.state and folder / scene.state) as box:
            for message in scene.told:
                box.tell(message)
            if scene.slow_deal:
                box.daemon._deal = lambda _: ()
            box.play(scene.script)
            yield box


def strip(names, across=3, scale=2, gap=6):
    """Golden pictures side by side, in the colours of an OLED."""
    width, height = 128 + gap, 64 + gap
    sheet = Image.new("L", (across * width + gap, -(-len(names) // across) * height + gap), 40)
    for number, name in enumerate(names):
        row, column = divmod(number, across)
        sheet.paste(Image.open(GOLDEN / f"{name}.png"), (gap + column * width, gap + row * height))
    enlarged = sheet.resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)
    return ImageOps.colorize(enlarged, "black", "#d8f0ff")


def redraw():
    GOLDEN.mkdir(exist_ok=True)
    for stale in GOLDEN.iterdir():
        stale.unlink()
    for name, scene in SCENES.items():
        with staged(scene) as box:
            box.player.picture().save(GOLDEN / f"{name}.png")
    for name, canvas in self_test.CANVASES.items():
        self_test.picture(canvas).save(GOLDEN / f"{name}.png")
    for name, names in STRIPS.items():
        strip(names).save(MANUAL / f"{name}.png", optimize=True)


if __name__ == "__main__":
    redraw()
