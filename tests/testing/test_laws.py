"""Each flaw in a service is caught, at its step and under its law."""

import re

import pytest

from saga import Refused, Retry, Unknown, current, idempotent, saga, step, together
from saga.testing import explore
from tests.testing.depot import Depot

FLAWS = {
    "step repeats": ("repeated step", "Law 1 "),
    "refuses a repeat": ("repeated step", "Law 1 "),
    "undo repeats": ("repeated undo", "Law 2 is broken: an undo can be repeated"),
    "undo harms": ("lost request", "Law 2 is broken: an undo is harmless"),
    "undo raises": ("lost request", "Law 2 is broken: an undo is harmless"),
    "no undo": ("deadline", "An undo is missing"),
    "undo does nothing": ("deadline", "An undo is incomplete"),
    "accepts late": ("late step", "Law 3 "),
    "forgets the key": ("late step", "Law 3 "),
}


async def caught(saga, depot, **options):
    """Give the lines of the failure, once its `only=` has been seen to repeat it."""
    with pytest.raises(AssertionError) as first:
        await explore(saga, **depot.hooks, **options)
    only = re.search(r"only='(.*)'", str(first.value))[1]
    with pytest.raises(AssertionError) as again:
        await explore(saga, **depot.hooks, only=only)
    assert str(again.value) == str(first.value)
    return str(first.value).splitlines()


@pytest.mark.parametrize("flaw", FLAWS)
@pytest.mark.parametrize(("item", "label"), [("a", "take#0"), ("b", "take#1")])
async def test_a_flaw_is_named_with_its_step_fault_and_law(flaw, item, label):
    depot, (fault, law) = Depot(flaw, item), FLAWS[flaw]

    @saga
    async def two() -> None:
        await depot.hold("a")
        await depot.hold("b")

    headline, blame, *_ = await caught(two, depot)
    assert f"{fault} at {label}" in headline
    assert blame.startswith(law)
    assert re.findall(r"take#\d", blame) == [label]


@pytest.mark.parametrize("flaw", FLAWS)
async def test_a_flaw_in_a_branch_is_not_blamed_on_its_siblings(flaw):
    depot = Depot(flaw, "b", delay=0.5)

    @saga
    async def wide() -> None:
        await together(*map(depot.hold, "abc"))

    _, blame, *_ = await caught(wide, depot)
    assert blame.startswith(FLAWS[flaw][1])
    assert re.findall(r"take#[\d.]*\d", blame) == ["take#0.1.0"]


@pytest.mark.parametrize(
    ("flaw", "only", "law"),
    [
        ("no undo", "refusal", "An undo is missing: take#2"),
        ("no undo", "lost reply", "An undo is missing: take#2"),
        ("undo does nothing", "repeated undo", "An undo is incomplete"),
        ("undo harms", "late step", "Law 2 is broken: an undo is harmless"),
        ("step repeats", "crash", "Law 1 "),
        ("undo repeats", "crash", "Law 2 is broken: an undo can be repeated"),
    ],
)
async def test_the_law_is_the_same_whichever_fault_finds_the_flaw(flaw, only, law):
    depot = Depot(flaw)
    assert (await caught(depot.five, depot, only=only))[1].startswith(law)


async def test_a_step_with_one_attempt_is_still_repeated_by_a_crash():
    depot = Depot("step repeats", "a")

    @saga
    async def once() -> None:
        await depot.hold("a").retry(Retry(attempts=1))

    headline, blame, *_ = await caught(once, depot)
    assert "crash at take#0" in headline
    assert blame.startswith("Law 1 ")


async def test_a_service_that_forgets_its_refusal_is_caught():
    depot = Depot()

    @idempotent
    async def upgrade() -> None:
        if depot.held["a"] or depot.keys.get(current().key) == "undone":
            raise Refused("no room")
        depot.apply("upgrade", current().key)

    @saga
    async def optional() -> None:
        await depot.hold("a")
        try:
            await step(upgrade).settle().undo(depot.give, "upgrade")
        except Refused:
            return

    headline, blame, *_ = await caught(optional, depot)
    assert "late step at upgrade#1" in headline
    assert blame.startswith("Law 3 ")


async def test_an_undo_that_ignores_an_unknown_outcome_is_caught():
    depot = Depot()

    async def give_if_known(result: Unknown | None):
        if result is None or current().step_key not in depot.keys:
            depot.revert("a", current().step_key)

    @saga
    async def careless() -> None:
        await step(depot.take, "a").undo(give_if_known)

    headline, blame, *_ = await caught(careless, depot)
    assert "lost reply at take#0" in headline
    assert "Unknown" in blame


@pytest.mark.parametrize(
    ("flaw", "at", "law"),
    [
        ("no undo", "fallback", "An undo is missing: take#1"),
        ("undo harms", "a", "Law 2 is broken: an undo is harmless"),
    ],
)
async def test_flaws_are_found_where_the_body_catches_faults(flaw, at, law):
    depot = Depot(flaw, at)

    @saga
    async def flexible() -> None:
        try:
            await depot.hold("a")
        except Exception:
            await depot.hold("fallback")

    assert (await caught(flexible, depot))[1].startswith(law)


async def test_a_body_that_reads_the_world_is_caught_on_replay():
    depot = Depot()

    @saga
    async def peeking() -> None:
        await depot.hold("b" if depot.held["a"] else "a")

    assert "replayed" in (await caught(peeking, depot))[1]


async def test_a_flaw_in_a_saga_that_a_step_calls_is_caught():
    depot = Depot("step repeats")

    @idempotent
    async def delegate() -> None:
        await depot.five()

    @saga
    async def parent() -> None:
        await step(delegate).pivot()

    _, blame, *_ = await caught(parent, depot)
    assert blame.startswith("Law 1 ")
    assert "take#0/0#2" in blame
