"""The front page's tables. They come from index rows, so a journal's size does not matter."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Self
from urllib.parse import urlencode

from anyio import to_thread

from saga.admin.client import state_named
from saga.admin.stats import Stats, served_by
from saga.admin.status import stuck_on
from saga.errors import StoreUnavailable
from saga.journal.journal import Journal
from saga.journal.store import Query, Row

PAGE = 50
STUCK_FIRST = 10

# Why a saga is stuck is in its log. One page reads no more once it has read this much.
RECORD_BUDGET = 10_000
BYTE_BUDGET = 2**21


@dataclass(frozen=True)
class Search:
    q: str = ""
    state: str = ""
    name: str = ""
    after: str = ""
    tag: str = ""
    """As `name=value`."""

    @classmethod
    def of(cls, params: Mapping[str, str]) -> Self:
        state = params.get("state", "").strip()
        state = state and state_named(state).value
        return cls(state=state, **{k: params.get(k, "") for k in ("q", "name", "after", "tag")})

    @property
    def filters(self) -> bool:
        return bool(self.q.strip() or self.state or self.name or self.tag)

    @property
    def oldest_first(self) -> bool:
        return self.state == "stuck"

    def link(self, **changes: str) -> str:
        params = asdict(self) | {"after": ""} | changes
        return "./?" + urlencode({name: value for name, value in params.items() if value})


async def overview(journal: Journal, stats: Stats, search: Search) -> dict[str, object]:
    store = journal.store
    query = Query(
        name=search.name or None,
        prefix=search.q.strip() or None,
        labels=[search.tag] if search.tag else (),
        after=search.after or None,
        newest_first=not search.oldest_first,
        limit=PAGE + 1,
    )
    if search.state:
        query.states = [search.state]
    rows = await store.find(query)
    next_page = search.link(after=rows[PAGE - 1].id) if len(rows) > PAGE else None
    del rows[PAGE:]

    if query.prefix and not (search.state or search.name or search.tag):
        # "order-1" must not be buried under the newer ids that it is the start of.
        exact = [] if search.after else await store.rows({search.q, query.prefix})
        rows = exact + [row for row in rows if row.id not in (search.q, query.prefix)]

    stuck = []
    if not search.filters and not search.after:
        stuck = await store.find(Query(states=["stuck"], limit=STUCK_FIRST))
    return {
        "rows": rows,
        "stuck": stuck,
        "next_page": next_page,
        "reasons": await _reasons(journal, stuck or [row for row in rows if row.state == "stuck"]),
        "served": served_by(stats.nodes),
        "names": sorted({count.name for count in stats.counts}),
    }


async def _reasons(journal: Journal, rows: list[Row]) -> dict[str, str | None]:
    reasons: dict[str, str | None] = {}
    records, size = RECORD_BUDGET, BYTE_BUDGET
    for row in rows:
        if row.length > records or size <= 0:
            continue
        try:
            lines = (await journal.store.read([row.id])).get(row.id, [])
            records, size = records - len(lines), size - sum(map(len, lines))
            fold = await to_thread.run_sync(journal.codec.fold, row.id, lines)
            reasons[row.id] = stuck_on(fold)
        except StoreUnavailable as error:  # One damaged saga must not hide the others.
            reasons[row.id] = str(error)
    return reasons
