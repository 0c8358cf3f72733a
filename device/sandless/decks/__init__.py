"""Finding and reading decks. It knows how people lay words out, and no game."""
