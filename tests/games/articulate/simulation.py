"""Seeded games at the level `matched`, through the game's own `begin`, rules and results.

`python -m tests.games.articulate.simulation` prints the manual's table.
"""

from functools import cache
from math import exp
from random import Random

from sandless.assembly import load_settings
from sandless.backend import Button
from sandless.gamekit.cast import Cast, Player
from sandless.gamekit.game import PastGame, Table
from sandless.gamekit.phases import Ready, Tally

PLAYERS, PACES = (2, 3, 4, 6, 8, 10, 12), (1.5, 3.5, 6)
CHOICES = {"level": "matched", "cards": "printed", "seconds": 30, "passes": 1}


def poisson(chance, mean):
    words, product = 0, chance.random()
    while product > exp(-mean):
        words, product = words + 1, product * chance.random()
    return words


def steady(chance, mean):
    """One of the two nearest whole numbers, so a pace of 3 is 3 words in every turn."""
    return int(mean + chance.random())


def streaky(chance, mean):
    return poisson(chance, mean * chance.gammavariate(4, 1 / 4))


# A turn's words, and how far the last player is above the table's average, and the first below it.
MODELS = {
    "Poisson": (poisson, 0),
    "steady": (steady, 0),
    "streaky": (streaky, 0),
    "weakest first": (poisson, 0.5),
    "strongest first": (poisson, -0.5),
}


@cache
def _game():
    return load_settings(None).games["articulate"]


def play(paces, words, history, chance):
    """One game, in which each turn's words are given at its tally."""
    cast = Cast({name: Player(id, name) for id, name in enumerate(paces, 1)})
    game = _game().begin(Table(CHOICES, cast, {}, (), {}, history=history), chance)
    while not game.is_over:
        if isinstance(game.phase, Ready):
            game = game.at(Tally(words(chance, paces[game.describer])))
        game = game.press(Button.CORRECT, 0).play
    return game.result


def share_won(model, players, pace, remembered, games):
    """Each game follows the last, and sees so many earlier ones. The history begins afresh after 20."""
    (words, spread), chance, won = MODELS[model], Random(f"{model} {players} {pace} {remembered}"), 0
    paces = {
        f"P{place}": pace * (1 - spread + 2 * spread * place / (players - 1)) for place in range(players)
    }
    for number in range(games):
        if number % 20 == 0:
            history = [PastGame(CHOICES, play(paces, words, (), chance).players)] if remembered else []
        result = play(paces, words, history, chance)
        history = [PastGame(CHOICES, result.players), *history][:remembered]
        won += result.outcome == "won"
    return won / games


if __name__ == "__main__":
    print("| A turn's words | No history | One to ten games |\n|---|---|---|")
    for model in MODELS:
        cells = []
        for remembered in 0, 10:
            shares = [share_won(model, each, pace, remembered, 400) for each in PLAYERS for pace in PACES]
            cells.append(f"{min(shares) * 100:.0f} to {max(shares):.0%}")
        print(f"| {model} | {' | '.join(cells)} |", flush=True)
