"""The machine's rules, one write at a time."""

import pytest

from saga import Refused, Retry, idempotent, receive, saga, sleep, step, together
from saga.dsl.outcomes import Raised, Returned
from saga.journal import records as r
from saga.machine.commands import CutShort, Interrupt
from saga.machine.machine import AT_ONCE, Status
from tests.machine.rig import Rig

OK = Returned(None)
DOWN = Raised(ConnectionError())


@idempotent(retry=Retry(attempts=2, first=10, cap=10))
async def do(name: str) -> None: ...


async def undo(name: str) -> None: ...


@saga
async def two() -> None:
    await step(do, "a").undo(undo, "a")
    await step(do, "b").undo(undo, "b")


@saga
async def settled() -> None:
    await step(do, "a").settle()


def test_one_write_carries_an_outcome_and_the_next_intent():
    rig = Rig(two)
    assert rig.write() == ["Entered"]
    rig.finish("0", OK)
    assert rig.write() == ["Done", "Entered"]
    rig.finish("1", OK)
    assert rig.write() == ["Done", "End"]
    assert rig.machine.status is Status.ENDED


def test_a_lost_write_keeps_its_facts_and_forgets_its_proposals():
    rig = Rig(two)
    rig.write()
    rig.finish("0", OK)
    rig.journal.append(r.Marker(0, "cancel"))
    assert rig.write() is None
    assert rig.write() == ["Done", "Stopped", "Abort", "Undoing"]
    assert [call.current.key for call in rig.calls.values()] == ["x#0.undo"]


def test_a_marker_that_has_stopped_the_body_stands_though_its_writer_would_not_repeat_it():
    rig = Rig(two)
    rig.write()
    rig.finish("0", OK)
    rig.journal.append(r.Pause(0, True))
    assert rig.write(r.Marker(0, "deadline")) is None
    assert rig.write()[:4] == ["Marker", "Done", "Stopped", "Abort"]


def test_a_machine_whose_saga_was_taken_over_writes_and_calls_nothing_more():
    rig = Rig(two)
    rig.write()
    rig.finish("0", OK)
    rig.journal.append(r.Claim(0, "another", 2))
    assert rig.write() is None
    assert (rig.write(), rig.calls, rig.machine.status) == ([], {}, Status.FENCED)


def test_a_deadline_that_two_writers_mark_is_recorded_once():
    rig = Rig(two, deadline=5)
    rig.write()
    rig.now = rig.machine.wake
    assert rig.propose() == [r.Marker(5, "deadline")]
    rig.journal.append(r.Marker(5, "deadline"))
    rig.append()
    assert rig.propose() == []
    assert [type(command) for command in rig.append()] == [Interrupt]


def test_a_signal_that_came_in_time_beats_a_timeout_that_was_already_proposed():
    @saga
    async def waits() -> str:
        return await receive("answer", str, timeout=5)

    rig = Rig(waits)
    rig.write()
    rig.now = rig.machine.wake
    assert [type(record) for record in rig.propose()] == [r.Failed]
    rig.journal.append(r.Signal(4, "answer", "key", '"yes"'))
    rig.append()
    assert rig.write() == ["Done", "End"]
    assert rig.fold.end.result == '"yes"'


def test_the_body_is_not_told_of_a_signal_that_is_then_turned_down():
    @saga
    async def waits() -> str:
        return await receive("answer", str)

    rig = Rig(waits)
    rig.write()
    rig.journal.append(r.Signal(0, "answer", "key", '"first"'))
    assert rig.write(r.Signal(0, "answer", "key", '"second"')) is None
    rig.write()
    assert rig.fold.end.result == '"first"'


def test_the_body_hears_of_outcomes_in_the_order_of_the_journal():
    heard = []

    async def note(request, name):
        await request
        heard.append(name)

    @saga
    async def both() -> None:
        await together(note(step(do, "a"), "0.0.0"), note(receive("go"), "0.1.0"))

    rig = Rig(both)
    rig.write()
    rig.propose(r.Signal(0, "go", "key", "null"))
    rig.finish("0.0.0", OK)  # while the write that takes the signal is under way
    rig.append()
    rig.write()
    assert heard == [outcome.position for outcome in rig.fold.history] == ["0.1.0", "0.0.0"]


def test_a_queued_step_has_no_intent_until_it_is_admitted():
    rig = Rig(two)
    rig.places.open = False
    assert (rig.write(), rig.machine.status) == ([], Status.IDLE)
    rig.places.open = True
    rig.machine.admitted("0")
    assert rig.machine.wake == AT_ONCE
    assert rig.write() == ["Entered"]


def test_a_step_that_was_announced_but_withheld_is_not_undone():
    rig = Rig(two)
    rig.write()
    rig.write(r.Marker(0, "cancel"))
    assert not rig.machine.may_call("0", 0)
    rig.finish("0", CutShort.WITHHELD)
    assert rig.write() == ["Stopped", "Abort", "End"]


def test_an_outage_spends_no_attempt():
    rig = Rig(two)
    for _ in range(5):
        rig.write()
        assert rig.calls["0"].current.attempt == 1
        rig.finish("0", CutShort.OUTAGE)


def test_late_attempts_are_counted_but_seldom_recorded():
    rig, announced = Rig(settled), []
    for attempt in range(1, 70):
        rig.write()
        assert rig.calls["0"].current.attempt == attempt
        announced += [attempt] * rig.calls["0"].announced
        rig.finish("0", DOWN)
        rig.write()
        rig.now = rig.machine.wake
    assert announced == [*range(1, 17), 32, 64]


def test_a_retry_by_hand_ends_one_backoff_only():
    rig = Rig(settled)
    rig.write()
    rig.finish("0", DOWN)
    assert rig.write(r.Retried(0)) == ["Retried", "Erred", "Again"]
    rig.finish("0", DOWN)
    assert rig.write() == ["Erred", "Stuck"]


def test_a_saga_is_released_only_once_its_calls_have_ended_and_keeps_their_results():
    rig = Rig(two)
    rig.write()
    rig.machine.leave(7)
    assert rig.write() == []
    rig.finish("0", OK)
    assert rig.write() == ["Done", "Release"]
    assert (rig.fold.wake, rig.machine.status) == (7, Status.RELEASED)


@pytest.mark.parametrize("from_elsewhere", [False, True])
def test_a_saga_that_is_cancelled_as_it_is_evicted_is_due_at_once(from_elsewhere):
    @saga
    async def naps() -> None:
        await sleep(1000)

    rig, cancel = Rig(naps), r.Marker(1, "cancel")
    rig.write()
    rig.now = 1
    rig.machine.suspend(1000)
    if from_elsewhere:
        rig.journal.append(cancel)
        rig.write()
    rig.write(*[cancel] * (not from_elsewhere))
    assert rig.fold.end or rig.fold.row("x").due == 1


def test_a_body_that_caught_a_refusal_starts_again_when_a_person_overrules_it():
    def version(catches):
        @saga(name="job")
        async def job() -> None:
            await step(do, "pivot").pivot()
            try:
                await step(do, "a")
            except catches:
                await step(do, "instead")

        return job

    rig = Rig(version(KeyError))
    for position, report in (("0", OK), ("1", Raised(Refused()))):
        rig.write()
        rig.finish(position, report)
    assert rig.write() == ["Failed", "Stuck", "Release"]
    rig.saga = version(Refused)
    rig.take_over()
    rig.write()
    assert rig.write(r.Resolve(0, "result", "1", "null")) == ["Resolve", "Release"]
    assert not rig.calls and rig.fold.row("x").due == 0


def test_a_wide_fork_looks_only_at_the_branch_that_moved():
    @saga
    async def wide() -> None:
        await together(*(step(do, str(n)) for n in range(300)))

    rig, looks = Rig(wide), []
    rig.places.open = False
    rig.write()
    rig.places.admit = lambda position, *_, **__: looks.append(position) or True
    rig.machine.admitted("0.7.0")
    assert (rig.write(), looks) == (["Entered"], ["0.7.0"])


def test_a_deadline_that_passes_while_the_body_computes_shuts_out_the_next_step():
    rig = Rig(two, deadline=5)
    rig.write()
    rig.finish("0", OK)
    kinds = [type(record) for record in rig.propose(took=6)]
    assert kinds == [r.Done, r.Marker, r.Stopped, r.Abort, r.Undoing]


def test_a_wait_that_is_looked_at_again_and_again_has_one_timer():
    @saga
    async def waits() -> int:
        return await receive("n", int, timeout=100)

    rig = Rig(waits)
    for key in range(20):
        rig.write(r.Signal(0, "n", str(key), '"no number"'))
    assert len(rig.machine._timers) == 1
