"""Absurd, with its schema from its own `absurdctl` package.

Its workers and its callers usually poll. Here both are woken within the process, which costs it
nothing, and a worker claims several tasks at once when there is a backlog.
"""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import psycopg
from absurd_sdk import AsyncAbsurd
from absurdctl import BUNDLED_SCHEMA_SQL
from pydantic import TypeAdapter

from bench.errors import expect
from bench.work import work

SPAWNERS = WORKERS = 8
BATCH = 4
CART = TypeAdapter(type(work.cart(0)))


async def act(cart):
    return work.act_on(cart)


async def keep_working(client, spawned, answers):
    results = {}

    @client.register_task("order")
    async def order(params, context):
        result, cart = params["number"], CART.validate_python(params["cart"])
        for _ in range(work.steps):
            result += await context.step("act", partial(act, cart)) == params["payload"]
        results[params["number"]] = result
        return result

    while True:
        await spawned.acquire()
        wanted = 1
        while wanted < BATCH and not spawned.locked():
            await spawned.acquire()
            wanted += 1
        await client.work_batch(batch_size=wanted)
        for _ in range(wanted - len(results)):
            spawned.release()
        while results:  # Only now are they committed.
            number, result = results.popitem()
            answers.pop(number).set_result(result)


@asynccontextmanager
async def opened(url):
    connections = [
        await psycopg.AsyncConnection.connect(url, autocommit=True)
        for _ in range(SPAWNERS + WORKERS)
    ]
    await connections[0].execute(BUNDLED_SCHEMA_SQL)
    clients = [AsyncAbsurd(connection, queue_name="bench") for connection in connections]
    await clients[0].create_queue()
    spawners, spawned, answers = asyncio.LifoQueue(), asyncio.Semaphore(0), {}
    for client in clients[:SPAWNERS]:
        spawners.put_nowait(client)

    async def call(number):
        answer = answers[number] = asyncio.get_running_loop().create_future()
        client = await spawners.get()
        cart = CART.dump_python(work.cart(number), mode="json")
        params = {"number": number, "cart": cart, "payload": work.payload}
        await client.spawn("order", params, queue="bench")
        spawners.put_nowait(client)
        spawned.release()
        work.finished(number, await answer)

    async with asyncio.TaskGroup() as group:
        workers = [group.create_task(keep_working(c, spawned, answers)) for c in clients[SPAWNERS:]]
        yield call
        for worker in workers:
            worker.cancel()
    for query, wanted in {
        "SHOW fsync": "on",
        "SHOW synchronous_commit": "on",
        "SELECT count(*) FROM absurd.t_bench WHERE state = 'completed'": work.sagas,
    }.items():
        expect(query, await (await connections[-1].execute(query)).fetchone(), (wanted,))
    for connection in connections:
        await connection.close()
