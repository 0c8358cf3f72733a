"""The printable case. `python -m case` writes it, and docs/case.md says how to put it together."""
