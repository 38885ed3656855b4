"""The sagas under test. They use the public API alone, and do what their plan says."""

import asyncio

from saga import Refused, Retry, Unknown, current, idempotent, saga, sleep, step, together
from tests.chaos import plans
from tests.chaos.plans import Nested, Sleep, Step, Together, Try

TIMEOUT = 0.02
POLL = 0.005
UNDO_ATTEMPTS = 2

Receipts = dict[str, str]


def quick(attempts):
    return Retry(attempts=attempts, first=0.001, cap=0.004)


class Shop:
    """`boundary` is called before and after each effect."""

    def __init__(self, plan, outside, boundary):
        self._orders = {order.id: order for order in plan.orders}
        self._outside = outside
        self._boundary = boundary

    @saga
    async def fulfil(self, order: str) -> Receipts:
        return await self._in_turn(order, self._orders[order].parts)

    @saga
    async def nested(self, order: str, name: str) -> Receipts:
        return await self._in_turn(order, self._find(order, name).parts)

    @idempotent
    async def pay(self, order: str, name: str) -> Receipts:
        return {name: await self._request(order, self._find(order, name), undo=False)}

    async def _in_turn(self, order, parts):
        receipts = {}
        for part in parts:
            receipts |= _merged(await self._awaitable(order, part))
        return receipts

    async def _try(self, order, part):
        try:
            return await self._awaitable(order, part.guarded)
        except (Refused, ConnectionError, TimeoutError):
            return await self._in_turn(order, part.fallback)

    def _awaitable(self, order, part):
        match part:
            case Step():
                return self._step(order, part)
            case Sleep():
                return sleep(part.seconds)
            case Nested():
                return self.nested(order, part.name)
            case Together():
                branches = [self._awaitable(order, branch) for branch in part.branches]
                return together(*branches, limit=part.limit)
            case Try():
                return self._try(order, part)
            case [only]:
                return self._awaitable(order, only)
        return self._in_turn(order, part)

    def _step(self, order, part):
        built = step(self.pay, order, part.name).retry(quick(part.attempts))
        if timeout := _timeout(part.faults):
            built = built.timeout(timeout)
        if part.mode == "pivot":
            return built.pivot()
        if part.mode == "settled":
            built = built.settle()

        async def refund():
            await self._request(order, part, undo=True)

        async def refund_payment(paid: dict | Unknown):
            given = None if isinstance(paid, Unknown) else paid[part.name]
            await self._request(order, part, undo=True, given=given)

        declare = idempotent(retry=quick(UNDO_ATTEMPTS), timeout=_timeout(part.undo_faults))
        return built.undo(declare(refund_payment if part.undo_takes_result else refund))

    async def _request(self, order, part, *, undo, given=None):
        """Call a bank, over a network that has the planned faults."""
        key, faults = current().key, part.undo_faults if undo else part.faults
        fault = self._outside.arrive(order, part.name, undo, key, faults, given)
        if part.latency and not _timeout(faults):
            await asyncio.sleep(part.latency)
        while fault == plans.HOLDS and not self._has_verdict(order):
            await asyncio.sleep(POLL)
        await _suffer(fault, part.name, plans.FAILS_BEFORE, plans.HANGS_BEFORE)
        self._boundary(f"before the effect of {key}")
        try:
            receipt = self._outside.apply(
                order, part.name, undo, key, refuse=fault == plans.REFUSES
            )
        finally:
            self._boundary(f"after the effect of {key}")
        await _suffer(fault, part.name, plans.FAILS_AFTER, plans.HANGS_AFTER)
        return receipt

    def _has_verdict(self, order):
        return any(note.saga == order and note.word != "started" for note in self._outside.notes())

    def _find(self, order, name):
        parts = plans.walk(self._orders[order])
        return next(part for part in parts if getattr(part, "name", None) == name)


async def _suffer(fault, name, fails, hangs):
    if fault == fails:
        raise ConnectionError(name)
    if fault == hangs:
        await asyncio.Future()


def _timeout(faults):
    """Only a call that will hang has a timeout, so that a slow machine fails no step."""
    return TIMEOUT if faults and faults.hang else None


def _merged(result):
    if isinstance(result, tuple):
        return {name: receipt for each in result for name, receipt in _merged(each).items()}
    return result or {}
