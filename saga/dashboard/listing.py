"""The list of sagas, and the filters in its address. A bulk action takes the same filters."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Self
from urllib.parse import urlencode

from anyio import to_thread

from saga.admin.selection import Selection, pages, state_named
from saga.admin.status import stuck_on
from saga.dsl import policy
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal.journal import Journal
from saga.journal.store import Row
from saga.status import Cause

PAGE = 50

# Why a saga is stuck is in its log. One page reads no more once it has read this much.
RECORD_BUDGET = 10_000
BYTE_BUDGET = 2**21

_RETRIES = {"": None, "yes": True, "no": False}


@dataclass(frozen=True)
class Search:
    q: str = ""
    state: str = ""
    name: str = ""
    tag: str = ""
    """As `name=value`."""
    stuck_on: str = ""
    error: str = ""
    retries: str = ""
    after: str = ""

    @classmethod
    def of(cls, params: Mapping[str, str]) -> Self:
        given = {each.name: params.get(each.name, "") for each in fields(cls)}
        search = cls(**{k: policy.text(v, f"{k}=", 65_536) for k, v in given.items() if v.strip()})
        if search.retries not in _RETRIES:
            raise DefinitionError(f"retries= is {search.retries!r}. Give yes or no.")
        return replace(search, state=search.state and state_named(search.state).value)

    @classmethod
    def within(cls, cause: Cause) -> Self:
        retries = "yes" if cause.retries else "no"
        return cls("", "stuck", cause.saga, "", cause.function or "", cause.kind, retries)

    @property
    def selection(self) -> Selection:
        return Selection(
            states=[self.state] if self.state else (),
            name=self.name or None,
            search=self.q or None,
            labels=[self.tag] if self.tag else (),
            stuck_on=self.stuck_on or None,
            error=self.error or None,
            retries=_RETRIES[self.retries],
        )

    @property
    def filters(self) -> dict[str, str]:
        """The filters that are set, by their labels on the page."""
        named = {
            "Id or tag contains": self.q.strip(),
            "Tag": self.tag,
            "Saga": self.name,
            "State": self.state,
            "Stuck on": self.stuck_on,
            "Error": self.error,
            "Retries by itself": self.retries,
        }
        return {name: text for name, text in named.items() if text}

    @property
    def oldest_first(self) -> bool:
        return self.state == "stuck"

    def link(self, page: str = "./", **changes: str) -> str:
        params = asdict(self) | {"after": ""} | changes
        return f"{page}?" + urlencode({name: value for name, value in params.items() if value})


async def found(journal: Journal, search: Search) -> tuple[list[Row], str | None]:
    """Give a page of rows, and the link to the next."""
    rows: list[Row] = []
    after, newest_first = search.after or None, not search.oldest_first
    scan = pages(journal, search.selection, after=after, newest_first=newest_first, size=PAGE + 1)
    async for page in scan:
        if len(rows := rows + page) > PAGE:
            break
    next_page = search.link(after=rows[PAGE - 1].id) if len(rows) > PAGE else None
    del rows[PAGE:]

    if search.q and len(search.filters) == 1:
        # "order-1" must not be buried under the newer ids that it is a part of.
        ids = {search.q, search.q.strip()}
        exact = [] if search.after else await journal.store.rows(ids)
        rows = exact + [row for row in rows if row.id not in ids]
    return rows, next_page


async def reasons_for(journal: Journal, rows: list[Row]) -> dict[str, str | None]:
    reasons: dict[str, str | None] = {}
    records, size = RECORD_BUDGET, BYTE_BUDGET
    for row in rows:
        if row.state != "stuck" or row.length > records or size <= 0:
            continue
        try:
            lines = (await journal.store.read([row.id])).get(row.id, [])
            records, size = records - len(lines), size - sum(map(len, lines))
            fold = await to_thread.run_sync(journal.codec.fold, row.id, lines)
            reasons[row.id] = stuck_on(fold)
        except StoreUnavailable as error:  # One damaged saga must not hide the others.
            reasons[row.id] = str(error)
    return reasons
