import pytest
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import SpanProcessor, TracerProvider

from saga import Runtime, saga, step
from saga.otel import instrument


class Telemetry(SpanProcessor):
    """The real SDK, with what it would export kept in memory."""

    def __init__(self):
        self.open = set()
        self.spans = []
        self.tracers = TracerProvider(shutdown_on_exit=False)
        self.tracers.add_span_processor(self)
        self.tracer = self.tracers.get_tracer("app")
        self._reader = InMemoryMetricReader()
        self._meters = MeterProvider([self._reader], shutdown_on_exit=False)

    def on_start(self, span, parent_context=None):
        self.open.add(span.context.span_id)

    def on_end(self, span):
        self.open.remove(span.context.span_id)
        self.spans.append(span)

    def instrument(self, runtime, refresh=0.01):
        return instrument(
            runtime, tracer_provider=self.tracers, meter_provider=self._meters, refresh=refresh
        )

    def runtime(self, *args, **settings):
        return self.instrument(Runtime(*args, **settings))

    def named(self, name):
        return [span for span in self.spans if span.name == name]

    def outcomes(self, name):
        return [span.attributes["saga.outcome"] for span in self.named(name)]

    def points(self, name):
        data = self._reader.get_metrics_data()
        return [
            point
            for resource in (data.resource_metrics if data else ())
            for scope in resource.scope_metrics
            for metric in scope.metrics
            if metric.name == name
            for point in metric.data.data_points
        ]

    def values(self, name):
        return [point.value for point in self.points(name)]


@pytest.fixture
def telemetry():
    telemetry = Telemetry()
    yield telemetry
    assert not telemetry.open


@pytest.fixture
def ab(world):
    @saga
    async def ab(suffix: str = "") -> list[str]:
        return [await step(world.do, n + suffix).undo(world.undo, n + suffix) for n in "ab"]

    return ab
