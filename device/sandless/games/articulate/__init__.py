"""Articulate Express."""
