"""Operations that span several systems, and end fully done or fully undone."""

from saga.errors import Refused

__all__ = ["Refused"]
