"""Writes sandless-report.txt to the boot partition, where any computer can read it.

This runs as root on the system's Python, with the standard library alone, so that it works when the
installed program does not. docs/card.md describes the report.
"""
