"""What a service needs to keep the three laws. Keys over HTTP are in `client` and `server`."""

from saga.participant.calls import allow_skip, barrier, purge
from saga.participant.keys import Key

__all__ = ["Key", "allow_skip", "barrier", "purge"]
