"""Password Express."""
