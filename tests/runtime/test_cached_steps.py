"""A cache stands between a step and its work."""

from functools import lru_cache

import pytest

from saga import State, current, idempotent, saga, step
from tests.runtime.test_replayed_data import across_a_wait

calls = []


def pay(cents: int) -> None:
    calls.append(cents)


@lru_cache
def key_for(cents):
    return current().key


@idempotent
def pay_under_a_cached_key(cents: int) -> None:
    calls.append(key_for(cents))


cached = idempotent(lru_cache(pay))


def as_another_library_caches(cents: int) -> None: ...


as_another_library_caches.cache_clear = calls.clear


@pytest.mark.parametrize(
    "build",
    [
        lambda: step(cached, 1).undo(pay, -1),
        lambda: step(cached, 1).pivot(),
        lambda: step(idempotent(pay), 1).undo(lru_cache(pay), -1),
        lambda: step(idempotent(pay), 1).undo(as_another_library_caches, -1),
        lambda: step(pay_under_a_cached_key, 1),
    ],
)
async def test_a_cache_that_would_drop_work_is_refused(build):
    @saga
    async def order() -> None:
        await build()

    calls.clear()
    assert "is cached" in (await across_a_wait(order)).error and calls == []


async def test_a_lookup_may_be_cached():
    @saga
    async def order() -> None:
        await step(cached, 2)

    calls.clear()
    assert (await across_a_wait(order)).state == State.DONE and calls == [2]
