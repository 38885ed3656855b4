"""Run by pytest-django on the example's settings, in a process of its own: see test_django.py."""

import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from asgiref.sync import sync_to_async
from box_office import tests as example
from box_office.models import Order, Ticket, Wallet
from box_office.sagas import buy, charge, issue, void
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, connections, transaction
from django.test import Client

from saga import (
    DefinitionError,
    NoSuchSaga,
    Refused,
    Retry,
    Runtime,
    idempotent,
    lock,
    receive,
    saga,
    step,
    together,
)
from saga.blocking import Portal
from saga.django import call, conf, runtime, start
from saga.journal.cipher import new_key
from saga.participant import barrier
from saga.testing import explore
from tests.apps.processes import wait_for

APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]
APPS += ["saga.django", "box_office"]
# With available_apps, Django makes no permissions after each test, which is most of the time taken.
pytestmark = pytest.mark.django_db(transaction=True, databases="__all__", available_apps=APPS)
ONCE, QUICK = Retry(attempts=1), Retry(attempts=3, first=0.01)
OTHERS = (
    "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    " AND backend_type = 'client backend'"
)
either_database = pytest.mark.parametrize("alias", ["default", "lite"])


def sql(query):
    with connection.cursor() as cursor:
        return cursor.execute(query).fetchone()[0]


def ids(alias="default"):
    return sorted(Order.objects.using(alias).values_list("id", flat=True))


def portal_for(*sagas, **settings):
    return Portal(Runtime("memory://", sagas, **settings))


def in_a_thread(fn):
    def closing():
        try:
            return fn()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(closing).result()


@pytest.fixture
def key():
    """The same in each test, since each must begin with an empty barrier."""
    return "order#0"


# Steps and their connections


def write(id):
    Order.objects.get_or_create(id=id)


async def write_async(id):
    await Order.objects.aget_or_create(id=id)


@pytest.mark.parametrize("fn", [write, write_async])
def test_a_dropped_connection_fails_no_later_saga(fn):
    action = idempotent(retry=QUICK)(fn)

    @saga
    async def one(id: str) -> None:
        await step(action, id)

    with portal_for(one) as portal:
        portal.call(one, "before")
        sql(f"SELECT count(pg_terminate_backend(pid)) {OTHERS}")
        portal.call(one, "after")
    assert ids() == ["after", "before"]


def test_150_slow_steps_all_commit_and_leave_room_for_the_app():
    counts = []

    @idempotent(retry=ONCE)
    def slow(id: str) -> None:
        with transaction.atomic():
            write(id)
            counts.append(1 + sql(f"SELECT count(*) {OTHERS}"))
            time.sleep(0.05)

    @saga
    async def burst() -> None:
        await together(*[step(slow, str(n)) for n in range(150)])

    with portal_for(burst) as portal:
        portal.call(burst)
        assert len(ids()) == 150
        assert max(counts) <= 2 * 16  # A closed connection takes a moment to leave that list.
        wait_for(lambda: sql(f"SELECT count(*) {OTHERS}") == 0, 5)


def test_steps_that_use_no_database_do_not_queue(settings):
    settings.SAGA = {"STEP_CONNECTIONS": 1}
    meeting = threading.Barrier(3, timeout=10)

    @idempotent(retry=ONCE)
    def meet(n: int) -> None:
        if n == 0:
            write("x")
        meeting.wait()

    @saga
    async def three() -> None:
        await together(*[step(meet, n) for n in range(3)])

    with portal_for(three) as portal:
        portal.call(three)


@pytest.mark.parametrize("joins_later", [False, True])
def test_a_step_that_holds_the_last_connection_can_wait_for_a_saga(settings, joins_later):
    action = idempotent(write)

    @saga
    async def child(id: str) -> None:
        await step(action, f"{id} child")

    @idempotent(retry=ONCE)
    def delegate(id: str) -> None:
        write(id)
        if joins_later:
            call(start(child, id).result)
        else:
            call(child, id)

    @saga
    async def parent() -> None:
        await together(step(delegate, "a"), step(delegate, "b"))

    settings.SAGA = {"STEP_CONNECTIONS": 1, "SAGAS": [parent, child]}
    call(start(parent).result, timeout=20)
    assert ids() == ["a", "a child", "b", "b child"]


def test_steps_that_hold_all_connections_and_wait_for_a_lock_let_its_holder_connect(settings):
    action, waiting = idempotent(write), threading.Event()

    @saga
    async def post(id: str) -> None:
        await lock("account")
        if id == "holder":
            await receive("go")
        await step(action, id)

    @idempotent(retry=ONCE)
    def delegate() -> None:
        write("order")
        waiting.set()
        call(post, "waiter")

    @saga
    async def order() -> None:
        await step(delegate)

    settings.SAGA = {"STEP_CONNECTIONS": 1, "SAGAS": [order, post]}
    holder = start(post, "holder")
    wait_for(lambda: any(each.held for each in call(runtime().status, holder.id).locks), 20)
    handle = start(order)
    assert waiting.wait(20)
    call(runtime().signal, holder.id, "go")
    call(handle.result, timeout=20)
    assert ids() == ["holder", "order", "waiter"]


def test_a_call_through_sync_to_async_does_not_wait_for_its_own_thread(settings):
    @idempotent
    async def create(id: str) -> None:
        await Order.objects.acreate(id=id)

    @saga
    async def child(id: str) -> None:
        await step(create, id)

    @idempotent(retry=ONCE)
    async def delegate() -> None:
        await sync_to_async(lambda: call(start(child, "started").result, timeout=20))()

    @saga
    async def parent() -> None:
        await step(delegate)

    settings.SAGA = {"SAGAS": [parent, child]}
    asyncio.run(sync_to_async(lambda: call(start(child, "script").result, timeout=20))())
    assert ids() == ["script"]
    with pytest.raises(DefinitionError, match="Await the saga in the step"):
        call(parent)


def test_a_step_that_still_queues_when_its_runtime_closes_writes_nothing(settings):
    settings.SAGA = {"STEP_CONNECTIONS": 1}
    holding, queuing, ended = (threading.Event() for _ in range(3))

    @idempotent
    def hog() -> None:
        write("hog")
        holding.set()
        ended.wait(20)

    @idempotent
    def late() -> None:
        holding.wait(20)
        queuing.set()
        try:
            write("late")
        finally:
            ended.set()

    @saga
    async def both() -> None:
        await together(step(hog), step(late))

    with portal_for(both, grace=0) as portal:
        portal.call(both.start)
        queuing.wait(20)
    assert ended.wait(20)
    assert ids() == ["hog"]


@pytest.mark.parametrize(
    "begin", [lambda: transaction.set_autocommit(False), lambda: transaction.atomic().__enter__()]
)
def test_a_step_that_leaves_its_write_uncommitted_is_not_done(begin):
    @idempotent(retry=ONCE)
    def put(id: str) -> None:
        if id == "open":
            begin()
        write(id)

    @saga
    async def one(id: str) -> None:
        await step(put, id)

    with portal_for(one) as portal:
        with pytest.raises(DefinitionError, match="still open"):
            portal.call(one, "open")
        portal.call(one, "next")
    assert ids() == ["next"]


# The barrier


@either_database
def test_the_orm_works_inside_the_barrier_and_runs_once(alias, key):
    wallets, told = Wallet.objects.using(alias), []

    def work():
        with transaction.atomic(alias):
            wallet, _ = wallets.select_for_update().get_or_create(owner="ada")
        with suppress(IntegrityError), transaction.atomic(alias):
            wallets.create(owner="ada")
        wallet.cents -= 1
        wallet.save()
        transaction.on_commit(lambda: told.append(connections[alias].in_atomic_block), alias)
        return wallet.cents

    assert [barrier(connections[alias], key, work) for _ in range(2)] == [9_999, 9_999]
    assert (wallets.get().cents, told) == (9_999, [False])


@either_database
def test_a_refusal_takes_back_the_work_and_its_callbacks_and_is_final(alias, key):
    told = []

    def work():
        transaction.on_commit(lambda: told.append("sold"), alias)
        try:
            for _ in range(2):
                Order.objects.using(alias).create(id="1")
        except IntegrityError:
            raise Refused("taken") from None

    for attempt in work, lambda: told.append("again"):
        with pytest.raises(Refused, match="taken"):
            barrier(connections[alias], key, attempt)
    assert (ids(alias), told) == ([], [])


@either_database
@pytest.mark.parametrize("spoil", ["caught error", "set_rollback", "close"])
def test_work_that_django_will_roll_back_is_not_recorded_as_done(alias, key, spoil):
    orders = Order.objects.using(alias)

    def work():
        orders.create(id="1")
        if spoil == "caught error":
            with suppress(IntegrityError):
                orders.create(id="1")
        elif spoil == "close":
            connections[alias].close()
        else:
            transaction.set_rollback(True, alias)

    with pytest.raises(DefinitionError, match="nothing was kept"):
        barrier(connections[alias], key, work)
    barrier(connections[alias], key, lambda: orders.create(id="2").id)
    assert ids(alias) == ["2"]


def test_a_callback_cannot_refuse_work_that_has_committed(key):
    def refuse():
        raise Refused("too late")

    barrier(connection, key, lambda: write("1") or transaction.on_commit(refuse))
    assert ids() == ["1"]


@pytest.mark.parametrize("given", [lambda: connection, lambda: connection.connection])
def test_the_barrier_is_refused_inside_atomic(given, key):
    with pytest.raises(DefinitionError, match="inside atomic"), transaction.atomic():
        barrier(given(), key, lambda: write("1"))
    assert ids() == []


def test_threads_share_the_proxy_but_not_a_connection(key):
    def meanwhile():
        return barrier(connection, f"other {key}", lambda: write("2"))

    barrier(connection, f"first {key}", lambda: None)  # which makes the table
    barrier(connection, key, lambda: write("1") or in_a_thread(meanwhile))
    assert ids() == ["1", "2"]
    ours = connections["default"]
    with pytest.raises(DefinitionError, match="another thread's"):
        in_a_thread(lambda: barrier(ours, key, lambda: write("3")))


# Calls from views


def test_transaction_takes_djangos_connection():
    with Portal(Runtime(conf.real_url(), [buy])) as portal:
        for seat in "kept", "dropped":
            with transaction.atomic():
                portal.call(buy.options(id=seat, transaction=connection).start, seat, seat)
                transaction.set_rollback(seat == "dropped")
        for _ in range(2):
            with pytest.raises(DefinitionError, match="no transaction open"):
                portal.call(buy.options(transaction=connection).start, "1A", "eve")
            connection.close()
        portal.call(portal.runtime.handle("kept").result)
        assert [status.id for status in portal.call(portal.runtime.list)] == ["kept"]
    assert Ticket.objects.get().seat == "kept"


@pytest.mark.parametrize("seat", ["1A", "2B"])
def test_each_test_has_its_own_journal_and_a_start_follows_its_transaction(seat):
    with transaction.atomic():
        call(buy.options(id="rolled back").start, "9Z", "bob")
        transaction.set_rollback(True)
    with transaction.atomic():
        handle = start(buy.options(id="same"), seat, "ada")
        with pytest.raises(NoSuchSaga, match="only once that commits"):
            call(handle.result)
    assert call(handle.result) == seat
    assert [status.id for status in call(runtime().list)] == ["same"]


@pytest.mark.django_db
def test_a_saga_is_not_awaited_inside_a_transaction_such_as_a_tests():
    with pytest.raises(DefinitionError, match="TransactionTestCase"):
        call(buy, "1A", "ada")
    with pytest.raises(DefinitionError, match="TransactionTestCase"):
        asyncio.run(explore(buy, "1A", "ada", reset=example.reset, observe=example.observe))
    assert not Wallet.objects.exists()


def test_a_test_fails_on_a_start_that_the_real_journal_would_refuse(settings, tmp_path):
    settings.SAGA = settings.SAGA | {"URL": tmp_path / "sagas.db"}
    with pytest.raises(DefinitionError, match="PostgreSQL"), transaction.atomic():
        start(buy, "1A", "ada")
    assert call(buy, "1A", "ada") == "1A"
    assert list(tmp_path.iterdir()) == []


def test_async_code_calls_through_sync_to_async():
    async def view():
        with pytest.raises(DefinitionError, match="sync_to_async"):
            call(buy, "1A", "ada")
        with pytest.raises(DefinitionError, match="sync_to_async"):
            await buy("1A", "ada")
        return await sync_to_async(call)(buy, "1A", "ada")

    assert asyncio.run(view()) == "1A"


def test_the_journal_connects_as_the_app_does(monkeypatch):
    options = {"assume_role": "pg_monitor", "options": "-c lock_timeout=7s", "isolation_level": 2}
    monkeypatch.setitem(connection.settings_dict, "OPTIONS", options)
    monkeypatch.setitem(connection.settings_dict, "PASSWORD", "p@ss/w?rd =&")
    with psycopg.connect(conf.real_url()) as db:
        found = db.execute("SELECT current_user, current_setting('lock_timeout')").fetchone()
        assert (*found, db.info.password) == ("pg_monitor", "7s", "p@ss/w?rd =&")
        assert db.info.dbname == f"test_{os.environ['PGDATABASE']}"


def test_a_misspelt_setting_is_refused(settings):
    settings.SAGA = {"URI": "sagas.db"}
    with pytest.raises(DefinitionError, match="URL"):
        runtime()


# Tools


def test_commands_get_the_journal_the_sagas_and_the_keys_from_the_settings(settings, capsys):
    settings.SAGA = settings.SAGA | {"OPTIONS": {"keys": new_key()}}
    call(buy.options(id="order-1"), "12A", "ada")
    call_command("saga", "status", "order-1", "--json")
    assert "12A" in capsys.readouterr().out
    call_command("saga", "check")
    with pytest.raises(CommandError) as failure:
        call_command("saga", "status", "order-2")
    assert failure.value.returncode == 4


def test_staff_see_the_dashboard_and_superusers_act(django_user_model):
    def signed_in(name, **flags):
        client = Client(enforce_csrf_checks=True)
        client.force_login(django_user_model.objects.create(username=name, **flags))
        return client

    def cancel(client, **headers):
        action = {"data": {"do": "cancel"}, "content_type": "application/json"}
        return client.post("/sagas/act?id=order-1", headers=headers, **action).status_code

    start(buy.options(id="order-1", at=datetime.now(UTC) + timedelta(days=1)), "12A", "ada")
    staff, root = signed_in("s", is_staff=True), signed_in("r", is_staff=True, is_superuser=True)
    for stranger in Client(), signed_in("customer"):
        assert (stranger.get("/sagas/").status_code, cancel(stranger)) == (403, 403)
    assert "order-1" in staff.get("/sagas/").text
    assert "12A" in staff.get("/sagas/saga?id=order-1").text
    assert "javascript" in staff.get("/sagas/static/page.js")["content-type"]
    assert [staff.get(f"/sagas/{x}").status_code for x in ("static/no", "no")] == [404, 404]
    assert (cancel(staff), cancel(root, origin="http://localhost:1")) == (403, 403)
    assert call(runtime().status, "order-1").state == "running"
    assert cancel(root, origin="http://testserver") == 200
    wait_for(lambda: call(runtime().status, "order-1").state == "cancelled", 10)


def test_explore_sees_a_missing_undo_through_the_orm():
    @saga
    async def careless() -> None:
        await step(charge, "ada").undo(lambda: None)
        await step(issue, "1A", "ada").undo(void, "1A")

    with pytest.raises(AssertionError, match="'cents': 4000"):
        asyncio.run(explore(careless, reset=example.reset, observe=example.observe, only="refusal"))


def test_the_work_may_not_write_to_another_alias_until_it_has_committed():
    def order(id):
        return Order.objects.using("lite").create(id=id).id

    with pytest.raises(DefinitionError, match="another connection"):
        barrier(connection, "a#0", lambda: order("during"))
    barrier(connection, "a#0", lambda: transaction.on_commit(lambda: order("after")))
    assert ids("lite") == ["after"]
