"""Times what an operator asks of a large journal: commands, and the dashboard's pages."""

import asyncio
import io
import logging
import time
from contextlib import redirect_stdout, suppress

import httpx

from bench.errors import expect
from saga import CompensationFailed, Refused, Retry, Runtime, State, idempotent, saga, step
from saga.cli.main import main
from saga.dashboard import Dashboard

STUCK = [f"stuck-{number:03}" for number in range(100)]


@idempotent
async def charge() -> None:
    pass


@idempotent(retry=Retry(attempts=1, first=86_400, cap=86_400))
async def refund() -> None:
    raise ConnectionError("the bank is down")


@saga
async def payment() -> None:
    await step(charge).undo(refund)
    raise Refused("out of stock")


async def get_stuck(url):
    async def one(saga_id):
        with suppress(CompensationFailed):
            await payment.options(id=saga_id)()

    logging.disable(logging.WARNING)
    async with Runtime(url, sagas=[payment]) as runtime:
        await asyncio.gather(*map(one, STUCK))
        expect("Stuck sagas", len(await runtime.list(State.STUCK)), len(STUCK))


async def ask(url, middle):
    """Ask everything twice. Only the first time loads modules and compiles templates."""
    commands = {
        "saga list --state stuck": (["list", "--state", "stuck"], STUCK),
        "saga status, finished": (["status", middle], [middle, "done"]),
        "saga status, stuck": (["status", STUCK[0]], ["the bank is down"]),
        "saga list --tag": (["list", "--tag", "customer=c5"], ["order"]),
        "saga list, two tags": (["list", "--tag=region=r2", "--tag=customer=c5"], ["order"]),
        "saga stats": (["stats"], ["order", "payment"]),
    }
    pages = {
        "front page": ("/", [STUCK[-1]]),
        "page of stuck sagas": ("/?state=stuck", ["the bank is down"]),
        "page of failed sagas": ("/?state=failed", ["saga?id="]),
        "page from the middle": (f"/?after={middle}", ["saga?id="]),
        "search by name": ("/?name=payment", [STUCK[-1]]),
        "search by id": (f"/?q={middle[:-4]}", [middle]),
        "search that matches most": (f"/?q={middle[0]}", ["saga?id="]),
        "search by a common tag": ("/?tag=region=r2", ["saga?id="]),
        "stuck with a common tag": ("/?tag=region=r2&state=stuck", ["No saga matches"]),
        "a finished saga's page": (f"/saga?id={middle}", [middle, "act"]),
        "a stuck saga's page": (f"/saga?id={STUCK[0]}", ["the bank is down"]),
        "page of nodes": ("/nodes", ["bench-node"]),
    }
    seconds = {}

    def command(arguments):
        with redirect_stdout(io.StringIO()) as output:
            expect("Its exit code", main([*arguments, "--url", url]), 0)
        return output.getvalue()

    async def page(path):
        return (await client.get(path)).raise_for_status().text

    async def twice(name, answer, question, wanted):
        for turn in ("first", "again"):
            began = time.perf_counter()
            text = await answer(question)
            seconds[f"{name}/{turn}"] = time.perf_counter() - began
            expect(f"Missing from {name}", [part for part in wanted if part not in text], [])

    for name, (arguments, wanted) in commands.items():
        await twice(name, lambda words: asyncio.to_thread(command, words), arguments, wanted)
    async with Runtime(url, node="bench-node") as runtime:
        in_process = httpx.ASGITransport(Dashboard(runtime, authorize=lambda _: "read"))
        async with httpx.AsyncClient(transport=in_process, base_url="http://localhost") as client:
            for name, (path, wanted) in pages.items():
                await twice(name, page, path, wanted)
    return seconds
