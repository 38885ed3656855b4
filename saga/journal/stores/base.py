"""What the stores have in common, however they keep their data."""

from collections.abc import Sequence

from saga.errors import StoreUnavailable
from saga.journal.store import Access, Query, Store

COMMON = 10_000
"""A label is common once this many sagas have it. Counting stops there."""


def leading_labels(query: Query, rarest: str, holders: int) -> Sequence[int]:
    """Choose the labels whose indexes a query starts from, as positions in `query.labels`.

    `holders` is how many sagas have the `rarest` of them. If that is few, it leads alone. If all
    are common, the index of states is the better start, and none leads. But `done` may hold more
    sagas than any label, so then all lead, and their sorted lists are intersected.
    """
    if holders < COMMON:
        return [query.labels.index(rarest)]
    return range(len(query.labels) if "done" in query.states and not query.search else 0)


class BaseStore(Store):
    _access: Access | None = None
    """What the store was opened for. None while it is closed."""

    def _require_open(self, *, to_write: bool = False) -> None:
        if self._access is None:
            raise StoreUnavailable(f"The journal {self.label} is not open.")
        if to_write and self._access == "read":
            raise StoreUnavailable(f"The journal {self.label} is open only for reading.")
