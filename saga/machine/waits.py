"""Answers `sleep`, `receive`, `now` and `new_id`.

That a time has come is a fact, and so is a signal that is on disk. That no signal came in time is
only a proposal: another node may have written one, and then the write loses.
"""

import math
from datetime import UTC, datetime
from typing import Self
from uuid import UUID

from saga.dsl.outcomes import NOTHING, STOPPED, Raised, Reply, Returned
from saga.dsl.ports import Wait
from saga.errors import DefinitionError
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.slots import Slot
from saga.machine.commands import Command
from saga.machine.operation import HUNG_AFTER, WAITING, Draft, Mismatch, Operation
from saga.opaque import often_set
from saga.values.codecs import Codec, codec_for
from saga.values.exceptions import describe
from saga.values.recorder import Recorder


@often_set
class WaitOperation(Operation[Wait]):
    @classmethod
    def of(cls, wait: Wait, position: str, recorder: Recorder) -> Self:
        if wait.builtin.name == "receive" and not recorder.legacy:
            codec = codec_for(wait.builtin.annotation)
            recorder.values.check(codec, f"The signal {wait.builtin.signal!r}")
        return cls(wait, position, recorder)

    def __str__(self) -> str:
        return str(self.effect.builtin)

    def match(self, slot: Slot, fold: Fold) -> None:
        entered, builtin = slot.entered, self.effect.builtin
        same = (entered.name, entered.signal) == (builtin.name, builtin.signal)
        if not (same and entered.mode == "builtin"):
            raise Mismatch

    def recall(self, outcome: r.Outcome, slot: Slot) -> Reply:
        if isinstance(outcome, r.Failed):
            return Raised(
                self.recorder.rebuild(outcome.error), f"{self} (position {self.position})"
            )
        if not isinstance(outcome, r.Done):
            return STOPPED
        match self.effect.builtin.name:
            case "sleep" | "lock" | "publish":
                return NOTHING
            case "now":
                return Returned(datetime.fromtimestamp(slot.entered.at, UTC))
            case "new_id":
                return Returned(UUID(outcome.result.strip('"')))
            case "receive":
                return Returned(self.recorder.load(outcome.result, *self._expected))

    def advance(self, draft: Draft) -> Reply | None:
        if self.halted(draft.fold):
            draft.add(r.Stopped(draft.now, self.position))
            return STOPPED
        if (slot := draft.fold.slots.get(self.position)) and (done := self._fact(draft, slot)):
            draft.add(done)
            return self.recall(done, slot)
        return None

    def propose(self, draft: Draft) -> r.Record | None:
        now, builtin, position = draft.now, self.effect.builtin, self.position
        if position not in draft.fold.slots:
            self._enter(draft)
        if builtin.name != "receive":
            return None
        wake = draft.fold.slots[position].entered.wake
        found = self._first_signal(draft, wake)
        if isinstance(found, r.Done):
            return draft.add(found)
        if wake is not None and now >= wake:
            late = TimeoutError(f"No signal {builtin.signal!r} came in time")
            return draft.add(r.Failed(now, position, describe(late)))
        if found:
            draft.call_a_person("signal", f"{found} It waits for one that fits.", position)
        elif now >= self._hangs_from(draft):
            why = f"its cleanup waits for the signal {builtin.signal!r}. Send that, or end the saga"
            draft.call_a_person("signal", why, position)
        return None

    def _enter(self, draft: Draft, arguments: str = "{}") -> None:
        builtin = self.effect.builtin
        entered = r.Entered(draft.now, self.position, builtin.name, arguments, mode="builtin")
        entered.signal, entered.wake = builtin.signal, builtin.ends(draft.now)
        entered.cleanup = draft.fold.unwinding and not self.halted(draft.fold)
        if builtin.signal and self.effect.may_clean_up and not self.recorder.legacy:
            entered.cleanup = True  # so that its signal is accepted after a stop too
        draft.add(entered)

    def landed(self, draft: Draft) -> Command | None:
        at_once = self.effect.builtin.name in ("now", "new_id")
        self.phase = WAITING
        self.until = draft.now if at_once else draft.fold.slots[self.position].entered.wake
        if draft.now < (due := self._hangs_from(draft)) < math.inf:
            self.until = due
        return None

    def _hangs_from(self, draft: Draft) -> float:
        """Say when a `receive` with no timeout has held up a stop for too long."""
        fold, scope = draft.fold, self.effect.scope
        entered, stop = fold.slots[self.position].entered, fold.marker or fold.abort
        if not (entered.signal and entered.wake is None and (stop or scope.halted)):
            return math.inf
        return max(entered.at, stop.at if stop else 0) + HUNG_AFTER

    def heeds(self, fold: Fold) -> bool:
        return fold.unwinding or bool(fold.inbox.get(self.effect.builtin.signal))

    def _fact(self, draft: Draft, slot: Slot) -> r.Done | None:
        name, wake = self.effect.builtin.name, slot.entered.wake
        if name == "new_id":
            drawn = UUID(bytes=draft.random.randbytes(16), version=4)
            return r.Done(draft.now, self.position, f'"{drawn}"')
        if name == "receive":
            found = None if draft.others else self._first_signal(draft, wake)
            return found if isinstance(found, r.Done) else None
        return r.Done(draft.now, self.position) if wake is None or draft.now >= wake else None

    def _first_signal(self, draft: Draft, wake: float | None) -> r.Done | DefinitionError | None:
        """Take the first signal that fits, and leave the others. If none does, say why.

        One that an earlier `receive` passed over is no news, and so no reason to call a person.
        """
        name, misfit = self.effect.builtin.signal, None
        for key, signal in draft.fold.inbox.get(name, {}).items():
            if wake is not None and signal.at > wake:
                continue
            try:
                valid = self.recorder.values.accept(signal.value, *self._expected)
            except DefinitionError as error:
                if (name, key) not in draft.fold.passed_over:
                    misfit = error
            else:
                return r.Done(draft.now, self.position, valid, (key,))
        return misfit

    @property
    def _expected(self) -> tuple[Codec, str]:
        builtin = self.effect.builtin
        return codec_for(builtin.annotation), f"The signal {builtin.signal!r}"
