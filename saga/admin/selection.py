"""Which sagas a listing or a bulk action is about."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypedDict

from saga.admin.scan import PAGE_SAGAS, folds_of, row_pages
from saga.admin.troubles import Trouble, troubles_of
from saga.dsl import policy
from saga.errors import DefinitionError
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import FINISHED, UNFINISHED, Query, Row, labels_for
from saga.status import State

LONGEST_SEARCH = 512

States = State | str | Iterable[State | str] | None


class Filters(TypedDict, total=False):
    """The keyword arguments by which `Runtime.list` and its kin select sagas."""

    name: str | None
    prefix: str | None
    search: str | None
    tags: Mapping[str, str] | None
    stuck_on: str | None
    error: str | None


@dataclass(frozen=True, kw_only=True)
class Selection:
    """All that is given must match."""

    states: Sequence[str] = ()
    name: str | None = None
    prefix: str | None = None
    search: str | None = None
    labels: Sequence[str] = ()
    stuck_on: str | None = None
    """The name of a step's or an undo's function."""
    error: str | None = None
    """The kind of a `Cause`. An HTTP status alone matches with any class."""
    retries: bool | None = None
    older_than: float | None = None
    newer_than: float | None = None

    def __post_init__(self) -> None:
        # An empty filter, as from an unset variable, must not match everything.
        for name in "name", "prefix", "stuck_on", "error":
            if (text := getattr(self, name)) is not None:
                policy.text(text, f"{name}=", 65_536)
        if self.search is not None:
            policy.text(self.search, "The search", LONGEST_SEARCH)

    @classmethod
    def of(cls, state: States, filters: Filters) -> Self:
        if unknown := sorted(filters.keys() - Filters.__annotations__):
            known = ", ".join(f"{name}=" for name in Filters.__annotations__)
            raise DefinitionError(f"{unknown[0]}= is no filter. There are {known}.")
        tags = filters.get("tags")
        states = [] if state is None else [state] if isinstance(state, str) else [*state] or [""]
        return cls(
            states=[state_named(each).value for each in states],
            labels=() if tags is None else labels_for(policy.tags(tags), None),
            name=filters.get("name"),
            prefix=filters.get("prefix"),
            search=filters.get("search"),
            stuck_on=filters.get("stuck_on"),
            error=filters.get("error"),
        )

    @property
    def is_by_trouble(self) -> bool:
        return (self.stuck_on, self.error, self.retries) != (None, None, None)

    def query(self, now: float) -> Query:
        """Give the part of the selection that a store can answer from its index."""
        states = self.states or (*UNFINISHED, *FINISHED)
        return Query(
            states=[x for x in states if x in ("stuck", "paused") or not self.is_by_trouble],
            name=self.name,
            prefix=self.prefix,
            search=self.search and self.search.strip(),
            labels=self.labels,
            created_before=None if self.older_than is None else now - self.older_than,
            created_after=None if self.newer_than is None else now - self.newer_than,
        )

    def matches(self, fold: Fold) -> bool:
        """Check what may have changed since a saga's row matched, and what no row tells."""
        if fold.head is None or fold.purged or (self.states and fold.state not in self.states):
            return False
        if self.name not in (None, fold.head.name):
            return False
        return not self.is_by_trouble or any(map(self.includes, troubles_of(fold)))

    def includes(self, trouble: Trouble) -> bool:
        kind, error = trouble.kind.casefold(), self.error and self.error.strip().casefold()
        status = kind.rpartition(" ")[2]
        return (
            self.stuck_on in (None, trouble.function)
            and self.retries in (None, trouble.retries)
            and (error in (None, kind) or (status.isdigit() and error == status))
        )


async def pages(
    journal: Journal,
    selection: Selection,
    *,
    after: str | None = None,
    newest_first: bool = False,
    size: int = PAGE_SAGAS,
) -> AsyncIterator[list[Row]]:
    """Yield the rows of the sagas that match. A page may be short, or empty."""
    query = selection.query(await journal.store.now())
    query.after, query.newest_first, query.limit = after, newest_first, size
    async for rows in row_pages(journal.store, query):
        if selection.is_by_trouble:
            folds = folds_of(journal, [row.id for row in rows])
            ids = {id async for id, x in folds if isinstance(x, Fold) and selection.matches(x)}
            yield [row for row in rows if row.id in ids]
        else:
            yield rows


def state_named(state: State | str) -> State:
    try:
        return State(str(state).strip().lower())
    except ValueError:
        raise DefinitionError(f"{state!r} is no state. Use one of {', '.join(State)}.") from None
