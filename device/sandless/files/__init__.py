"""The files that people write: their text, and what is wrong with them."""
