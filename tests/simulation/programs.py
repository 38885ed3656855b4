"""Random saga programs, as plain data, and the faults that befall a run of one."""

from dataclasses import dataclass, replace
from itertools import count

from tests.simulation.faults import FAULTS

ATTEMPTS = 3
TIMEOUT = 12
LIMIT = 1
KEY_TTL = 1.5


@dataclass(frozen=True)
class Conduct:
    """How a service treats one call.

    `first` is how its first attempts go, and `then` all others. Only a call that is never given up
    has as many of the first as ATTEMPTS. One that `refuses after` has had its effect by then.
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
class Call:
    """Of a child. A fresh child in its place finds that its broken services work again."""

    scenario: "Scenario"
    has_id: bool = False
    optional: bool = False
    """The step or the undo catches its failure, and goes on."""


@dataclass(frozen=True)
class Step:
    name: str
    mode: str = "plain"
    undo: str | None = "arguments"
    """What its undo takes: "arguments", a "result" or an Unknown, or a "bare result"."""
    conduct: Conduct = Conduct()
    undo_conduct: Conduct = Conduct()
    limited: bool = False
    """Its function has a `limit=`."""
    forgetful: bool = False
    """Its service forgets a key after KEY_TTL, and its functions say so."""
    stamped: bool = False
    """It is given what `new_id()` and `now()` gave just before."""
    calls: tuple[Call, ...] = ()
    undo_calls: tuple[Call, ...] = ()
    """The sagas that it and its undo await before they call their service."""
    at_once: bool = False
    """They do so in an `asyncio.gather`."""
    is_saga: str | None = None
    """It has no service, and is its one call: "await" for `step(saga)`, or "start"."""


@dataclass(frozen=True)
class Sleep:
    seconds: float
    until: bool = False
    """It reads `now()`, and sleeps until a moment."""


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
    deadline: float | None = None


@dataclass(frozen=True)
class Finally:
    body: tuple
    cleanup: Step
    in_context: bool = False
    """It is written with `async with`."""


@dataclass(frozen=True)
class Together:
    branches: tuple[tuple, ...]
    limit: int | None = None


@dataclass(frozen=True)
class Race:
    branches: tuple[tuple, ...]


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
            case Finally(body, cleanup):
                yield from walk((*body, cleanup))
            case Together(branches) | Race(branches):
                yield from walk(sum(branches, ()))


def _is_a_bare_child(item, *more):
    return not more and isinstance(item, Step) and item.is_saga == "await" and not item.undo


def _seen_out(part):
    """Move each child with no undo into a step. Where it may be stopped unseen, it is refused."""
    match part:
        case tuple():
            return (*map(_seen_out, part),)
        case Step() if _is_a_bare_child(part):
            return replace(part, is_saga=None)
        case Try(body, handler):
            return Try(_seen_out(body), _seen_out(handler))
        case Nested(body) | Finally(body):
            return replace(part, body=_seen_out(body))
        case Together(branches) | Race(branches):
            return replace(part, branches=_seen_out(branches))
    return part


FAILURES = ("fails before", "fails after", "hangs", "late")


def scenarios():
    """A Hypothesis strategy for one saga on its own: it has only the plainest kinds."""
    from hypothesis import strategies  # Here, since it is slow to import and seeds do without it.

    randoms = strategies.randoms(use_true_random=False)
    return randoms.map(lambda random: Author(random, in_company=False).scenario())


class Author:
    """Makes up one scenario. Each choice lists the simplest first, for Hypothesis to shrink to."""

    def __init__(self, random, *, in_company=True, generation=0):
        self._random = random
        self._in_company = in_company
        self._generation = generation
        self._races = 0
        self._names = (f"s{number}" for number in count())
        self._health = random.choice([200, 40, 20, 8])  # Where much fails, no saga gets far.

    def scenario(self):
        choice = self._random.choice
        pipeline = self._one_in(10)
        body = self._block(
            self._generation, least=choice([1, 3 - self._generation]), forward=pipeline
        )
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
            race=deeper * self._in_company,
            nested=deeper,
            catch=2 * deeper,
            sleep=1,
            receive=2,
            error=1,
            cleanup=2 * (depth < 3 and self._in_company),
        ):
            case "step":
                return self._step(place["forward"], place["in_branch"])
            case "together":
                place["in_branch"] = True
                branches = tuple(self._block(depth + 1, **place) for _ in range(choice([2, 3, 1])))
                return Together(branches, choice([None, None, 1, 2]))
            case "race":
                place["in_branch"] = True
                self._races += 1
                branches = tuple(self._block(depth + 1, **place) for _ in range(choice([2, 1, 3])))
                self._races -= 1
                lone = next((it for it in branches if _is_a_bare_child(*it)), None)
                branches = tuple(it if it is lone else _seen_out(it) for it in branches)
                return Race(branches + ((Sleep(choice([0.05, 0.5, 3])),),) * self._one_in(2))
            case "nested":
                place["forward"] |= place["pivoted"] and self._one_in(2)
                if place["forward"] and self._races:  # where a pipeline is refused
                    return self._step(True, True)
                hurried = not place["forward"] and self._seldom(3)
                deadline = choice([0.05, 0.5, 3]) if hurried else None
                place["pivoted"] &= not hurried  # so that no deadline can stop a pipeline
                body = self._block(depth + 1, **place)
                return Nested(_seen_out(body) if hurried else body, place["forward"], deadline)
            case "cleanup":
                conduct = Conduct(first=choice([(), (), FAILURES[:2]]), takes=choice([0, 0.1]))
                cleanup = Step(next(self._names), undo=None, conduct=conduct)
                return Finally(self._block(depth + 1, **place), cleanup, self._one_in(2))
            case "catch":
                body = self._block(depth + 1, **place)
                return Try(body, self._block(depth + 1, least=0, **place))
            case "sleep":
                return Sleep(choice([0, 0.3, 5, -1]), until=self._seldom(2))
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
        return self._varied(step) if self._in_company else step

    def _varied(self, step):
        choice = self._random.choice
        if step.undo == "result" and self._one_in(3):
            step = replace(step, undo="bare result")
        # It gets through just as a person is answering for it.
        slow_to_recover = Conduct(first=(choice(FAILURES[:2]),) * choice([3, 5]), takes=0.7)
        if step.mode != "plain" and self._one_in(10):
            step = replace(step, conduct=slow_to_recover)
        elif step.mode != "pivot" and self._one_in(self._health):
            step = replace(step, conduct=replace(step.conduct, then="refuses after", first=()))
        if step.undo and self._one_in(25):
            hangs = Conduct(first=("hangs",))  # This takes five minutes, so it must be rare.
            step = replace(step, undo_conduct=hangs if self._one_in(12) else slow_to_recover)
        if self._generation < 2 and self._one_in(12 + 12 * self._generation):
            return self._with_children(step)
        kind = self._weighted(usual=8, limited=2, forgetful=1, stamped=1)
        return step if kind == "usual" else replace(step, **{kind: True})

    def _with_children(self, step):
        kind = self._weighted(in_step=3, direct=3, start=1, in_undo=3 * bool(step.undo))
        if kind == "start":
            return Step(step.name, undo=None, calls=(self._call(),), is_saga="start")
        if kind == "direct":
            undo, calls = step.undo and "arguments", (self._call(),)
            return replace(step, undo=undo, conduct=Conduct(), calls=calls, is_saga="await")
        calls = tuple(self._call(self._one_in(3)) for _ in range(self._random.randint(1, 2)))
        step = replace(step, at_once=self._one_in(2))
        if kind == "in_undo":
            return replace(step, undo_calls=calls)
        # A child can take any time, so it goes only with a step that has no timeout.
        conduct = Conduct() if step.conduct.needs_timeout else step.conduct
        return replace(step, conduct=conduct, calls=calls, limited=self._one_in(3))

    def _call(self, optional=False):
        scenario = Author(self._random, generation=self._generation + 1).scenario()
        # A fresh child would give its own children the ids that the last one used.
        return Call(scenario, self._generation == 0 and self._one_in(3), optional)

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

    def _seldom(self, n):
        return self._in_company and self._one_in(n)

    def _one_in(self, n):
        return self._random.randint(1, n) == n
