"""A box that replaces the sand timer in party games. Its Python modules are internal."""

__version__ = "2.0.0"
