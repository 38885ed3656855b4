"""A step keeps something in memory for its undo, and a restart comes between the two."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from weakref import WeakValueDictionary

import pytest

from saga import Refused, State, current, idempotent, saga, sleep, step
from saga.participant import allow_skip
from tests.runtime.test_replayed_data import across_a_wait

LAST = None
LEDGER = []
histogram = SimpleNamespace(observe=str)
note, fetch = LEDGER.append, "found".format  # Like a real service, these can't be looked into.


class Cards:
    def __init__(self, others):
        global LAST
        self.refs, self.by_key, self.paid = dict(others), dict(others), {*others}
        self.weakly = WeakValueDictionary()
        self.lists, self.sums, self.made = defaultdict(list), defaultdict(int), []
        self.state, self.token, self.timer, LAST = SimpleNamespace(last=0), None, None, None

    @idempotent
    async def pay(self, order: str) -> None:
        global LAST
        self.log_in()
        note("charge")
        self.refs[order] = self.by_key[current().key] = LAST = self.state.last = "ch_1"
        self.timer = self.timer or SimpleNamespace(cancel=print, aclose=partial(asyncio.sleep, 0))
        self.paid.add(order)
        self.weakly[order] = self
        self.remember(order)

    def remember(self, order):
        self.lists[order].append("ch_1")
        self.made.append(order)
        self.sums[order] += 1

    def log_in(self):
        if not self.token:
            self.token = fetch()


class Forgetful(Cards):
    async def pops(self, order):
        if self.refs.pop(order, None):
            note("refund")

    async def takes_a_key_error_for_done(self, order):
        with suppress(KeyError):
            self.send(self.refs[order])

    async def negates_a_default(self, order):
        self.send(-self.sums.get(order, 0))

    def send(self, what):
        fetch("refund", [what])
        note("refund")

    async def asks_a_cache(self, order):
        if self.weakly.get(order):
            note("refund")

    async def asks_a_set(self, order):
        if order not in self.paid:
            return
        note("refund")

    async def gets_by_key(self, order):
        if self.by_key.get(current().step_key) is not None:
            note("refund")

    async def goes_on_to_an_audit(self, order):
        if order in self.refs:
            note("refund")
        fetch()

    async def loops_over_a_default(self, order):
        for _ in self.lists[order]:
            note("refund")

    async def loops_over_a_copy(self, order):
        for _ in reversed(self.made):
            note("refund")

    async def reads_a_nested_field(self, order):
        last, self.state.last = self.state.last, 0
        if last:
            note("refund")

    async def reads_a_global(self, order):
        if LAST:
            note("refund")

    async def passes_on_what_it_got(self, order):
        fetch(self.refs.get(order))
        note("refund")

    async def passes_on_a_default(self, order):
        fetch(self.sums[order])
        note("refund")

    async def asks_in_a_helper(self, order):
        if self.ref_of(order):
            note("refund")

    def ref_of(self, order):
        return self.refs.get(order)


class Sound(Cards):
    async def logs_in_again(self, order):
        self.log_in()
        fetch(self.token)
        note("refund")

    async def fetches_what_is_not_cached(self, order):
        ref = self.refs.get(order)
        if ref is None:
            ref = fetch(order)
        note(ref and "refund")

    async def fetches_with_an_or(self, order):
        note((self.refs.get(order) or fetch(order)) and "refund")

    async def falls_back_on_its_key(self, order):
        ref = self.refs.pop(order, None)
        if ref is None:
            ref = current().step_key
        fetch(ref)
        note("refund")

    async def closes_a_connection(self, order):
        if self.timer:
            await self.timer.aclose()
        note("refund")

    async def measures_how_long_it_held(self, order):
        note("refund")
        if (ref := self.refs.pop(order, None)) is not None:
            histogram.observe(ref)

    async def fetches_after_a_key_error(self, order):
        try:
            ref = self.refs[order]
        except KeyError:
            ref = current().step_key
        fetch(ref)
        note("refund")

    async def drops_its_cache(self, order):
        self.refs.pop(order, None)
        if order in self.paid:
            self.paid.remove(order)
        note("refund")

    async def stops_a_timer(self, order):
        if self.timer:
            self.timer.cancel()
        note("refund")

    async def says_that_it_may_skip(self, order):
        allow_skip()
        if order in self.refs:
            fetch(order)
        note("refund")


def undos_of(kind):
    return [
        (kind, name)
        for name, each in vars(kind).items()
        if name[0] != "_" and name not in ("ref_of", "send")
    ]


async def ending(kind, name, *, forgets, others=()):
    LEDGER.clear()
    cards = kind(others)

    @saga
    async def order() -> None:
        await step(cards.pay, "o").undo(getattr(cards, name), "o")
        await sleep(60)
        raise Refused

    return await across_a_wait(order, meanwhile=lambda: forgets and cards.__init__(others))


@pytest.mark.parametrize("others", [{}, {"another": "ch_0"}])
@pytest.mark.parametrize(("kind", "name"), undos_of(Forgetful))
async def test_an_undo_that_would_miss_it_is_stuck(kind, name, others):
    status = await ending(kind, name, forgets=True, others=others)
    assert "lost in a restart" in status.stuck_on and LEDGER == ["charge"]


@pytest.mark.parametrize(("kind", "name"), undos_of(Forgetful) + undos_of(Sound))
async def test_an_undo_runs_where_it_is_still_there(kind, name):
    status = await ending(kind, name, forgets=False)
    assert (status.state, LEDGER) == (State.FAILED, ["charge", "refund"])


async def test_an_undo_is_stuck_if_a_cache_has_dropped_its_entry_with_no_restart():
    cards = Forgetful({})

    @idempotent
    async def evict() -> None:
        cards.weakly.clear()
        raise Refused

    @saga
    async def order() -> None:
        await step(cards.pay, "o").undo(cards.asks_a_cache, "o")
        await step(evict)

    assert "dropped by a cache" in (await across_a_wait(order)).stuck_on


@pytest.mark.parametrize(("kind", "name"), undos_of(Sound))
async def test_an_undo_that_can_do_without_it_runs(kind, name):
    status = await ending(kind, name, forgets=True)
    assert (status.state, LEDGER) == (State.FAILED, ["charge", "refund"])
