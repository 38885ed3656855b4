"""The ASGI app. Its pages sit side by side and link relatively, so any prefix will do.

A saga's id goes in the query, where neither a proxy nor a browser tidies `/` or `..` away.
"""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any

from anyio import to_thread
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

from saga.admin.causes import Survey
from saga.admin.client import Client, checked_id
from saga.admin.stats import served_by, stats_of
from saga.dashboard import actions, bulk, listing
from saga.dashboard.access import HEADERS, Access, Authorize
from saga.dashboard.detail import Detail
from saga.dashboard.text import render
from saga.errors import DefinitionError, NoSuchSaga, SagaError, StoreUnavailable
from saga.journal.journal import Journal
from saga.runtime.runtime import Runtime

View = Callable[[Request, str | None], Awaitable[Response]]
"""It is also given the reason why this request may not act, if there is one."""

READ_ONLY = "Your access is read-only."


class Dashboard:
    """An ASGI app on a `Runtime`, or on a function that returns one.

    Give either `token`, or `authorize`: a function of the request, plain or async, that returns
    True, "read", False, or a response to send instead. `hosts` lists the domain names by which the
    dashboard is reached; localhost and IP addresses need no entry.
    """

    def __init__(
        self,
        runtime: Runtime | Client | Callable[[], Runtime],
        *,
        token: str | None = None,
        authorize: Authorize | None = None,
        hosts: Collection[str] = (),
    ) -> None:
        if not isinstance(runtime, Runtime | Client) and not callable(runtime):
            raise DefinitionError(
                f"Dashboard was given a {type(runtime).__name__}. Give it the app's Runtime, or a"
                " function that returns it."
            )
        self._source = runtime
        self._access = Access(token, authorize, hosts)
        self._survey = Survey()
        self._router = Router(
            [
                self._route("/", self._sagas),
                self._route("/saga", self._saga),
                self._route("/nodes", self._nodes),
                self._route("/bulk", self._bulk),
                self._route("/act", self._act, "POST"),
                self._route("/act-on-many", self._act_on_many, "POST"),
                Mount("/static", StaticFiles(packages=[("saga.dashboard", "static")])),
            ],
            redirect_slashes=False,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "http" and (objection := self._access.objection(Request(scope))):
            await PlainTextResponse(objection, 403)(scope, receive, send_guarded)
        else:
            await self._router(scope, receive, send_guarded)

    @property
    def _client(self) -> Client:
        source = self._source() if callable(self._source) else self._source
        try:
            return source if isinstance(source, Client) else source.client
        except DefinitionError as not_open:
            raise StoreUnavailable(str(not_open)) from None

    @property
    def _journal(self) -> Journal:
        return self._client.journal

    def _writer(self) -> AbstractAsyncContextManager[Client]:
        return nullcontext(self._client)

    async def _obstacle(self) -> str | None:
        """Say why no one can act from here."""
        return None

    def _route(self, path: str, view: View, method: str = "GET") -> Route:
        async def endpoint(request: Request) -> Response:
            verdict = await self._access.verdict(request)
            if isinstance(verdict, Response):
                return verdict
            if not verdict and self._access.token:
                response = self._problem(request, 401, "Sign in with the dashboard's token.")
                response.headers["www-authenticate"] = "Bearer"
                return response
            if not verdict:
                return self._problem(request, 403, "The app does not allow you to see this page.")
            try:
                obstacle = await self._obstacle() if verdict is True else READ_ONLY
                if obstacle and method == "POST":
                    return self._problem(request, 403, obstacle)
                return await view(request, obstacle)
            except StoreUnavailable as error:
                return self._problem(request, 503, str(error))
            except SagaError as error:
                status = 404 if isinstance(error, NoSuchSaga) else 400
                return self._problem(request, status, str(error))

        return Route(path, endpoint, methods=[method])

    async def _sagas(self, request: Request, obstacle: str | None) -> Response:
        journal, search = self._journal, listing.Search.of(request.query_params)
        stats = await stats_of(journal.store)
        rows, next_page = await listing.found(journal, search)
        causes = [] if search.filters or search.after else await self._survey.causes(journal)
        return self._page(
            "sagas",
            stats=stats,
            now=stats.now,
            served=served_by(stats.nodes),
            search=search,
            rows=rows,
            next_page=next_page,
            causes=causes,
            reasons={} if causes else await listing.reasons_for(journal, rows),
            obstacle=obstacle,
        )

    async def _bulk(self, request: Request, obstacle: str | None) -> Response:
        now = await self._journal.store.now()
        dry_run = await bulk.dry_run(self._journal, request.query_params)
        return self._page("bulk", now=now, obstacle=obstacle, **dry_run)

    async def _nodes(self, request: Request, _: str | None) -> Response:
        stats = await stats_of(self._journal.store)
        nodes = sorted(
            stats.nodes, key=lambda node: (not node.alive, 0 if node.alive else -node.seen)
        )
        return self._page("nodes", stats=stats, now=stats.now, nodes=nodes)

    async def _saga(self, request: Request, obstacle: str | None) -> Response:
        journal, params = self._journal, request.query_params
        saga_id, store = checked_id(params.get("id", "")), journal.store
        lines = (await store.read([saga_id])).get(saga_id, [])
        nodes, now = await store.nodes(), await store.now()
        has_locks = any(line.startswith(b'{"is":"bid"') for line in lines)
        locks = (await self._client.status(saga_id)).locks if has_locks else []

        def draw() -> str:
            fold, records = journal.codec.read(saga_id, lines)
            saga = Detail(saga_id, fold, records, nodes, now, params)
            return self._html(
                "saga", saga=saga, locks=locks, now=now, obstacle=obstacle, journal=store.label
            )

        # A long log takes a while to fold, and this loop may be running the app's sagas.
        return HTMLResponse(await to_thread.run_sync(draw))

    async def _act(self, request: Request, _: str | None) -> Response:
        saga_id = checked_id(request.query_params.get("id", ""))
        action = await actions.read(request, actions.Action)
        async with self._writer() as client:
            message = await actions.perform(client, saga_id, action)
        return JSONResponse({"message": message, "pending": message is actions.AWAITS_CHECK})

    async def _act_on_many(self, request: Request, _: str | None) -> Response:
        batch = await actions.read(request, bulk.Batch)
        async with self._writer() as client:
            return JSONResponse(await bulk.perform(client.journal, request.query_params, batch))

    def _problem(self, request: Request, status: int, message: str) -> Response:
        if request.method == "POST":
            return JSONResponse({"message": message}, status)
        return HTMLResponse(self._html("problem", status=status, message=message), status)

    def _page(self, name: str, **values: Any) -> Response:
        return HTMLResponse(self._html(name, journal=self._journal.store.label, **values))

    def _html(self, name: str, **values: Any) -> str:
        return render(name, uses_token=self._access.token is not None, **values)
