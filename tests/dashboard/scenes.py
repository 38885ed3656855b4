"""Sagas in the states that operators meet, and a client for the pages that show them."""

import html
import re
from contextlib import asynccontextmanager
from urllib.parse import quote

import httpx

from saga import Refused, Runtime, saga, step, together
from saga.dashboard import Dashboard
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.store import Append
from tests.support import until
from tests.world import World

TOKEN = "a-token-for-tests"
HOSTILE = "<img src=x onerror=\"document.title='run'\"></textarea>{{ 7*7 }}"
ODD_IDS = ["a/b", "..", "a#b?c=d&e", "two\r\nlines", " 100% +é😀 ", HOSTILE]


class Shop(World):
    @saga
    async def order(self, reason: str = "no courier") -> None:
        await step(self.do, "stock").undo(self.undo, "stock")
        await step(self.do, "card").undo(self.undo, "card")
        raise Refused(reason)

    @saga
    async def payout(self) -> str:
        await step(self.do, "stock").undo(self.undo, "stock")
        return await step(self.do, "bank").settle()

    @saga
    async def trip(self) -> None:
        await together(step(self.do, "hotel").settle(), step(self.do, "flight").settle())


@asynccontextmanager
async def open_shop(url, **settings):
    shop = Shop()
    async with Runtime(url, [shop.order, shop.payout, shop.trip], grace=0, **settings) as runtime:
        shop.runtime = runtime
        yield shop


async def stuck_at(runtime, saga_id, position):
    async def there():
        return f"(position {position})" in ((await runtime.status(saga_id)).stuck_on or "")

    await until(there)


async def stuck_order(shop, saga_id="o", reason="no courier"):
    """Both of its undos fail, so it is stuck on the card's, and then on the stock's."""
    shop.fail("undo card", OSError(f"refunds are down, {reason}"))
    shop.fail("undo stock", OSError("the warehouse is down"))
    await shop.order.options(id=saga_id).start(reason)
    await stuck_at(shop.runtime, saga_id, "1")


async def ended(runtime, saga_id):
    async def state():
        found = (await runtime.status(saga_id)).state
        return found if found in ("done", "failed", "cancelled") else None

    return await until(state)


async def put(console, logs):
    """Store logs that would take too long to come by honestly."""
    journal = console.journal
    batch = [Append(Fold.of(log).row(id), journal.codec.lines(id, log)) for id, log in logs.items()]
    assert not await journal.store.append(batch)


def finished(steps=0, at=1000.0, name="old", value="null"):
    log = [r.Head(at, name, "1", "{}")]
    for n in range(steps):
        log += [r.Entered(at + n, str(n), f"step_{n}"), r.Done(at + n + 1, str(n), value)]
    return [*log, r.End(at + steps, "done")]


def client_of(app, base_url="http://localhost", **headers):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=base_url, headers=headers)


def operator_of(console):
    return client_of(Dashboard(console, token=TOKEN), authorization=f"Bearer {TOKEN}")


def page_of(saga_id):
    return f"saga?id={quote(saga_id, safe='')}"


def words(response):
    return " ".join(
        html.unescape(re.sub(r"<[^>]*>", " ", response.text.replace("</bdi>", ""))).split()
    )


def links(response, start):
    found = map(html.unescape, re.findall(r'href="([^"]*)"', response.text))
    return [link for link in found if link.startswith(start)]


async def forms(client, saga_id):
    """Give each form of a saga's page as a function that submits it, by action and position."""
    page = await client.get(page_of(saga_id))
    found = {}
    for target, body in re.findall(r'action="(act[^"]*)"(.*?)</form>', page.text, re.DOTALL):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', body))

        def submit(target=target, hidden=hidden, **typed):
            return client.post(html.unescape(target), json=hidden | typed)

        found[f"{hidden['do']} {hidden.get('position', '')}".strip()] = submit
    return found
