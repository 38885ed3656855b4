"""A plan is all that one run will do and suffer: its sagas, their faults, and the kills."""

from msgspec import Struct

REFUSES = "refuses"
FAILS_BEFORE = "fails before its effect"
FAILS_AFTER = "fails after its effect"
HANGS_BEFORE = "hangs before its effect"
HANGS_AFTER = "hangs after its effect"
FAILURES = (REFUSES, FAILS_BEFORE, FAILS_AFTER, HANGS_BEFORE, HANGS_AFTER)
HOLDS = "holds until the caller has a verdict"


class Data(Struct, tag=True, omit_defaults=True, repr_omit_defaults=True):
    pass


class Faults(Data):
    """What a bank does to the first calls that reach it, and to all later ones."""

    first: tuple[str, ...] = ()
    then: str = ""

    def on_call(self, earlier_calls):
        return self.first[earlier_calls] if earlier_calls < len(self.first) else self.then

    @property
    def hang(self):
        return bool({HANGS_BEFORE, HANGS_AFTER} & {*self.first, self.then})


class Step(Data):
    name: str
    mode: str = "plain"
    """Or "settled", or "pivot"."""
    attempts: int = 2
    faults: Faults | None = None
    undo_faults: Faults | None = None
    undo_takes_result: bool = False
    latency: float = 0


class Sleep(Data):
    seconds: float


class Nested(Data):
    name: str
    parts: "list[Part]"


class Together(Data):
    branches: "list[list[Part]]"
    limit: int | None = None


class Try(Data):
    """The body catches the failure of `guarded`, and runs `fallback` in its place."""

    guarded: "Part"
    fallback: "list[Part]"


Part = Step | Sleep | Nested | Together | Try


class Order(Data):
    """One saga, and how its caller behaves."""

    id: str
    parts: list[Part]
    delay: float = 0
    detached: bool = False
    deadline: float | None = None
    cancel_at: str | None = None
    """The caller cancels once this step has reached its bank."""
    cancel_by: str = "id"
    """Or "task": it cancels the task that awaits the saga."""
    after_crash: str = "calls again"
    """Or it only "waits", or it "cancels" before the runtime is open again."""


class Kill(Data):
    """SIGKILL at a process's n-th boundary: before or after a journal write or an effect."""

    boundary: int
    delay: float = 0
    """A delay puts the kill inside whatever comes next, such as a transaction."""


class Plan(Data):
    orders: list[Order]
    kills: list[Kill] = []
    """One for each process in turn. The one after these is left to finish."""
    step_grace: float = 30

    def __str__(self):
        lines = [*self.orders, *self.kills, f"step_grace={self.step_grace}"]
        return "\n".join(map(str, lines))


def inside(part):
    """List the parts that stand directly in this one, or in this list."""
    match part:
        case list():
            return part
        case Nested() | Order():
            return part.parts
        case Together():
            return part.branches
        case Try():
            return [part.guarded, part.fallback]
    return []


def walk(part):
    yield part
    for inner in inside(part):
        yield from walk(inner)


def steps_of(part):
    return [found for found in walk(part) if isinstance(found, Step)]
