"""Temporal's development server, on SQLite in WAL mode with full syncs.

It gets local activities, eager start and no sandbox. Local activities are recorded together when
the workflow task ends, so a crash repeats more of them than it would with the others.
"""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

from temporalio import activity, workflow
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.converter import DataConverter
from temporalio.testing import WorkflowEnvironment
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from bench.errors import expect
from bench.work import work

Cart = type(work.cart(0))
SERVER_OPTIONS = [
    "--sqlite-pragma=journal_mode=WAL",
    "--sqlite-pragma=synchronous=FULL",
    "--dynamic-config-value=system.enableEagerWorkflowStart=true",
    "--dynamic-config-value=frontend.enableServerVersionCheck=false",
]


@activity.defn
async def act(cart: Cart) -> str:
    return work.act_on(cart)


@workflow.defn
class Order:
    @workflow.run
    async def run(self, number: int, cart: Cart, payload: str) -> int:
        for _ in range(work.steps):
            number += payload == await workflow.execute_local_activity(
                act, cart, start_to_close_timeout=timedelta(minutes=1)
            )
        return number


@asynccontextmanager
async def opened(path):
    server = await WorkflowEnvironment.start_local(
        data_converter=DataConverter.default if Cart is int else pydantic_data_converter,
        ip="127.0.0.1",
        dev_server_existing_path=shutil.which("temporal"),
        dev_server_database_filename=path,
        dev_server_extra_args=SERVER_OPTIONS,
    )

    async def call(number):
        result = await server.client.execute_workflow(
            Order.run,
            args=[number, work.cart(number), work.payload],
            id=str(number),
            task_queue="bench",
            request_eager_start=True,
        )
        work.finished(number, result)

    worker = Worker(
        server.client,
        task_queue="bench",
        workflows=[Order],
        activities=[act],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_concurrent_workflow_tasks=1000,
        max_concurrent_local_activities=1000,
    )
    async with server, worker:
        for number in range(-25, 0):  # A new server is slow at first, so it gets more warm-up.
            await call(number)
        yield call
        # `synchronous` cannot be read from outside, but this shows that the pragmas were applied.
        with closing(sqlite3.connect(path)) as db:
            expect("Its journal mode", db.execute("PRAGMA journal_mode").fetchone(), ("wal",))
