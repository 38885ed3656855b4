"""`explore` follows a body down its other paths."""

import pytest

from saga import Refused, current, idempotent, receive, saga, step
from saga.testing import explore

rooms: set[str] = set()
closed: set[str] = set()
HOOKS = {"reset": rooms.clear, "observe": lambda: rooms}


@idempotent
async def book(hotel: str) -> None:
    if current().key in closed:
        raise Refused("cancelled")
    rooms.add(hotel)


async def cancel(hotel: str) -> None:
    closed.add(current().step_key)
    rooms.discard(hotel)


@idempotent
async def note(text: str = "") -> None: ...


@pytest.mark.parametrize("wrong", ["ibis", "tent", None])
async def test_a_fallback_that_differs_only_in_its_arguments_gets_faults_of_its_own(wrong):
    @saga
    async def stay() -> None:
        for hotel in "ritz", "ibis", "hostel", "tent":
            try:
                await step(book, hotel).undo(cancel, "ritz" if hotel == wrong else hotel)
            except Refused:
                continue
            return

    if wrong:
        with pytest.raises(AssertionError, match=f"(?s)then .*{wrong}"):
            await explore(stay, **HOOKS)
    else:
        assert any(run.endswith("late step at book#3") for run in await explore(stay, **HOOKS))


async def test_a_body_with_endless_fallbacks_is_not_explored_for_ever():
    @saga
    async def stay() -> None:
        for number in range(10**6):
            try:
                await step(book, f"room {number}").undo(cancel, f"room {number}")
                break
            except Refused:
                pass

    assert 3 < len(await explore(stay, only="refusal", **HOOKS)) < 20


@pytest.mark.parametrize("has_undo", [False, True])
async def test_the_path_after_a_timeout_is_explored(has_undo):
    @saga
    async def stay() -> None:
        try:
            hotel = await receive("choice", str, timeout=60)
            await step(book, hotel).undo(cancel, hotel)
        except TimeoutError:
            fallback = step(book, "ibis")
            await (fallback.undo(cancel, "ibis") if has_undo else fallback)

    run = "no signal at receive#0, then deadline at book#1"
    if has_undo:
        assert run in await explore(stay, signals={"choice": "ritz"}, **HOOKS)
        assert await explore(stay, signals={"choice": "ritz"}, only=run, **HOOKS) == [run]
    else:
        with pytest.raises(AssertionError, match=f"(?s){run}.*An undo is missing"):
            await explore(stay, signals={"choice": "ritz"}, **HOOKS)


async def test_each_receive_goes_without_in_turn_and_the_signal_then_comes_late():
    @saga
    async def stay() -> None:
        nights = await receive("answer", int)
        while True:
            try:
                hotel = await receive("answer", str, timeout=0.5)
                break
            except TimeoutError:
                await step(note, "a reminder")
        await step(book, f"{hotel} {nights}").undo(cancel, f"{hotel} {nights}")

    runs = await explore(stay, signals=[("answer", "ritz"), ("answer", 2)], **HOOKS)
    assert {"no signal at receive#0", "no signal at receive#1"} <= set(runs)
    assert "no signal at receive#1, then crash at note#2 (after it)" in runs


async def test_a_timeout_that_nothing_catches_after_the_pivot_is_found():
    @saga
    async def stay() -> None:
        await step(book, "ritz").pivot()
        await receive("arrived")
        await receive("paid", timeout=60)

    with pytest.raises(AssertionError, match=r"(?s)with no signal at receive#2.*stuck"):
        await explore(stay, signals={"arrived": 1, "paid": 1}, **HOOKS)


async def test_the_skip_that_is_offered_for_law_3_works():
    @saga
    async def stay() -> None:
        await step(idempotent(rooms.add), "ritz").undo(rooms.discard, "ritz")

    with pytest.raises(AssertionError, match=r"(?s)Law 3.*third party.*skip='late step'"):
        await explore(stay, **HOOKS)
    await explore(stay, skip="late step", **HOOKS)
