"""Callers and operators. They outlive processes, and act through whichever one is serving."""

import asyncio
import json
from contextlib import suppress
from functools import partial

from saga import DefinitionError, IdConflict, NoSuchSaga, Pending, SagaEnded, StoreUnavailable


class Gone(Exception):
    """The process that was asked gave no answer, and never will."""


NO_ANSWER = (Gone, StoreUnavailable, Pending)
MISFIT = 88213
"""What is sent where a string is wanted."""


class Client:
    """What callers and faults need of a saga that has a judge of its own."""

    def __init__(self, world, saga_id, scenario):
        self.id, self.scenario, self.log = saga_id, scenario, world.database.logs[saga_id]
        self.signals_due, self.calls, self.told = asyncio.Event(), [], []
        self.cancel_asked = self.cancel_won = self.abandoned = False
        self.desk, self.may_work_by_hand = asyncio.Lock(), False
        self._world = world

    def tell(self, outcome):
        self.note(f"a caller gets {outcome!r}")
        self.told.append(outcome)

    def note(self, what):
        self._world.trace.note(self.id, what)

    def expect(self, holds, wrong):
        if not holds:
            self._world.trace.wrong(self.id, wrong)


async def call(world, case):
    """Call the saga, and call again under the same id until there is an answer."""
    await asyncio.sleep(world.plan.spread * world.random.random())
    saga = _as_asked(case)

    async def request(runtime):
        case.calls.append(asyncio.current_task())
        case.note("is called")
        await _hear(case, saga(case.argument))

    await insist(world, request, works=not case.scenario.remote_caller)


async def start(world, case):
    """Start the saga and leave, so that only the nodes see it through. Then ask how it went."""
    await asyncio.sleep(world.plan.spread * world.random.random())
    saga = _as_asked(case)

    async def request(runtime):
        case.note("is started")
        await saga.start(case.argument)
        case.expect(case.log, "start returned before the saga was in the journal")

    await insist(world, request, works=not case.scenario.remote_caller)
    if world.random.random() < 0.8:
        await case.log.until("end")
    await insist(world, lambda runtime: _hear(case, runtime.handle(case.id).result()))


def _as_asked(case):
    """`deadline=None` would lift the one that each round of the saga has."""
    saga, deadline = case.saga.options(id=case.id), case.scenario.deadline
    return saga.options(deadline=deadline) if deadline else saga


async def signal(world, case, name):
    """Send the signal, and then another of its name, which must not overtake it."""
    await case.log.until("head")
    with suppress(TimeoutError):
        async with asyncio.timeout(world.random.choice([0, 2, 20]) * world.random.random()):
            await case.signals_due.wait()

    async def send(runtime, key, value):
        try:
            await runtime.signal(case.id, name, value, key=key)
        except SagaEnded:
            over = case.log.ended or case.log.all("marker") or case.log.all("abort")
            case.expect(over, f"the signal {name} was turned away")
        else:
            kept = [(record["name"], record["key"]) for record in case.log.all("signal")]
            case.expect(kept.count((name, key)) == 1, f"the signal {name} is not kept once")

    if world.random.random() < 0.15:
        await insist(world, lambda runtime: send(runtime, "misfit", MISFIT))
        await asyncio.sleep(world.random.choice([0, 2]))
    await insist(world, lambda runtime: send(runtime, "first", f"signal {name}"))
    if world.random.random() < 0.3:
        await insist(world, lambda runtime: send(runtime, "second", "out of turn"))


async def cancel(world, case):
    async def request(runtime):
        case.cancel_asked = True
        won = await runtime.cancel(case.id)
        case.note(f"cancel gives {won}")
        case.cancel_won |= won
        log = case.log
        pivots = [record for record in log.all("entered") if record.get("mode") == "pivot"]
        decided = log.ended or log.first("marker") or log.first("abort") or pivots
        decided = decided or log.first("latecancel")
        case.expect(decided, f"cancel gave {won}, and the saga is still free to commit")

    await case.log.until("head")
    await insist(world, request)


async def retry(world, case):
    await case.log.until("head")
    try:
        await insist(world, lambda runtime: runtime.retry(case.id))
    except DefinitionError:
        case.expect(case.log.first("pause"), "a retry was refused")


async def pause(world, case):
    """Pause it for a while. A write that was given up may pause it again, long after."""
    await case.log.until("head")
    await insist(world, lambda runtime: runtime.pause(case.id))
    case.expect(case.log.first("pause") or case.log.ended, "pause returned, and left no record")
    while not case.log.ended:
        # An answer that does not fit brings back the pause under which it was given.
        if case.log.paused or case.log.fold().paused:
            await asyncio.sleep(world.random.choice([0, 0.1, 3]))
            async with case.desk:
                if case.may_work_by_hand:  # No resume is on its way, which could drop the call.
                    await _work_by_hand(world, case)
                case.may_work_by_hand = False
            await insist(world, lambda runtime: runtime.resume(case.id))
        else:
            await case.log.growth()


async def _work_by_hand(world, case):
    """Do some of what a pause holds back, in place of calls that would have worked."""
    service, fold = case.service, case.log.fold()
    for position, call in (fold.withheld or {}).items() if fold.is_quiet else ():
        is_undo = call.value is None
        step = case.steps.get(json.loads(fold.slot_at(position).entered.args).get("name"))
        if not step or step.calls or step.undo_calls or step.conduct.then != "works":
            continue
        if world.random.random() < 0.2 or case.ended_by_hand:
            continue
        service.positions[step.name] = position
        (service.revert if is_undo else service.apply)(step.name)
        word = {"position": position} | ({} if is_undo else {"result": f"did {step.name}"})
        case.note(f"a person resolves {word}, which the pause holds back")
        earlier = len(case.log.at(position, "resolve"))
        try:
            await insist(world, partial(_answer_at_rest, case.id, word))
        except DefinitionError as error:  # which is right only if an earlier try has landed
            is_taken = case.log.at(position, "resolve")[earlier:] or case.ended_by_hand
            case.expect(is_taken, f"the answer for {step.name} was turned away: {error}")


async def _answer_at_rest(saga_id, word, runtime):
    """A node that has taken a paused saga up, as for a signal, must let go of it first."""
    try:
        await runtime.resolve(saga_id, **word)
    except DefinitionError as error:
        if "may have a call in flight" in str(error):
            raise Gone from None
        raise


async def declare_dead(world, process):
    await insist(world, lambda runtime: runtime.declare_dead(process.name), avoid=process)


async def be_on_call(world, case):
    """Answer, truthfully, for whatever the saga is stuck on."""
    await case.log.until("stuck")
    while not case.log.ended:
        await asyncio.sleep(world.random.choice([0.01, 0.5, 3]))
        if word := _look_into(case):
            if "result" in word and "position" in word and world.random.random() < 0.2:
                await resolve(world, case, word | {"result": MISFIT})
            if world.random.random() < 0.3:
                word.pop("position", None)
            if world.random.random() < 0.3:
                world.spawn(resolve(world, case, word, after=world.random.choice([0, 0.5, 3])))
            await resolve(world, case, word)
        elif not case.log.ended:
            await case.log.growth()


async def resolve(world, case, word, after=0):
    await asyncio.sleep(after)
    case.note(f"a person resolves {word}")
    # A DefinitionError means that the saga has moved on, or that an earlier try landed.
    with suppress(DefinitionError, *NO_ANSWER):
        process = await world.serving()
        await process.ask(lambda runtime: runtime.resolve(case.id, **word))


def _look_into(case):
    """Put right one thing that only a person can, and give the arguments for `resolve`."""
    service, fold = case.service, case.log.fold()
    for position, stuck in fold.stuck.items():
        if stuck.cause in ("undo", "step", "expired"):
            step = case.steps[name := service.name_at(position)]
            if case.log.at(position, "undoing"):
                service.revert(name)
                return {"position": position}
            if step.is_saga and not _is_hopeless(case.family.of(step.calls)):
                continue
            if name in service.effects and step.conduct.then != "refuses after":
                case.answers[name] = "works"
                return {"position": position, "result": f"did {name}"}
            case.answers[name] = "refuses"
            service.effects.discard(name)
            service.refuse(name)
            return {"position": position, "refused": True, "note": name}
        if stuck.cause == "body" and fold.last_refusals:
            name = service.name_at(position := [*fold.last_refusals][-1])
            if not case.steps[name].is_saga:
                case.answers[name] = "works"
                service.effects.add(name)
                service.positions[name] = position  # It may never have been called.
                return {"position": position, "result": f"did {name}"}
        if stuck.cause == "body":
            case.ended_by_hand = True
            return {"end": "done", "result": ["by hand"]}
    return None


def _is_hopeless(children):
    """The last has failed, and no fresh one will follow, or many have failed before it."""
    if not children or children[-1].state not in ("failed", "cancelled"):
        return False
    heard = children[-1].origin.parent.log.all("heard")
    stays = any("remains" in record for record in heard if record["id"] == children[-1].id)
    return stays or len(children) > 6


async def _hear(case, waiting):
    try:
        outcome = await waiting
    except NO_ANSWER as error:
        case.note(f"a caller gets {error!r}")
        raise
    except Exception as error:
        outcome = error
    case.tell(outcome)


async def insist(world, request, **which):
    """Make the request until some process sees it through."""
    pause = 0.1
    while True:
        process = await world.serving(**which)
        with suppress(*NO_ANSWER):
            try:
                return await process.ask(request)
            except (NoSuchSaga, IdConflict) as error:
                if world.database.logs[error.saga_id].first("purged"):
                    return None
                raise
        await asyncio.sleep(pause := min(2 * pause, 10))
