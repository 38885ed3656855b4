import asyncio
import gc
import subprocess
import sys
import time
import weakref

import pytest
from opentelemetry import baggage, context, trace
from opentelemetry.sdk.trace import SpanProcessor
from opentelemetry.trace import NonRecordingSpan, SpanContext, StatusCode, TraceFlags, TraceState

from saga import (
    CompensationFailed,
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    idempotent,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.otel import instrument
from tests.support import until

HOUR = 3600


def is_under(child, parent):
    own, above = child.parent, parent.context
    return own is not None and (own.trace_id, own.span_id) == (above.trace_id, above.span_id)


def from_afar(flags, state=None):
    return trace.use_span(NonRecordingSpan(SpanContext(7, 8, True, TraceFlags(flags), state)))


async def test_saga_is_under_its_caller_and_each_attempt_under_the_saga(telemetry, world, ab, url):
    world.fail("a", OSError("busy"), times=1)
    world.fail("b", Refused("no"))
    async with telemetry.runtime(url, [ab]):
        with telemetry.tracer.start_as_current_span("request") as request, pytest.raises(Refused):
            await ab.options(id="x")()
    *attempts, whole, _ = telemetry.spans
    assert whole.name == "saga ab" and is_under(whole, request)
    assert (whole.attributes["saga.id"], whole.attributes["saga.outcome"]) == ("x", "failed")
    assert whole.status.description == "Refused: no"
    told = ("saga.key", "saga.attempt", "saga.outcome")
    assert [(span.name, *map(span.attributes.get, told)) for span in attempts] == [
        ("step do", "x#0", 1, "error"),
        ("step do", "x#0", 2, "done"),
        ("step do", "x#1", 1, "refused"),
        ("undo undo", "x#0.undo", 1, "done"),
    ]
    assert [span.status.is_ok for span in attempts] == [False, True, False, True]
    for span in attempts:
        assert is_under(span, whole)
        assert whole.start_time <= span.start_time <= span.end_time <= whole.end_time


async def test_own_spans_of_concurrent_steps_threads_and_inner_sagas_are_under_their_attempt(
    telemetry, ab, memory_url
):
    both = asyncio.Barrier(2)

    @idempotent
    async def awaited() -> None:
        await both.wait()
        telemetry.tracer.start_span("in awaited").end()

    @idempotent
    async def outer() -> None:
        await both.wait()
        await ab()

    @idempotent
    def threaded() -> None:
        telemetry.tracer.start_span("in threaded").end()

    @saga
    async def wide() -> None:
        await together(step(awaited), step(outer), step(threaded))

    async with telemetry.runtime(memory_url, [wide, ab]):
        await wide()
    for own, name in ("in awaited", "awaited"), ("in threaded", "threaded"), ("saga ab", "outer"):
        assert is_under(*telemetry.named(own), *telemetry.named(f"step {name}"))


@pytest.mark.parametrize("caller_is_traced", [True, False])
async def test_saga_stays_in_its_first_trace_after_a_takeover(
    telemetry, world, ab, shared_url, caller_is_traced
):
    world.hold("b")
    async with telemetry.runtime(shared_url, [ab], node="first") as first:
        request = telemetry.tracer.start_span("request") if caller_is_traced else trace.INVALID_SPAN
        with trace.use_span(request, end_on_exit=True):
            await ab.options(id="x").start()
        await world.reached["b"].wait()
        first.node.crash()
    world.mend()
    with telemetry.tracer.start_as_current_span("startup"):
        async with telemetry.runtime(shared_url, [ab], node="second") as second:
            await second.handle("x").result()
    [root] = telemetry.named("request" if caller_is_traced else "start saga")
    stays = telemetry.named("saga ab")
    told = ("saga.node", "saga.taken_over", "saga.outcome")
    assert [tuple(map(span.attributes.get, told)) for span in stays] == [
        ("first", False, "closed"),
        ("second", True, "done"),
    ]
    assert all(is_under(stay, root) for stay in stays)
    assert is_under(telemetry.named("step do")[-1], stays[1])


async def test_worker_continues_the_trace_of_a_caller_that_runs_nothing(telemetry, ab, sqlite_url):
    async with telemetry.runtime(sqlite_url, runs_sagas=False):
        with from_afar(TraceFlags.SAMPLED, TraceState([("shop", "a b"), ("bank", "1")])):
            await ab.options(id="x").start()
    async with telemetry.runtime(sqlite_url, [ab]) as worker:
        await worker.handle("x").result()
    [whole] = telemetry.named("saga ab")
    assert (whole.parent.trace_id, whole.parent.span_id) == (7, 8)
    assert dict(whole.context.trace_state) == {"shop": "a b", "bank": "1"}


async def test_caller_that_is_not_sampled_leaves_no_spans(telemetry, ab, memory_url):
    async with telemetry.runtime(memory_url, [ab]):
        with from_afar(TraceFlags.DEFAULT):
            await ab()
    assert telemetry.spans == []


async def test_parked_saga_holds_no_span_and_wakes_in_the_same_trace(telemetry, memory_url):
    alive = weakref.WeakSet()

    class Tracker(SpanProcessor):
        def on_start(self, span, parent_context=None):
            alive.add(span)

    telemetry.tracers.add_span_processor(Tracker())

    @saga
    async def patient() -> None:
        await receive("go", str)
        await sleep(HOUR)

    async with telemetry.runtime(memory_url, [patient]) as runtime:
        handle = await patient.start()
        await until(lambda: telemetry.named("saga patient"))
        await runtime.signal(handle.id, "go", "now")
        await until(lambda: telemetry.outcomes("saga patient") == ["parked", "parked"])
        gc.collect()
        assert not alive
    assert len({span.context.trace_id for span in telemetry.spans}) == 1


async def test_span_ends_on_a_node_that_is_fenced(telemetry, world, ab, sqlite_url):
    release = world.hold("a")
    async with telemetry.runtime(sqlite_url, [ab], node="old", lease=HOUR):
        await ab.options(id="x").start()
        await world.reached["a"].wait()
        world.mend()
        async with Runtime(sqlite_url, [ab], node="new") as new:
            await new.declare_dead("old")
            await new.handle("x").result()
        release.set()
        await until(lambda: not telemetry.open)
    assert telemetry.outcomes("saga ab") == ["fenced"]


async def test_closing_ends_the_spans_and_blames_no_step(telemetry, world, ab, memory_url):
    world.hold("b")
    async with telemetry.runtime(memory_url, [ab], grace=0):
        await ab.start()
        await world.reached["b"].wait()
    assert not telemetry.open
    assert telemetry.outcomes("step do") == ["done", "stopped"]
    assert telemetry.outcomes("saga ab") == ["closed"]
    assert all(span.status.is_ok for span in telemetry.spans)


async def test_attempt_that_times_out_is_an_error(telemetry, world, memory_url):
    @saga
    async def hasty() -> None:
        await step(world.do, "a").timeout(0.01).retry(Retry(attempts=1))

    world.hold("a")
    async with telemetry.runtime(memory_url, [hasty]):
        with pytest.raises(TimeoutError):
            await hasty()
    [attempt] = telemetry.named("step do")
    assert attempt.status.status_code is StatusCode.ERROR
    assert telemetry.outcomes("step do") == ["timeout"]


@pytest.mark.parametrize("keys", [None, "ab" * 32], ids=["plain", "encrypted"])
async def test_spans_hold_no_data_and_with_encryption_no_error_text(
    telemetry, world, ab, sqlite_url, keys
):
    world.fail("b-secret", Refused("card 4111"))
    world.fail("undo a-secret", OSError("card 4111"))
    async with telemetry.runtime(sqlite_url, [ab], keys=keys) as runtime:
        token = context.attach(baggage.set_baggage("user", "baggage-secret"))
        with pytest.raises(CompensationFailed):
            await ab.options(id="x")("-secret")
        context.detach(token)
        await runtime.resolve("x", note="note-secret")
        with pytest.raises(Refused):
            await runtime.handle("x").result()
        stored = await runtime.journal.store.read(["x"])
    exported = "".join(span.to_json() for span in telemetry.spans)
    assert "-secret" not in exported
    assert "baggage-secret" not in str(stored)
    assert ("card 4111" in exported) == (keys is None)
    assert '"error.type": "OSError"' in exported
    assert [event.name for event in telemetry.named("saga ab")[0].events] == ["stuck"]


async def test_spans_mask_the_secrets_in_an_error(telemetry, world, ab, memory_url):
    refusal = Refused("no route at https://maps/?key=s3cr3t")
    refusal.__cause__ = OSError("redis://:s3cr3t@cache is down")
    world.fail("b", refusal)
    async with telemetry.runtime(memory_url, [ab]):
        with pytest.raises(Refused):
            await ab("")
    exported = "".join(span.to_json() for span in telemetry.spans)
    assert "s3cr3t" not in exported and "@cache is down" in exported


@pytest.mark.parametrize("hook", ["on_start", "on_end"])
async def test_faulty_processor_changes_no_outcome(telemetry, world, ab, memory_url, hook, caplog):
    def fail(*_, **__):
        raise RuntimeError("the exporter broke")

    telemetry.tracers.add_span_processor(type("Faulty", (SpanProcessor,), {hook: fail})())
    world.fail("b", Refused("no"))
    async with telemetry.runtime(memory_url, [ab]):
        with pytest.raises(Refused):
            await ab()
    assert world.calls == ["a", "b", "undo a"]
    assert "the exporter broke" in caplog.text
    telemetry.open.clear()  # What could not be started was never handed over to be ended.


async def test_spans_go_by_this_machines_clock_and_not_the_stores(
    telemetry, ab, postgres_url, monkeypatch
):
    true_time = time.time_ns
    for module in time, sys.modules["opentelemetry.sdk.trace"]:
        monkeypatch.setattr(module, "time_ns", lambda: true_time() + HOUR * 10**9)
    began = time.time_ns()
    async with telemetry.runtime(postgres_url, [ab]):
        await ab()
    assert all(began <= span.start_time <= span.end_time for span in telemetry.spans)


async def test_open_runtime_can_be_instrumented_twice_and_opened_again(telemetry, ab, sqlite_url):
    runtime = Runtime(sqlite_url, [ab])
    for _ in range(2):
        async with runtime:
            telemetry.instrument(runtime)
            await ab()
    assert telemetry.outcomes("saga ab") == ["done"] * 2
    assert telemetry.outcomes("step do") == ["done"] * 4


async def test_with_no_sdk_set_up_sagas_run_as_before(world, ab, memory_url, caplog):
    async with instrument(Runtime(memory_url, [ab])):
        assert await ab() == ["did a", "did b"]
    assert caplog.text == ""


def test_mistakes_are_named(memory_url):
    with pytest.raises(DefinitionError, match="Give a Runtime"):
        instrument(memory_url)
    with pytest.raises(DefinitionError, match="refresh="):
        instrument(Runtime(memory_url), refresh=0)


def test_only_saga_otel_needs_opentelemetry_and_it_needs_no_sdk():
    script = """
import asyncio, sys
from saga import Runtime

async def use(runtime):
    async with runtime:
        pass

sys.modules["opentelemetry"] = None
asyncio.run(use(Runtime("memory://")))
try:
    import saga.otel
except ImportError as error:
    print(error)
del sys.modules["opentelemetry"]
sys.modules["opentelemetry.sdk"] = None
from saga.otel import instrument
asyncio.run(use(instrument(Runtime("memory://"))))
"""
    assert "`otel` extra" in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize("source", ["step", "saga"])
async def test_an_exception_event_does_not_quote_a_secret_that_was_given(telemetry, source):
    secret = "hunter" + "2Wv9x"

    @idempotent
    async def log_in(password: str, statement: str) -> None:
        raise Refused(f"no entry for {password or statement}")

    @saga
    async def order(token: str) -> None:
        await step(log_in, "" if token else secret, token)

    async with telemetry.runtime("memory://", [order]):
        with pytest.raises(Refused):
            await order(secret if source == "saga" else "")
    [span] = telemetry.named("step log_in")
    recorded = repr([dict(event.attributes) for event in span.events])
    assert "no entry for" in recorded and secret not in recorded
