from contextlib import asynccontextmanager

import pytest
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Mount

from saga import DefinitionError, Runtime
from saga.dashboard import Dashboard
from tests.dashboard.scenes import TOKEN, client_of, forms, links, stuck_order, words

PAGES = ["/", "/nodes", "/saga?id=o", "/bulk?do=pause"]
RESOLVE = {"do": "undone", "position": "1"}


async def acts(client, **options):
    """Send an action on one saga and a bulk action, and give the statuses of the answers."""
    actions = {"/act?id=o": RESOLVE, "/act-on-many?do=pause": {"ids": ["o"]}}
    return {(await client.post(at, json=x, **options)).status_code for at, x in actions.items()}


async def changes(shop):
    status = await shop.runtime.status("o")
    return len(status.resolves) + (status.state == "paused")


@pytest.mark.parametrize(
    "choice",
    [{}, {"token": ""}, {"token": "é"}, {"authorize": True}, {"token": "t", "authorize": bool}],
)
def test_it_demands_one_clear_choice_of_authorisation(choice, memory_url):
    with pytest.raises(DefinitionError, match=r"token|authorize="):
        Dashboard(Runtime(memory_url), **choice)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", f"Basic {TOKEN}", b"Bearer \xe9"])
async def test_without_the_token_nothing_is_shown_or_done(shop, header):
    await stuck_order(shop)
    async with client_of(Dashboard(shop.runtime, token=TOKEN), authorization=header) as stranger:
        for page in [*PAGES, f"/?token={TOKEN}"]:
            response = await stranger.get(page)
            assert response.status_code == 401
            assert not any(word in response.text for word in ("refunds", "worker-1", "memory:"))
        assert await acts(stranger) == {401}
    assert not await changes(shop)


@pytest.mark.parametrize(
    ("verdict", "look", "act"),
    [(True, 200, 200), ("read", 200, 403), (False, 403, 403), (None, 403, 403), ("no", 403, 403)],
)
async def test_authorize_decides_who_looks_and_who_acts(shop, verdict, look, act):
    async def authorize(request):
        return verdict

    await stuck_order(shop)
    async with client_of(Dashboard(shop.runtime, authorize=authorize)) as client:
        assert {(await client.get(page)).status_code for page in PAGES} == {look}
        assert bool(await forms(client, "o")) == (act == 200)
        assert bool(links(await client.get("/"), "bulk")) == (act == 200)
        assert ("act-on-many" in (await client.get("/bulk?do=pause")).text) == (act == 200)
        assert await acts(client) == {act}
    assert await changes(shop) == 2 * (act == 200)


async def test_authorize_may_send_people_to_a_login(shop):
    app = Dashboard(shop.runtime, authorize=lambda _: RedirectResponse("/login", 303))
    async with client_of(app) as client:
        assert (await client.get("/")).headers["location"] == "/login"


@pytest.mark.parametrize(
    "headers",
    [
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"origin": "http://localhost:3000"},
        {"origin": "null"},
        {"host": "rebound.example", "sec-fetch-site": "same-origin"},
        {"host": "localhost.example:80"},
    ],
)
async def test_another_site_or_port_can_neither_read_nor_act(shop, client, headers):
    await stuck_order(shop)
    assert (await client.get("/saga?id=o", headers=headers)).status_code == 403
    assert await acts(client, headers=headers) == {403}
    assert not await changes(shop)


async def test_a_plain_form_or_a_link_cannot_act(shop, client):
    await stuck_order(shop)
    assert await acts(client, headers={"content-type": "text/plain"}) == {400}
    assert (await client.get("/act-on-many?do=pause&ids=o")).status_code == 405
    assert (await client.get("/bulk?do=pause")).status_code == 200
    assert (await client.get("/act?id=o&do=undone&position=1")).status_code == 405
    assert not await changes(shop)


async def test_a_link_in_an_alert_opens_the_page(client):
    headers = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert (await client.get("/", headers=headers)).status_code == 200


@pytest.mark.parametrize("host", ["ops.example.com", "OPS.example.com:8443", "[::1]:80", "web"])
async def test_it_answers_to_its_hosts_and_to_names_that_no_stranger_can_own(shop, host):
    app = Dashboard(shop.runtime, authorize=lambda _: True, hosts=["https://Ops.example.com/"])
    async with client_of(app, host=host) as client:
        assert (await client.get("/")).status_code == 200


@pytest.mark.parametrize("path", ["/", "/saga?id=none", "/static/page.js", "/nowhere"])
async def test_every_response_forbids_frames_inline_script_and_caching(client, path):
    headers = (await client.get(path)).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["cache-control"] == "no-store" and "set-cookie" not in headers


async def test_it_works_under_any_prefix(shop):
    await stuck_order(shop)
    inner = FastAPI()
    inner.mount("/sagas", Dashboard(shop.runtime, authorize=lambda request: request.app is inner))
    async with client_of(Starlette(routes=[Mount("/ops/v1", inner)])) as client:
        front = await client.get("/ops/v1/sagas", follow_redirects=True)
        targets = {front.url.join(link) for link in links(front, "")}
        assert len(targets) > 10
        for target in targets:
            assert target.path.startswith("/ops/v1/sagas/")
            assert (await client.get(target)).status_code == 200


@pytest.mark.parametrize("by_function", [False, True])
async def test_the_lifespan_may_open_the_runtime_later(memory_url, by_function):
    runtime = Runtime(memory_url)

    @asynccontextmanager
    async def lifespan(app):
        async with runtime:
            yield

    app = FastAPI(lifespan=lifespan)
    app.mount("/s", Dashboard((lambda: runtime) if by_function else runtime, token=TOKEN))
    async with client_of(app, authorization=f"Bearer {TOKEN}") as client:
        early = await client.get("/s/")
        assert early.status_code == 503 and "is not open" in words(early)
        async with app.router.lifespan_context(app):
            assert "holds no saga yet" in words(await client.get("/s/"))
