"""Traces and metrics through OpenTelemetry. Nothing imports this unless the application does.

A saga may outlive many processes, and a span cannot. So its head keeps its caller's context, and
each stay on a node is one span under that, with a child for each attempt of a step or an undo.
"""

import asyncio
import logging
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import anyio

from saga.admin.display import error_text
from saga.admin.stats import Stats, stats_of
from saga.dsl import policy
from saga.dsl.actions import action_of
from saga.errors import DefinitionError, StoreUnavailable
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.journal import Journal
from saga.journal.store import UNFINISHED, Store
from saga.runtime.invoker import Attempt, Proceed
from saga.runtime.observers import Observer
from saga.runtime.runtime import Runtime
from saga.status import State
from saga.values.exceptions import mask_quoting
from saga.values.masking import spellings_of, without_secrets

try:
    from opentelemetry import context, metrics, trace
    from opentelemetry.trace import Span
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
except ImportError as error:
    raise ImportError(
        "saga.otel needs OpenTelemetry: install saga with its `otel` extra."
    ) from error

__all__ = ["instrument"]

logger = logging.getLogger("saga")

_W3C = TraceContextTextMapPropagator()
_HEADERS = ("traceparent", "tracestate")
_BUCKETS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 3600, 86400)


def instrument(
    runtime: Runtime,
    *,
    tracer_provider: trace.TracerProvider | None = None,
    meter_provider: metrics.MeterProvider | None = None,
    refresh: policy.Duration = 30,
) -> Runtime:
    """Have a runtime report spans and metrics, by default to the global providers, and return it.

    `refresh` is how often the journal is read for the gauges.
    """
    if not isinstance(runtime, Runtime):
        raise DefinitionError(f"instrument() was given a {type(runtime).__name__}. Give a Runtime.")
    if (seconds := policy.seconds(refresh, "refresh=")) == 0:
        raise DefinitionError("refresh= is zero, so the journal would get no rest. Give seconds.")
    if not any(isinstance(observer, _Spans) for observer in runtime.observers):
        meters = _Meters(meter_provider, seconds)
        tracer = trace.get_tracer("saga", tracer_provider=tracer_provider)
        added = [_Spans(tracer, meters, runtime.settings.name), meters]
        runtime.observers.extend(added)
        with suppress(DefinitionError):  # It is not open yet, and will tell them itself.
            for observer in added:
                observer.opened(runtime.node.journal)
    return runtime


class _Spans(Observer):
    def __init__(self, tracer: trace.Tracer, meters: "_Meters", node: str) -> None:
        self._node = node
        self._tracer = tracer
        self._meters = meters
        self._stays: dict[str, Span] = {}

    def opened(self, journal: Journal) -> None:
        self._now = journal.clock.now
        self._private = journal.codec.encrypts
        journal.keep(anyio.sleep_forever).add_done_callback(self._closed)

    def trace(self) -> str | None:
        carrier: dict[str, str] = {}
        _W3C.inject(carrier)
        if not carrier:  # With no caller's span, its stays need another root to share.
            with _harmless:
                root = self._tracer.start_span("start saga")
                _W3C.inject(carrier, trace.set_span_in_context(root))
                root.end()
        return " ".join(carrier[name] for name in _HEADERS if name in carrier) or None

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[r.Record]) -> None:
        for record in records:
            if isinstance(record, r.Claim):
                self._stay(saga_id, fold, since=record.at)
            elif isinstance(record, r.Stuck) and (span := self._stays.get(saga_id)):
                span.add_event(
                    "stuck", {"saga.cause": record.cause, "saga.position": record.position}
                )
            elif isinstance(record, r.End):
                self._end(saga_id, record.state, fold)

    def left(self, saga_id: str, fold: Fold, *, closing: bool) -> None:
        if closing:
            self._end(saga_id, "closed", fold)
        elif fold.end or fold.owner:
            self._end(saga_id, "fenced", fold)
        else:
            self._end(saga_id, "stuck" if fold.stuck else "parked", fold)

    async def around(self, attempt: Attempt, proceed: Proceed) -> Any:
        span: Span = trace.INVALID_SPAN
        fold, current, began = attempt.fold, attempt.current, time.perf_counter()
        kind = "undo" if current.undo else "step"
        labels = {**_kind(fold), "saga.call": kind, "saga.function": attempt.action.name}
        with _harmless:
            saga_id = attempt.saga_id
            stay = self._stays.get(saga_id) or self._stay(saga_id, fold, since=self._now())
            own = {"saga.id": saga_id, "saga.key": current.own_key}
            span = self._tracer.start_span(
                f"{kind} {attempt.action.name}",
                trace.set_span_in_context(stay),
                attributes={**labels, **own, "saga.attempt": current.attempt},
            )
            # Never detached, since the attempt's context is its own and ends with it.
            context.attach(trace.set_span_in_context(span))
        outcome = "done"
        try:
            return await proceed()
        except BaseException as error:
            outcome = _outcome(attempt, error)
            with _harmless:
                self._blame(span, error, outcome, attempt)
            raise
        finally:
            with _harmless:
                span.set_attribute("saga.outcome", outcome)
                span.end()
            with _harmless:
                seconds = time.perf_counter() - began
                self._meters.attempts.record(seconds, {**labels, "saga.outcome": outcome})

    def _blame(self, span: Span, error: BaseException, outcome: str, attempt: Attempt) -> None:
        if outcome == "stopped":
            return
        name = "TimeoutError" if outcome == "timeout" else type(error).__name__
        span.set_attribute("error.type", name)
        span.set_status(trace.StatusCode.ERROR, name)
        if not self._private and outcome != "timeout":
            trail = "".join(traceback.format_exception(error))
            texts = {"exception.message": str(error), "exception.stacktrace": trail}
            given = spellings_of(attempt.parent.secrets(attempt.current))
            shown = {k: mask_quoting(error, without_secrets(it, given)) for k, it in texts.items()}
            span.record_exception(error, shown)

    def _stay(self, saga_id: str, fold: Fold, *, since: float) -> Span:
        if saga_id not in self._stays:
            assert fold.head is not None
            carrier = dict(zip(_HEADERS, (fold.head.trace or "").split(" ", 1), strict=False))
            self._stays[saga_id] = self._tracer.start_span(
                f"saga {fold.head.name}",
                _W3C.extract(carrier),
                attributes={
                    **_kind(fold),
                    "saga.id": saga_id,
                    "saga.node": self._node,
                    "saga.epoch": fold.epoch,
                    "saga.taken_over": fold.orphaned,
                },
                # The store's clock may differ from this machine's, which every other span goes by.
                start_time=time.time_ns() - int(max(0, self._now() - since) * 1e9),
            )
        return self._stays[saga_id]

    def _end(self, saga_id: str, outcome: str, fold: Fold) -> None:
        if span := self._stays.pop(saga_id, None):
            span.set_attribute("saga.outcome", outcome)
            if outcome in ("failed", "cancelled", "stuck"):
                why = error_text(fold.abort.error) if fold.abort and not self._private else None
                span.set_status(trace.StatusCode.ERROR, why or outcome)
            span.end()

    def _closed(self, _: object) -> None:
        for saga_id in list(self._stays):
            with _harmless:
                self._end(saga_id, "closed", Fold())


class _Meters(Observer):
    readings: ClassVar[dict["_Meters", tuple[str, Stats]]] = {}
    """Of all open runtimes, since a meter keeps only the first callback that a gauge is given."""

    def __init__(self, provider: metrics.MeterProvider | None, refresh: float) -> None:
        self._provider = provider
        self._refresh = refresh
        meter = metrics.get_meter("saga", meter_provider=provider)
        histogram = partial(meter.create_histogram, explicit_bucket_boundaries_advisory=_BUCKETS)
        self._ended = meter.create_counter("saga.ended", "{saga}", "Sagas that this node ended")
        self._durations = histogram("saga.duration", "s", "From a saga's start to its end")
        self.attempts = histogram("saga.attempt.duration", "s", "One call of a step or an undo")
        for name, unit, description, measure in _GAUGES:
            callback = partial(self._observe, provider, measure)
            meter.create_observable_gauge(name, [callback], unit, description)

    def opened(self, journal: Journal) -> None:
        reader = journal.keep(self._keep_reading, journal.store)
        reader.add_done_callback(lambda _: self.readings.pop(self, None))

    def wrote(self, saga_id: str, fold: Fold, records: Sequence[r.Record]) -> None:
        if fold.head and fold.end and any(record is fold.end for record in records):
            labels = {**_kind(fold), "saga.outcome": fold.end.state}
            self._ended.add(1, labels)
            self._durations.record(max(0, fold.end.at - fold.head.at), labels)

    async def _keep_reading(self, store: Store) -> None:
        while True:
            try:
                self.readings[self] = store.label, await stats_of(store)
            except StoreUnavailable:
                self.readings.pop(self, None)  # An old "none stuck" would hide the outage.
            await asyncio.sleep(self._refresh)

    @classmethod
    def _observe(
        cls, provider: metrics.MeterProvider | None, measure: "_Measure", _: object
    ) -> Iterator[metrics.Observation]:
        """Runs in the exporter's thread, so it only looks at what was read last."""
        default = metrics.get_meter_provider()
        for meters, (journal, stats) in cls.readings.copy().items():
            if (meters._provider or default) is (provider or default):
                yield metrics.Observation(measure(stats), {"saga.journal": journal})


_Measure = Callable[[Stats], float]

_GAUGES: list[tuple[str, str, str, _Measure]] = [
    (
        "saga.unfinished",
        "{saga}",
        "Sagas that have not ended",
        lambda s: sum(s.by_state[State(state)] for state in UNFINISHED),
    ),
    ("saga.stuck", "{saga}", "Sagas that need a person", lambda s: s.by_state[State.STUCK]),
    (
        "saga.unserved",
        "{saga}",
        "Sagas whose code no live node has",
        lambda s: sum(c.count for c in s.unserved),
    ),
    (
        "saga.oldest.age",
        "s",
        "The age of the oldest unfinished saga",
        lambda s: s.oldest_age or 0.0,
    ),
]


def _kind(fold: Fold) -> dict[str, str]:
    assert fold.head is not None
    return {"saga.name": fold.head.name, "saga.version": fold.head.version}


def _outcome(attempt: Attempt, error: BaseException) -> str:
    if attempt.interrupted:
        return "timeout" if attempt.interrupted == "timeout" else "stopped"
    action = None if attempt.current.undo else action_of(attempt.call.fn)
    return "refused" if action and isinstance(error, action.refusals) else "error"


class _Harmless:
    """A faulty sampler, processor or exporter must not decide what becomes of a saga."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if failed := isinstance(error, Exception):
            logger.error("OpenTelemetry failed", exc_info=error)
        return failed


_harmless = _Harmless()
