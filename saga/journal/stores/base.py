"""What the stores have in common, however they keep their data."""

from saga.errors import StoreUnavailable
from saga.journal.store import Access, Query, Store

COMMON = 10_000
"""A label that so many sagas have is not counted further."""


def is_led_by_label(query: Query, holders: int) -> bool:
    """Whether to search the sagas that have its rarest label, and not those in its states.

    Of the states, only `done` is likely to have more sagas than a common label.
    """
    return holders < COMMON or "done" in query.states


class BaseStore(Store):
    _access: Access | None = None
    """What the store was opened for. None while it is closed."""

    def _require_open(self, *, to_write: bool = False) -> None:
        if self._access is None:
            raise StoreUnavailable(f"The journal {self.label} is not open.")
        if to_write and self._access == "read":
            raise StoreUnavailable(f"The journal {self.label} is open only for reading.")
