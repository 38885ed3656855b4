"""What the stores have in common, however they keep their data."""

from collections.abc import Sequence

from saga.errors import StoreUnavailable
from saga.journal.store import Access, Query, Store

COMMON = 10_000
"""A label that so many sagas have is not counted further."""


def leading_labels(query: Query, rarest: str, holders: int) -> Sequence[int]:
    """Number the labels whose holders are to be searched. With none, the sagas in its states are.

    Of the states, only `done` is likely to have more sagas than a common label. Common labels may
    seldom meet, and to merge their lists is far quicker than to look each holder up.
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
