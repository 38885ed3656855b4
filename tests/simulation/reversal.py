"""Once all is at rest, a person has some of the committed sagas reversed."""

import asyncio
from contextlib import suppress

from saga import DefinitionError, current
from tests.simulation import people
from tests.simulation.faults import FAULTS


class Reversal:
    """The services as one saga's reversal finds them. Its faults are the cluster's alone."""

    def __init__(self, world, case):
        self.id = f"{case.id}#reversal"
        self._world, self._case = world, case
        self._log = world.database.logs[self.id]
        self._left = set(case.service.not_undone)
        self._undone = set()

    async def ask_for(self):
        world, case = self._world, self._case
        case.add_faults((world.random.randint(1, 4), world.random.choice([*FAULTS])) for _ in "12")
        await asyncio.gather(*(people.insist(world, self._request) for _ in "12"))

    async def _request(self, runtime):
        case = self._case
        is_final = case.service.pivots or case.scenario.pipeline or case.ended_by_hand
        is_final = is_final or any(r.get("mode") == "pivot" for r in self._returned_steps())
        try:
            handle = await runtime.reverse(case.id)
        except DefinitionError as refusal:
            if "No live node" in str(refusal):
                raise people.Gone from None
            case.expect(case.state != "done" or is_final, f"it was not reversed: {refusal}")
            return
        case.expect(case.state == "done" and not is_final, "it was reversed, and may not be")
        async for status in handle.watch():
            if "key_ttl" in (status.stuck_on or ""):  # as after a long outage
                with suppress(DefinitionError):  # The other asker has seen to it.
                    await runtime.retry(self.id)
        named = " ".join(await handle.result())
        case.expect(not self._left, f"its reversal ended with effects left: {sorted(self._left)}")
        for name in sorted(case.service.effects):
            step = case.steps[name]
            is_named = step.is_saga or f"(position {case.service.positions[name]})" in named
            case.expect(step.undo or is_named, f"its reversal does not name {name}")

    def _returned_steps(self):
        log = self._case.log
        return [record for record in log.steps if log.at(record["position"], "done")]

    async def undo_result(self, result):
        name = self._case.service.name_at(current().position)
        self._case.expect(result == f"did {name}", f"the reversal of {name} got {result!r}")
        await self.undo(name)

    async def undo(self, name):
        case, position = self._case, current().position
        case.note(f"its reversal undoes {name}")
        case.expect(case.service.name_at(position) == name, f"{name} is reversed at {position}")
        case.expect(current().key == f"{case.id}#{position}.undo", f"{name} has another key")
        case.expect(current().cause is None, f"the reversal of {name} has a cause")
        case.expect(self._log.at(position, "undoing"), f"{name} was reversed before its intent")
        if name not in self._undone:
            case.expect(name in self._left, f"{name} was reversed, and had no effect")
            case.service.expect_last_first(name, position, sorted(self._left))
        self._left.discard(name)
        self._undone.add(name)
        await self._world.boundary(case.id)
