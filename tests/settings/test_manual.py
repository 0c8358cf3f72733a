"""The examples in docs/settings.md and docs/decks.md do what the pages say."""

import re
from pathlib import Path

import pytest

from tests.owner import SUBJECTS, lines

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


*SOUND, BROKEN = examples("settings.md", "yaml")


@pytest.mark.parametrize("text", [*SOUND, *examples("decks.md", "yaml")])
def test_each_example_of_settings_is_sound_and_changes_something(folder, text):
    folder.write("family.csv", "Grandma")
    folder.write("subjects.txt", lines(*SUBJECTS))
    folder.write("quiz.csv", "Films,Books\nJaws,Emma\n")
    assert folder.warnings(text) == []
    assert folder.meaning(text) != folder.meaning()


def test_the_example_of_mistakes_is_reported_as_shown(folder):
    assert folder.mistakes(BROKEN) == examples("settings.md", "text")[0].splitlines()


@pytest.mark.parametrize("text", examples("decks.md", "csv"))
def test_each_example_of_a_deck_is_read_whole(folder, text):
    assert folder.warnings(folder.naming(text)) == []
    assert {"Oak", "Paris, France"} <= {word for pile in folder.deck(text).values() for word in pile}
