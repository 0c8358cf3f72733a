"""A Raspberry Pi made of a stand-in kernel, for running the real daemon on its real libraries."""

from .build import why_unavailable
from .panel import DARK
from .pi import GROUND, SKIPPING, SUPPLY, VirtualPi
from .waiting import wait_until

__all__ = ["DARK", "GROUND", "SKIPPING", "SUPPLY", "VirtualPi", "wait_until", "why_unavailable"]
