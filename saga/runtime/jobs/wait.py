"""Answers `sleep`, `receive`, `now` and `new_id`."""

from datetime import UTC, datetime
from uuid import UUID

from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply, Returned
from saga.dsl.ports import Wait
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold, Slot
from saga.runtime.jobs.job import Job, Mismatch
from saga.values.exceptions import describe, rebuild


class WaitJob(Job[Wait]):
    def __str__(self) -> str:
        return str(self.effect.builtin)

    def match(self, slot: Slot) -> None:
        entered, builtin = slot.entered, self.effect.builtin
        if (entered.mode, entered.name, entered.signal) != (
            "builtin",
            builtin.name,
            builtin.signal,
        ):
            raise Mismatch

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if isinstance(outcome, r.Failed):
            return Raised(rebuild(outcome.error), f"{self} (position {self.position})")
        if not isinstance(outcome, r.Done):
            return STOPPED
        match self.effect.builtin.name:
            case "sleep":
                return NOTHING
            case "now":
                return Returned(datetime.fromtimestamp(slot.entered.at, UTC))
            case "new_id":
                return Returned(self.values.load(outcome.result, UUID, "The id"))
            case "receive":
                return Returned(self._load(outcome.result))

    async def perform(self) -> Reply:
        executor = self.executor
        await executor.write(self._enter)
        caught_up = False
        while True:
            fold = executor.fold
            if self.halted(fold) or self.position not in fold.slots:
                executor.note(r.Stopped(executor.now(), self.position))
                return STOPPED
            slot = fold.slots[self.position]
            if outcome := self._outcome(slot.entered.wake, fold):
                if isinstance(outcome, r.Failed) and not caught_up:
                    # A signal may have come in time, ahead of the news of it.
                    await executor.catch_up()
                    caught_up = True
                    continue
                executor.note(outcome)
                return self.recall(outcome, slot)
            await self.rest(slot.entered.wake, "waiting")

    def heeds(self, fold: Fold) -> bool:
        return fold.unwinding or bool(fold.inbox.get(self.effect.builtin.signal))

    def _enter(self, fold: Fold) -> r.Record | None:
        now, builtin = self.executor.now(), self.effect.builtin
        if marker := fold.mark_if_overdue(now):
            return marker
        if self.halted(fold) or self.position in fold.slots:
            return None
        wake = None if builtin.seconds is None else now + builtin.seconds
        return r.Entered(
            now, self.position, builtin.name, mode="builtin", signal=builtin.signal, wake=wake
        )

    def _outcome(self, wake: float | None, fold: Fold) -> r.Outcome | None:
        now, builtin = self.executor.now(), self.effect.builtin
        if builtin.name == "new_id":
            drawn = self.executor.node.journal.environment.random.randbytes(16)
            return r.Done(now, self.position, f'"{UUID(bytes=drawn, version=4)}"')
        if builtin.name != "receive":
            return r.Done(now, self.position) if wake is None or now >= wake else None
        if signal := self._take_signal(wake, fold):
            return signal
        if wake is None or now < wake:
            return None
        late = TimeoutError(f"No signal {builtin.signal!r} came in time")
        return r.Failed(now, self.position, describe(late))

    def _take_signal(self, wake: float | None, fold: Fold) -> r.Done | None:
        """Take the first signal that fits. Those before it, which do not, go with it."""
        executor, name = self.executor, self.effect.builtin.signal
        keys: list[str] = []
        misfit = None
        for key, signal in fold.inbox.get(name, {}).items():
            if fold.signal_keys[name, key] > executor.news_at:
                break  # it is not durable yet, and a nudge follows once it is
            if (name, key) in executor.signals_taken or (wake is not None and signal.at > wake):
                continue
            keys.append(key)
            try:
                self._load(signal.value)
            except DefinitionError as error:
                misfit = error
            else:
                executor.signals_taken |= dict.fromkeys((name, key) for key in keys)
                return r.Done(executor.now(), self.position, signal.value, tuple(keys))
        if misfit:
            executor.stick("signal", f"{misfit} It waits for one that fits.", self.position)
        return None

    def _load(self, text: str) -> object:
        builtin = self.effect.builtin
        return self.values.load(text, builtin.annotation, f"The signal {builtin.signal!r}")
