"""Random saga programs, as plain data, and the faults that befall a run of one."""

from dataclasses import dataclass
from itertools import count

from hypothesis import strategies as st

ATTEMPTS = 3


@dataclass(frozen=True)
class Conduct:
    """How a service treats one call.

    `first` is how its first attempts go, which are fewer than ATTEMPTS, and `then` all others.
    A `late` request is held up in the network: the caller times out, and it lands long after.
    """

    then: str = "works"
    first: tuple[str, ...] = ()
    takes: float = 0

    def on(self, attempt):
        return self.first[attempt - 1] if attempt <= len(self.first) else self.then


@dataclass(frozen=True)
class Step:
    name: str
    mode: str = "plain"
    undo: str | None = "arguments"
    conduct: Conduct = Conduct()
    undo_conduct: Conduct = Conduct()


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Receive:
    name: str
    sent: bool


@dataclass(frozen=True)
class Raise:
    name: str


@dataclass(frozen=True)
class Try:
    body: tuple
    handler: tuple = ()


@dataclass(frozen=True)
class Nested:
    body: tuple
    pipeline: bool = False


@dataclass(frozen=True)
class Together:
    branches: tuple[tuple, ...]
    limit: int | None = None


@dataclass(frozen=True)
class Scenario:
    """Each of `faults` strikes so many boundaries after the one before it.

    There is a boundary before and after each write to the journal and each effect.
    """

    body: tuple
    faults: tuple[tuple[int, str], ...] = ()
    pipeline: bool = False
    deadline: float | None = None
    remote_caller: bool = False
    step_grace: float = 30


def walk(block):
    for item in block:
        yield item
        match item:
            case Try(body, handler):
                yield from walk(body + handler)
            case Nested(body):
                yield from walk(body)
            case Together(branches):
                yield from walk(sum(branches, ()))


FAULTS = (
    "crash",
    "failed write",
    "cancel",
    "takeover",
    "stall",
    "close",
    "close at once",
    "outage",
    "caller gives up",
    "retry",
)
FAILURES = ("fails before", "fails after", "hangs", "late")


def weighted(**weights):
    return st.sampled_from([name for name, weight in weights.items() for _ in range(weight)])


@st.composite
def conducts(draw, health, *, of_undo):
    kind = draw(weighted(works=health, flaky=4, refuses=2 * (not of_undo), broken=2))
    takes = draw(st.sampled_from([0, 0, 0.1, 0.7]))
    failures = st.sampled_from(FAILURES[:2] if of_undo else FAILURES)
    if kind == "flaky":
        first = draw(st.lists(failures, min_size=1, max_size=ATTEMPTS - 1))
        return Conduct("works", tuple(first), takes)
    if kind == "refuses":
        return Conduct("refuses", ("fails before",) * draw(st.integers(0, 1)), takes)
    return Conduct("works" if kind == "works" else draw(failures), (), takes)


@st.composite
def scenarios(draw):
    names = (f"s{number}" for number in count())
    health = draw(st.sampled_from([40, 20, 8]))  # Where much fails, no saga gets far.

    def block(depth, *, least=1, forward=False, pivoted=False, in_branch=False):
        items = []
        for _ in range(draw(st.integers(least, (5, 3, 2, 1)[depth]))):
            items.append(item(depth, forward=forward, pivoted=pivoted, in_branch=in_branch))
            pivoted = pivoted or getattr(items[-1], "mode", None) == "pivot"
        return tuple(items)

    def item(depth, **place):
        deeper = 3 * (depth < 3)
        kinds = weighted(
            step=18,
            together=2 * deeper,
            nested=deeper,
            catch=2 * deeper,
            sleep=1,
            receive=1,
            error=1,
        )
        match draw(kinds):
            case "step":
                return step(place["forward"], place["in_branch"])
            case "together":
                place["in_branch"] = True
                width = draw(st.sampled_from([2, 3, 1]))
                branches = tuple(block(depth + 1, **place) for _ in range(width))
                return Together(branches, draw(st.sampled_from([None, None, 1, 2])))
            case "nested":
                place["forward"] |= place["pivoted"] and draw(st.booleans())
                return Nested(block(depth + 1, **place), place["forward"])
            case "catch":
                return Try(block(depth + 1, **place), block(depth + 1, least=0, **place))
            case "sleep":
                return Sleep(draw(st.sampled_from([0, 0.3, 5])))
            case "receive":
                return Receive(next(names), draw(weighted(yes=3, no=1)) == "yes")
        return Raise(next(names))

    def step(forward, in_branch):
        mode = draw(weighted(plain=7, settled=2, pivot=not in_branch))
        conduct = draw(conducts(health, of_undo=False))
        undo = draw(st.sampled_from(["arguments", "result", "arguments", "result", None]))
        if forward or mode == "pivot" or undo is None:
            return Step(next(names), mode, None, conduct)
        return Step(next(names), mode, undo, conduct, draw(conducts(2 * health, of_undo=True)))

    pipeline = draw(weighted(saga=9, pipeline=1)) == "pipeline"
    ending = (Raise("at last"),) * (draw(weighted(returns=3, raises=1)) == "raises")
    gaps = st.sampled_from([3, 1, 2, 4, 5, 6, 7, 9, 12, 15, 22, 33])
    faults = st.tuples(gaps, st.sampled_from(("crash", *FAULTS)))
    return Scenario(
        block(0, least=3, forward=pipeline) + ending,
        tuple(draw(st.lists(faults, min_size=1, max_size=8))),
        pipeline,
        draw(st.sampled_from([None] * 6 + [0.05, 1, 8])),
        draw(weighted(here=4, remote=1)) == "remote",
        draw(st.sampled_from([30, 0.05])),
    )
