"""What may head a column or a part of a list, and what each heading means."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

CATEGORY, WORD, SUBJECT, ANSWERS, HINT, ASIDE = "category", "word", "subject", "answers", "hint", "aside"
_NAMES = {
    CATEGORY: "category categories colour color kategorie catégorie categoría categoria categorie kategoria",
    WORD: "word words entry entries phrase phrases term terms item items front "
    "wort wörter begriff mot mots palabra palabras parola parole palavra woord woorden słowo слово",
    SUBJECT: "subject subjects",
    ANSWERS: "answer answers",
    HINT: "hint hints meaning meanings definition definitions clue clues translation question questions back "
    "hinweis bedeutung indice définition pista significado",
    ASIDE: "# id no no. number note notes comment comments remarks tags difficulty level points timestamp",
}
ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_DECORATION = re.compile(r"[-():./]")


def role(heading: str) -> str | None:
    """What a heading says that its column holds. An ASIDE is nothing to play."""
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
        if category := self._named(heading := heading.casefold()):
            return category
        if not _DECORATION.search(heading):
            return self.categories.get(_singular(heading))
        parts = filter(None, map(str.strip, _DECORATION.split(heading)))
        meanings = {self._named(part) or self.categories.get(_singular(part)) for part in parts}
        return meanings.pop() if len(meanings) == 1 else None

    def count_shipped(self, headings: Iterable[str]) -> int:
        """How many of the shipped board's categories they name."""
        return len(set(map(self.shipped().category, headings)) - {None})

    def meaning(self, heading: str) -> str | None:
        return self.category(heading) or role(heading)

    def _named(self, name: str) -> str | None:
        return self.categories.get(name) or self.colours.get(name)


def _singular(name: str) -> str:
    return "person" if name == "people" else name.removesuffix("s")
