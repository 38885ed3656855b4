"""Sends a run's signals, and keeps back those that a fault says must not come in time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from saga.admin.client import amend
from saga.errors import SagaError
from saga.journal.fold import Fold
from saga.journal.races import races_around
from saga.journal.records import Done, Record
from saga.journal.rounds import round_at
from saga.runtime.observers import Observer
from saga.runtime.runtime import Runtime
from saga.testing.faults import Fault, Place, Trial


class Sender(Observer):
    def __init__(self, saga_id: str, signals: Sequence[tuple[str, object]], trial: Trial) -> None:
        self._id = saga_id
        self._signals = {f"explore-{number}": signal for number, signal in enumerate(signals)}
        self._faults = [fault for fault in trial if fault.withheld]
        self._fold = Fold()

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[Record]) -> None:
        self.left(saga_id, fold)

    def left(self, saga_id: str, fold: Fold, *, closing: bool = False) -> None:
        if saga_id == self._id:
            self._fold = fold

    async def send(self, runtime: Runtime, saga_id: str) -> None:
        """Send all that may be sent by now. Their keys make a repeat harmless."""
        for key, (name, value) in self._signals.items():
            if saga_id != self._id or not any(key in fault.withheld for fault in self._faults):
                with suppress(SagaError):  # it has ended without them
                    await runtime.signal(saga_id, name, value, key=key)

    @property
    def is_due(self) -> bool:
        return any(map(self._has_struck, self._faults))

    async def go_on(self, runtime: Runtime) -> None:
        """End a wait that has no timeout, or send what a receive has just timed out on."""
        fault, journal = next(filter(self._has_struck, self._faults)), runtime.journal
        self._faults.remove(fault)
        if fault.deadline:
            await amend(journal, self._id, lambda fold: fold.mark(journal.clock.now(), "deadline"))
        else:
            await self.send(runtime, self._id)

    def places(self, rounds: Sequence[Fold]) -> Iterator[Place]:
        """Yield each receive that took one of these signals."""
        left = dict(self._signals)
        for fold in rounds:
            yield from self._places_in(fold, left)

    def _places_in(self, fold: Fold, left: dict[str, tuple[str, object]]) -> Iterator[Place]:
        if fold.head is None or fold.head.forward_only:
            return  # A pipeline that fails keeps its effects, so there is no picture to expect.
        past_pivot = False
        timed = {at.rsplit(".", 2)[0] for at, x in fold.slots.items() if x.entered.name == "sleep"}
        for position, slot in fold.slots.items():
            past_pivot |= position == fold.pivot
            taken = slot.outcome.signals if isinstance(slot.outcome, Done) else ()
            if taken and taken[0] in left and not slot.undone:
                races = (race for race, _ in races_around(fold.slots, position))
                yield Place(
                    label=f"receive#{position}",
                    undo=None,
                    settled=False,
                    may_fail=not past_pivot,
                    is_pivot=False,
                    refusals=(),
                    given=(slot.entered.signal, position),
                    signals=frozenset(k for k in left if left[k][0] == slot.entered.signal),
                    times_out=slot.entered.wake is not None or not timed.isdisjoint(races),
                )
                del left[taken[0]]

    def _has_struck(self, fault: Fault) -> bool:
        position = fault.step.partition("#")[2]
        if round_at(position) < self._fold.round:
            return not fault.deadline
        slot = self._fold.slots.get(position)
        return slot is not None and (fault.deadline or slot.outcome is not None)
