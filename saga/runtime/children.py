"""A saga that a step calls: which child it is, and the link to it in the parent's log.

A repeat of a step may reach its calls in another order. So a call is known by the work that it
asks for, a digest of the saga's name and arguments, and gets the id that the log has for that.
"""

import asyncio
import hashlib
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from traceback import walk_stack
from typing import Any, Self

from msgspec.structs import replace

from saga.admin import links
from saga.dsl.declare import Saga
from saga.dsl.outcomes import Unknown
from saga.errors import Cancelled, DefinitionError, IdConflict, Pending
from saga.journal import records as r
from saga.journal.family import Family, Link
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.sharing import expanded
from saga.opaque import NOT_YET, Opaque
from saga.runtime.courier import on_loop_of
from saga.runtime.eviction import SHORT_WAIT
from saga.runtime.invoker import Attempt
from saga.runtime.waiters import Waiter
from saga.values.calls import Call
from saga.values.flow import may_repeat
from saga.values.matching import essence_text
from saga.values.trees import from_json

_MAY_BE_FRESH = re.compile(
    r"[0-9a-f]{8}(?:-?[0-9a-f]{4})+|\d{4}-\d\d-\d\d[T ][\d:.]+|\b[12]\d{9}[\d.]*"
    r"|\b\d+\.\d+\b",
    re.IGNORECASE,
)
"""A random id, a reading of the clock, or a fraction, such as a price that was worked out again."""

PATIENCE = 10.0
"""How many seconds a call waits for its step to rejoin an earlier child that looks like it."""


class Child(Opaque):
    """One attempt's call of one saga."""

    step: Attempt
    _journal: Journal
    """The child's."""
    _asked: r.Called
    _given_id: str | None
    _is_alone: bool = False
    """It is a repeat's, and is made where each attempt comes only once."""
    link: Link = NOT_YET

    @classmethod
    def of(
        cls, step: Attempt, journal: Journal, how: r.How, saga: Saga[..., Any], call: Call
    ) -> Self:
        current, given, (name, version) = step.current, saga.settings.id, saga.definition.kind
        if step.action.child:
            text = named = ""
        elif step.is_legacy:  # Its children are known by their order, as they were when it began.
            text = named = given = given or derived_id(current.own_key, step.sagas_called)
            step.sagas_called += saga.settings.id is None
        else:
            text = json.dumps(name) + _essence(call)
            named = text + json.dumps(given)
        parts = text, _without_fresh_values(step, named), named
        work = ":".join(_digest(step, part) for part in parts)
        asked = r.Called(0, current.part, "", name, version, json.dumps(f"{how}:{work}"), how)
        return cls(step, journal, asked, given, current.is_repeat and _comes_once())._counted()

    @classmethod
    async def join(cls, step: Attempt, journal: Journal, saga_id: str) -> Self | None:
        """Link a wait on a handle. A task that has outlived its step may wait with no link."""
        work = json.dumps(f"join:{_digest(step, saga_id)}:")
        asked = r.Called(0, step.current.part, "", "", "", work, "join")
        child = cls(step, journal, asked, saga_id)._counted()
        try:
            await child.attach()
        except Cancelled:
            if step.current.position in step.fold.in_flight:  # It would hold its saga up unseen.
                raise
            return None
        child.announce(in_its_place=True)
        return child

    def _counted(self) -> Self:
        asked, footprint = self._asked, self.step.current.footprint
        counts = footprint.calls = footprint.calls or {}
        asked.nth = 0 if self._given_id else counts.get(asked.args, 0)
        counts[asked.args] = asked.nth + 1
        if not _is_same(self._journal, self.step.parent.journal):
            asked.journal = self._journal.store.label
        return self

    @property
    def id(self) -> str:
        return self.link.called.id

    @property
    def can_report(self) -> bool:
        return self._asked.journal is None

    @property
    def gives_way(self) -> bool:
        """Whether a fresh child is to take its place, as the log last showed it."""
        return self._gives_way(self.link)

    async def attach(self) -> None:
        """Find its link in the parent's log, or write one."""
        await on_loop_of(self.step.parent.journal, self._attach())

    @contextmanager
    def awaited(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            if self.link:
                self.step.current.footprint.child_errors += ((self.id, error),)
            stopped_waiting = isinstance(error, asyncio.CancelledError | Pending)
            if stopped_waiting and self.link and self._is_left():
                self._leave()
            raise

    def announce(self, *, in_its_place: bool) -> None:
        """Tell a saga that others started that a step now waits for it, on whichever node it is."""
        key, parent = self.step.address, self.step.parent

        def awaited(child: Fold) -> r.Awaited | None:
            if child.head is None or child.purged:
                return None
            is_own = child.head.called_by == key
            if not (child.end or is_own or self.step.action.child) and self.can_report:
                parent.journal.clock.loop.call_soon_threadsafe(parent.look_for_deadlock)
            if key in child.watchers or (is_own and (child.awaited or not in_its_place)):
                return None
            return r.Awaited(self._journal.clock.now(), key, in_its_place)

        self._journal.writer.log(self.id).note(awaited)

    async def park(self, waiter: Waiter, runs_here: bool) -> bool:
        """Say whether the step may stop waiting, since the child's end will wake its parent."""
        if runs_here:
            await asyncio.wait([waiter.future], timeout=SHORT_WAIT)
        if not waiter.future.done():
            key = self.step.address
            heard = await links.ask_for_report(self._journal, key, self.id, "running")
            if not heard.own and heard.state == "running":
                # Once the step is parked, no attempt would repeat a search that a crash cut short.
                self.step.parent.look_for_deadlock((searched := asyncio.Event()).set)
                await searched.wait()
            if not waiter.future.done():
                await self._tell(heard)
        return self.link.state == "running" and not waiter.future.done()

    async def outcome(self, waiter: Waiter) -> Any:
        """Wait, and record how the child ended before the step can go on from that."""
        was_left = self.link.left
        try:
            await asyncio.wait([waiter.future])
        except asyncio.CancelledError:
            if not self._is_left() or self._asked.how != "await":
                raise
            # The step's next move may depend on whether the child commits, so it is seen out.
            self._leave()
            if waiter.is_own or not self._given_id:
                await asyncio.wait([waiter.future])
                await self._hear(waiter)
            if not self.link.committed:
                raise
            footprint = self.step.current.footprint
            footprint.left = tuple(each for each in footprint.left if each != self.id)
            return waiter.future.result()
        await self._hear(waiter)
        await on_loop_of(self.step.parent.journal, self.step.regain_places())
        if was_left and self.link.is_undone and not self.gives_way:
            # An earlier attempt gave up on it, so this one is given the time to do the same.
            await asyncio.sleep(2 * self.link.waited + 1)
        if waiter.ended and not waiter.is_own and self._asked.how == "await":
            await self._check_join(waiter.ended)
        return waiter.future.result()

    async def _hear(self, waiter: Waiter) -> None:
        waiter.future.exception()  # which may be passed over
        if waiter.ended:
            key, now = self.step.address, self._journal.clock.now()
            await self._tell(links.tidings(key, self.id, waiter.ended, "left", now))

    async def _check_join(self, child: Fold) -> None:
        """What one step has taken back, or may, another cannot count on."""
        step, head = self.step, child.head
        if step.is_legacy or head is None or child.state != "done":
            return
        key, undoes = step.address, step.current.undo
        if child.reversed_by and not undoes:
            raise _joined(self.id, "It has been reversed")
        starter = (head.called_by or "").rpartition("#")[0]
        user = next(iter(child.watchers), key) if head.detached else head.called_by
        has_undo = step.action.child and step.fold.slots[step.current.position].entered.undo
        if has_undo and (user != key or starter != step.saga_id):
            raise _joined(self.id, "Only the step that ran it may undo it")
        if user and user != key and not undoes:
            parent_id, _, position = user.rpartition("#")
            parent = await self._journal.fold(parent_id)
            slot = parent.slots.get(position)
            may_fail = parent_id != step.saga_id and not (parent.end or parent.pivot)
            if slot and slot.entered.undo and (slot.undo_begun or parent.reversed_by or may_fail):
                raise _joined(self.id, f"The step {user!r} has undone it, or still may")

    def _is_left(self) -> bool:
        """An attempt that the runtime cuts short leaves its children for the next one to join."""
        return not (self.step.interrupted or self._journal.halted or self.link.ended)

    def _leave(self) -> None:
        """The step's own code has stopped waiting, so it no longer wants the child."""
        parent, called = self.step.parent, self.link.called
        self.step.current.footprint.left += (called.id,)

        def leave() -> None:
            heard = r.Heard(parent.journal.clock.now(), called.by, called.id, "left")
            heard.own = called.how == "await"
            told = links.tell(parent.journal, self.step.saga_id, heard)
            told.add_done_callback(asyncio.Future.exception)  # The step's end will see to it.
            if heard.own:
                parent.recall(called)

        if parent.journal.clock.loop is asyncio.get_running_loop():
            leave()
        else:
            parent.journal.clock.loop.call_soon_threadsafe(leave)

    async def _attach(self) -> None:
        step = self.step
        if step.current.is_repeat:
            await self._let_lookalikes_rejoin()
        if self._asked.how in ("await", "join"):
            step.parent.ticket.make_way()
        log = step.parent.journal.writer.log(step.saga_id)
        await log.write(self._decide)
        self._find_link(log.fold)

    async def _tell(self, heard: r.Heard) -> None:
        async def tell() -> None:
            log = self.step.parent.journal.writer.log(self.step.saga_id)
            await links.tell(self.step.parent.journal, log.id, heard)
            self._find_link(log.fold)

        await on_loop_of(self.step.parent.journal, tell())

    def _find_link(self, fold: Fold) -> None:
        self.link = self._family(fold).by_work[self._asked.args, self._asked.nth]

    def _family(self, fold: Fold) -> Family:
        return fold.families.get(self._asked.by) or Family()

    def _decide(self, fold: Fold) -> r.Called | None:
        step, asked, given = self.step, self._asked, self._given_id
        family = self._family(fold)
        if (same := family.by_id.get(given or "")) and _asks_again(asked, same.called):
            asked.args, asked.nth = same.called.args, same.called.nth
            return None
        before = family.by_work.get((asked.args, asked.nth))
        if before and not self._gives_way(before):
            return None
        if not step.parent.wants(step.current, fold):
            raise Cancelled(
                f"Step {step.action.name} is no longer wanted, so it may call no further saga.",
                step.saga_id,
            )
        if step.current.undo and asked.how != "join":
            _check_step_ran(step, fold)
        if given and before:
            given = derived_id(given, before.generation + 1)
        elif given and (other := family.by_id.get(given)) and _conflict(other.called, asked):
            raise IdConflict(
                f"{given!r} is the id of a saga that this step has called with other arguments."
                " Use a new id for new work.",
                given,
            )
        return replace(
            asked,
            at=step.parent.journal.clock.now(),
            id=given or derived_id(step.current.own_key, len(family.links)),
            keyed=step.current.footprint.read_key,
        )

    def _gives_way(self, link: Link) -> bool:
        replaces = (self.step.sees_through or link.left) and not self.step.is_legacy
        return replaces and link.superseded and link.is_undone and link.called.how == "await"

    async def _let_lookalikes_rejoin(self) -> None:
        """An argument that is drawn afresh on each attempt would make new work of the same call.

        A loop or a task may just have reached new work first, so there the two must be alike.
        """
        step, asked, waited = self.step, self._asked, 0.0
        family = self._family(step.parent.fold)
        if (asked.args, asked.nth) in family.by_work or asked.how not in ("await", "start"):
            return
        if step.lookalikes is None:
            step.lookalikes = defaultdict(list)
            for link in family.by_work.values():
                if link.must_be_rejoined:
                    step.lookalikes[_part(link.called, 2)].append(link.called)
                    step.lookalikes[link.called.name].append(link.called)
        likeness = asked.name if self._is_alone else _part(asked, 2)
        earlier, footprint = step.lookalikes[likeness], step.current.footprint
        while earlier:
            if footprint.has_called(earlier[-1].args, earlier[-1].nth):
                earlier.pop()
            elif waited < PATIENCE:
                waited += (pause := min(0.5, waited + 0.001))
                await asyncio.sleep(pause)
            else:
                footprint.doubt = (
                    f"its repeat calls {asked.name} with other arguments or another id than an"
                    f" earlier attempt gave to {earlier[-1].id!r}, which may be the same work."
                    " Pass what may change to the step, from an earlier step, `await new_id()` or"
                    " `await now()`"
                )
                raise DefinitionError(f"Step {step.action.name} is stuck: {footprint.doubt}.")


def _check_step_ran(undo: Attempt, fold: Fold) -> None:
    """An undo that counts on a barrier to skip it would refund what was never charged."""
    slot, footprint = fold.slots[undo.current.position], undo.current.footprint
    outcome = slot.outcome
    if not isinstance(outcome, r.Failed | r.Stopped) or not (outcome.barrier or outcome.sent_to):
        return
    can_tell = footprint.read_key or any(type(each) is Unknown for each in undo.call.args)
    if not (slot.was_seen_to_act or can_tell or undo.is_legacy):
        raise footprint.spoil(
            f"{undo.action.name} calls a saga, whose steps no barrier would skip, but"
            f" {slot.entered.name} gave no result and may never have run. Look its key up at the"
            " service, and take back any effect by hand. Then .settle() that step."
        )


def derived_id(key: str, index: int) -> str:
    derived = f"{key}/{index}"
    # Not by this node's own limit, which another node may not share.
    return derived if len(derived) <= 512 else hashlib.sha256(derived.encode()).hexdigest()


def _comes_once() -> bool:
    """Whether the caller is in an attempt's own task, and no loop stands between the two."""
    frames = [frame for frame, _ in walk_stack(sys._getframe(1))]
    inside = [*takewhile(lambda frame: frame.f_code is not Attempt.run.__code__, frames)]
    return len(inside) < len(frames) and not any(
        may_repeat(frame.f_code, frame.f_lasti)
        for frame in inside
        if not str(frame.f_globals.get("__name__")).startswith("saga.")
    )


def _is_same(one: Journal, other: Journal) -> bool:
    return one is other or one.store.label == other.store.label != "memory://"


def _essence(call: Call) -> str:
    """Give the arguments as text, less what a harmless deploy or a generated field could change."""
    if call.scalar_text:
        texts = {k: essence_text(tree, {}) for k, tree in from_json(call.scalar_text).items()}
    else:
        given = {label: call.snapshots[label] for label in call.labels}
        texts = {k: essence_text(each.tree(), each.classes) for k, each in given.items()}
    return "".join(f"{label}={text.decode()};" for label, text in sorted(texts.items()))


def _without_fresh_values(step: Attempt, text: str) -> str:
    """What the step itself was given is the same on each attempt, and so is not fresh."""
    if step.is_legacy or not _MAY_BE_FRESH.search(text):
        return text
    if step.steady_values is None:
        fold = step.parent.fold
        entered = fold.slots[step.current.position].entered
        given = expanded(fold, entered.undo_args if step.current.undo else entered.args)
        step.steady_values = {*_MAY_BE_FRESH.findall(given)}
    steady = step.steady_values
    return _MAY_BE_FRESH.sub(lambda found: found[0] if found[0] in steady else "", text)


def _digest(step: Attempt, text: str) -> str:
    return hashlib.sha256(f"{step.current.saga_id}\0{text}".encode()).hexdigest()[:20]


def _asks_again(asked: r.Called, earlier: r.Called) -> bool:
    """Whether a call with a child's id is for that child, as when an error has named the id."""
    is_same_work = asked.how == earlier.how == "await" and not _conflict(asked, earlier)
    return is_same_work and asked.args != earlier.args


def _joined(saga_id: str, why: str) -> IdConflict:
    return IdConflict(
        f"Saga {saga_id!r} was run by another call. {why}. Use a new id for new work.", saga_id
    )


def _conflict(one: r.Called, other: r.Called) -> bool:
    return "join" not in (one.how, other.how) and _part(one, 1) != _part(other, 1)


def _part(called: r.Called, index: int) -> str:
    return called.args.strip('"').split(":")[index]
