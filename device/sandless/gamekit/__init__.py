"""What games are made of. Everything here is frozen data and pure functions."""
