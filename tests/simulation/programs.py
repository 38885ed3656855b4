"""Random saga programs, as plain data, and the faults that befall a run of one."""

from dataclasses import dataclass, replace
from itertools import count

from tests.simulation.faults import FAULTS

ATTEMPTS = 3
TIMEOUT = 12
LIMIT = 1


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

    @property
    def needs_timeout(self):
        return bool({"hangs", "late"} & {self.then, *self.first})


@dataclass(frozen=True)
class Step:
    name: str
    mode: str = "plain"
    undo: str | None = "arguments"
    conduct: Conduct = Conduct()
    undo_conduct: Conduct = Conduct()
    limited: bool = False
    """Its function has a `limit=`."""
    child: "Scenario | None" = None
    """A saga that the step calls, and awaits to whatever end, before it calls its service."""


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

    There is a boundary before and after each of the saga's writes and effects, and the fault
    strikes the process that has come to it.
    """

    body: tuple
    faults: tuple[tuple[int, str], ...] = ()
    pipeline: bool = False
    deadline: float | None = None
    remote_caller: bool = False
    limited: bool = False
    """The saga has a `limit=`."""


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


FAILURES = ("fails before", "fails after", "hangs", "late")


def scenarios():
    """A Hypothesis strategy for one saga on its own: it has no children and no limits."""
    from hypothesis import strategies  # Here, since it is slow to import and seeds do without it.

    randoms = strategies.randoms(use_true_random=False)
    return randoms.map(lambda random: Author(random, in_company=False).scenario())


class Author:
    """Makes up one scenario. Each choice lists the simplest first, for Hypothesis to shrink to."""

    def __init__(self, random, *, in_company=True, is_child=False):
        self._random = random
        self._in_company = in_company
        self._has_children = in_company and not is_child
        self._names = (f"s{number}" for number in count())
        self._health = random.choice([200, 40, 20, 8])  # Where much fails, no saga gets far.

    def scenario(self):
        choice = self._random.choice
        pipeline = self._one_in(10)
        body = self._block(0, least=choice([1, 3]), forward=pipeline)
        gaps = [3, 1, 2, 4, 5, 6, 7, 9, 12, 15, 22, 33]
        faults = ["crash", *FAULTS]
        return Scenario(
            body + (Raise("at last"),) * self._one_in(5),
            tuple((choice(gaps), choice(faults)) for _ in range(choice([0, 1, 1, 2, 3, 5, 8]))),
            pipeline,
            deadline=choice([None] * 12 + [0.05, 0.5, 1.5, 8]),
            remote_caller=self._one_in(5),
            limited=self._in_company and not pipeline and self._one_in(4),
        )

    def _block(self, depth, *, least=1, forward=False, pivoted=False, in_branch=False):
        items = []
        for _ in range(self._random.randint(least, (5, 3, 2, 1)[depth])):
            items.append(self._item(depth, forward=forward, pivoted=pivoted, in_branch=in_branch))
            pivoted = pivoted or getattr(items[-1], "mode", None) == "pivot"
        return tuple(items)

    def _item(self, depth, **place):
        choice, deeper = self._random.choice, 3 * (depth < 3)
        match self._weighted(
            step=18,
            together=2 * deeper,
            nested=deeper,
            catch=2 * deeper,
            sleep=1,
            receive=2,
            error=1,
        ):
            case "step":
                return self._step(place["forward"], place["in_branch"])
            case "together":
                place["in_branch"] = True
                branches = tuple(self._block(depth + 1, **place) for _ in range(choice([2, 3, 1])))
                return Together(branches, choice([None, None, 1, 2]))
            case "nested":
                place["forward"] |= place["pivoted"] and self._one_in(2)
                return Nested(self._block(depth + 1, **place), place["forward"])
            case "catch":
                body = self._block(depth + 1, **place)
                return Try(body, self._block(depth + 1, least=0, **place))
            case "sleep":
                return Sleep(choice([0, 0.3, 5]))
            case "receive":
                return Receive(next(self._names), sent=not self._one_in(4))
        return Raise(next(self._names))

    def _step(self, forward, in_branch):
        mode = self._weighted(plain=7, settled=2, pivot=not in_branch)
        conduct = self._conduct(self._health, of_undo=False)
        undo = self._random.choice(["arguments", "result", "arguments", "result", None])
        if forward or mode == "pivot" or undo is None:
            step = Step(next(self._names), mode, None, conduct)
        else:
            undo_conduct = self._conduct(2 * self._health, of_undo=True)
            step = Step(next(self._names), mode, undo, conduct, undo_conduct)
        # A child can take any time, so it goes only with a step that has no timeout.
        if self._has_children and not conduct.needs_timeout and self._one_in(25):
            return replace(step, child=Author(self._random, is_child=True).scenario())
        return replace(step, limited=True) if self._in_company and self._one_in(6) else step

    def _conduct(self, health, *, of_undo):
        choice = self._random.choice
        kind = self._weighted(works=health, flaky=4, refuses=2 * (not of_undo), broken=2)
        takes = choice([0, 0, 0.1, 0.7])
        failures = FAILURES[:2] if of_undo else FAILURES
        if kind == "flaky":
            first = [choice(failures) for _ in range(self._random.randint(1, ATTEMPTS - 1))]
            return Conduct("works", tuple(first), takes)
        if kind == "refuses":
            return Conduct("refuses", ("fails before",) * self._one_in(2), takes)
        return Conduct("works" if kind == "works" else choice(failures), (), takes)

    def _weighted(self, **weights):
        return self._random.choice([name for name, n in weights.items() for _ in range(n)])

    def _one_in(self, n):
        return self._random.randint(1, n) == n
