"""What may head a column or a part of a list, and what each heading means."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sandless.decks.layout import Use

CATEGORY, WORD, SUBJECT, ANSWERS, HINT = "category", "word", "subject", "answers", "hint"
_NAMES = {
    Use.CATEGORIES: "category categories colour color "
    "kategorie catégorie categoría categoria categorie kategoria",
    Use.WORDS: "word words entry entries phrase phrases term terms item items front "
    "wort wörter begriff mot mots palabra palabras parola parole palavra woord woorden słowo слово",
    Use.SUBJECTS: "subject subjects",
    Use.ANSWERS: "answer answers",
    Use.HINTS: "hint hints meaning meanings definition definitions description clue clues translation "
    "question questions back hinweis bedeutung indice définition pista significado",
    Use.NOTHING: "# id no no. number note notes comment comments remarks tags "
    "difficulty level points timestamp",
}
ROLES = {name: use for use, names in _NAMES.items() for name in names.split()}
_DECORATION = re.compile(r"[-():./]")


def role(heading: str) -> Use | None:
    """What a heading says that its column holds."""
    return ROLES.get(heading.casefold())


class Headings(NamedTuple):
    """What may head a column, in lower case, and the category that each one means."""

    categories: Mapping[str, str]
    colours: Mapping[str, str]
    own: Collection[str] = ()  # those that come from the settings, which only help to recognise a layout

    def shipped(self) -> "Headings":
        """Without those that come from the settings."""
        return Headings(self._without_own(self.categories), self._without_own(self.colours))

    def _without_own(self, names: Mapping[str, str]) -> dict[str, str]:
        return {key: it for key, it in names.items() if key not in self.own and it.casefold() not in self.own}

    def category(self, heading: str) -> str | None:
        """The category that a heading names, even as "Objects", "Nature:" or "Green (Nature)"."""
        heading = heading.casefold()
        parts = [heading] if heading in self.categories else map(str.strip, _DECORATION.split(heading))
        meanings = {self._named(part) for part in parts if part}
        return meanings.pop() if len(meanings) == 1 else None

    def count_shipped(self, headings: Iterable[str]) -> int:
        """How many of the shipped board's categories they name."""
        return len(set(map(self.shipped().category, headings)) - {None})

    def _named(self, name: str) -> str | None:
        singular = "person" if name == "people" else name.removesuffix("s")
        return self.categories.get(name) or self.colours.get(name) or self.categories.get(singular)
