"""Test your own sagas, on the real runtime, in memory and in virtual time."""

from saga.testing.explorer import explore
from saga.testing.sandbox import Sandbox

__all__ = ["Sandbox", "explore"]
