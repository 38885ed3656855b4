"""A part that is stopped gives its signals back, unless a trace of them outlives it."""

import io
import itertools
from array import array
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import pytest

from saga import Refused, first, idempotent, publish, receive, saga, sleep, step, together
from tests.runtime.test_races import then, unread
from tests.world import started


@dataclass(slots=True)
class Tally:
    total: int = 0


class Meter:
    total = 0

    def add(self, amount):
        self.total += amount


async def each_use(note):
    while True:
        note(await receive("use", int))


async def in_a_race(part):
    await first(part(), sleep(30))


async def in_an_inner_fork(part):
    await first(together(part(), receive("never")), sleep(30))


async def in_a_fork(part):
    with suppress(TimeoutError):
        await together(part(), receive("never", timeout=30))


@saga(deadline=30)
async def limited(part) -> None:
    await part()


async def by_a_deadline(part):
    with suppress(TimeoutError):
        await limited(part)


stops = pytest.mark.parametrize("stop", [in_a_race, in_an_inner_fork, in_a_fork, by_a_deadline])


async def after_two_periods(period, *uses):
    """Give the signals that are left, with a crash in the first period."""

    @saga
    async def billing() -> None:
        await period()
        await period()

    async with started(billing) as (box, handle):
        for amount in uses:
            await box.runtime.signal(handle.id, "use", amount)
        await box.advance(10)
        await box.crash()
        await box.restart()
        await handle.result()
        return await unread(box, handle)


@stops
@pytest.mark.parametrize("place", ["list", "set", "variable", "field", "attribute"])
async def test_a_signal_that_a_part_has_stored_outside_itself_is_billed_once(world, stop, place):
    async def period():
        items, distinct, total, tally, meter = [], set(), 0, Tally(), Meter()

        def add(amount):
            nonlocal total
            total += amount

        def count(amount):
            tally.total += amount

        notes = {"list": items.append, "set": distinct.add, "variable": add, "field": count}
        await stop(lambda: each_use(notes.get(place, meter.add)))
        if due := sum(items) + sum(distinct) + total + tally.total + meter.total:
            await step(world.do, f"bill {due}")

    assert await after_two_periods(period, 5, 5) == []
    assert world.left == ["bill 5" if place == "set" else "bill 10"]


@pytest.mark.parametrize("place", ["variable", "field", "if"])
async def test_so_is_one_that_it_has_stored_with_no_change(world, place):
    @idempotent
    async def least_seats() -> int:
        return 0 if world.left else 100

    async def period():
        top = await step(least_seats)
        tally = Tally(top)

        async def watch():
            nonlocal top
            while place == "variable":
                top = max(top, await receive("use", int))
            while place == "field":
                tally.total = max(tally.total, await receive("use", int))
            while True:
                if (seats := await receive("use", int)) > top:
                    top = seats

        await first(watch(), sleep(30))
        await step(world.do, f"bill {max(top, tally.total)}")

    assert await after_two_periods(period, 40) == []
    assert world.left == ["bill 0", "bill 100"]


class Tab:
    def __init__(self):
        self.text = io.StringIO()

    def add(self, amount):
        self.text.write("x" * amount)

    def close(self):
        return len(self.text.getvalue())


def in_a_closable():
    tab = Tab()
    return tab.add, tab.close


def in_an_array():
    amounts = array("i", [0])
    return lambda amount: amounts.__setitem__(0, amounts[0] + amount), lambda: amounts[0]


def in_a_count():
    count = itertools.count()
    return lambda _: next(count), lambda: 5 * next(count)


def in_an_iterator():
    totals = iter([0, 5, 10])
    return lambda _: next(totals), lambda: next(totals)


def in_an_exit_stack():
    stack, amounts = ExitStack(), []
    return lambda it: stack.callback(amounts.append, it), lambda: stack.close() or sum(amounts)


def in_a_class():
    class Used:
        total = 0

    return lambda amount: setattr(Used, "total", Used.total + amount), lambda: Used.total


@pytest.mark.parametrize(
    "make", [in_a_closable, in_an_array, in_a_count, in_an_iterator, in_an_exit_stack, in_a_class]
)
async def test_so_is_one_that_it_has_added_to_any_object_that_the_body_made(world, make):
    async def period():
        note, total = make()
        await in_a_race(lambda: each_use(note))
        if due := total():
            await step(world.do, f"bill {due}")

    assert await after_two_periods(period, 5, 5) == []
    assert world.left == ["bill 10"]


@stops
async def test_a_signal_that_a_part_has_acted_on_for_good_is_used_once(world, stop):
    async def consume():
        while True:
            await step(world.do, f"use {await receive('use', int)}")

    assert await after_two_periods(lambda: stop(consume), 1, 2) == []
    assert world.left == ["use 1", "use 2"]


@stops
async def test_a_part_that_kept_its_signals_to_itself_gives_them_back(stop):
    log = []  # which is no data of the saga's

    async def hoard(settings):
        items = []
        while True:
            items.append(await receive("use", int) * settings["rate"].total)
            log.append(len(items))

    async def period():
        settings = {"rate": Meter()}
        await stop(lambda: hoard(settings))

    assert await after_two_periods(period, 1, 2) == [1, 2]


async def test_so_does_one_whose_helper_stores_them_in_the_parts_own_variable():
    async def period():
        rate = 2

        async def hoard():
            total = rate

            async def take_one():
                nonlocal total
                total += await receive("use", int)

            while True:
                await take_one()

        await first(hoard(), sleep(30))

    assert await after_two_periods(period, 1, 2) == [1, 2]


@pytest.mark.parametrize("stays", ["a step", "a published value"])
async def test_a_loser_gives_back_what_it_read_after_its_last_lasting_effect(world, stays):
    async def period():
        lasting = step(world.do, "kept") if stays == "a step" else publish("seen", 1)
        loser = then(receive("use"), lasting, receive("use"), world.undoable("a"), sleep(60))
        await first(loser, sleep(30))

    assert await after_two_periods(period, 1, 2, 3) == [3]
    assert "a" not in world.left


async def test_what_the_winner_changes_is_no_trace_of_a_loser():
    async def period():
        notes = []

        async def loser():
            await then(receive("use"), sleep(len(notes) + 60))

        async def winner():
            notes.append(await sleep(30))

        await first(loser(), winner())

    assert await after_two_periods(period, 1) == [1]


async def test_an_answer_that_a_helper_has_read_outlasts_a_siblings_timeout():
    async def answer(name):
        if (said := await receive(name, str, timeout=60)) == "no":
            raise Refused(said)
        return said

    @saga
    async def approve() -> tuple:
        for _ in range(3):
            with suppress(TimeoutError, Refused):
                return await together(answer("a"), answer("b"))
        raise Refused("no answer")

    async with started(approve) as (box, handle):
        for said in "no", "yes":
            await box.runtime.signal(handle.id, "a", said)
        await box.advance(100)
        await box.runtime.signal(handle.id, "b", "fine")
        assert await handle.result() == ("yes", "fine")
