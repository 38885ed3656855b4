"""Puts a medley on: its sagas, and the people who call, signal, watch, reverse and rescue them."""

import asyncio
import json
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, count

from saga import DefinitionError, SagaEnded
from tests.simulation import people
from tests.simulation.database import EPOCH
from tests.simulation.faults import at_boundaries
from tests.simulation.medley.judge import judge
from tests.simulation.medley.lives import Life
from tests.simulation.medley.sagas import Sagas
from tests.simulation.medley.shop import Shop
from tests.simulation.move import move_the_journal

TAGS = {"tenant": "t1"}


class Stage:
    prefixes = ("mix-", "tick@", "$saga/")

    def __init__(self, world, medley):
        self.medley, self._world = medley, world
        self.next_boundary = at_boundaries(medley.faults)
        self.shop = Shop(world, self)
        self._sagas = Sagas(medley, self.shop)
        self.sagas = self._sagas.served
        self.roots = [Life(world, self, f"mix-{script}", script) for script in medley.roots]
        self.lives = {life.id: life for life in self.roots}
        self._words, self._moves_at = count(), medley.moves_at

    def case_for(self, saga_id):
        life = self.lives.get(saga_id.removesuffix("#reversal"))
        return life or self._world.random.choice(self.roots)

    def children_of(self, key):
        return [life for life in self.lives.values() if life.head and life.step_key == key]

    def tags_of(self, life):
        if life.parent:
            return self.tags_of(self.lives[life.parent.id.removesuffix("#reversal")])
        return TAGS if life in self.roots else {}

    def follow(self, saga_id, record):
        """A record has just landed."""
        world, is_reversal = self._world, saga_id.endswith("#reversal")
        if record["is"] == "head":
            life = self.lives.setdefault(saga_id, Life(world, self, saga_id))
            world.spawn(self._be_on_call(life))
            if life.script in self.medley.reversed and not is_reversal:
                life.is_to_be_reversed = True
                world.errands.append(world.spawn(self._reverse(life)))
        elif record["is"] == "end" and world.plan.keep and self.lives[saga_id].log.first("signal"):
            world.spawn(self._account_for_signals(self.lives[saga_id]))
        elif record["is"] == "entered" and "signal" in record and not is_reversal:
            world.spawn(self._signal(self.lives[saga_id], record["signal"], [0, 0, 0.3, 2]))
        if record["is"] == self._moves_at and world.random.random() < 0.5:
            self._moves_at = None
            world.errands.append(world.spawn(move_the_journal(world)))
        if life := self.lives.get(saga_id.removesuffix("#reversal")):
            self._follow_locks(life, world.database.logs[saga_id], record, is_reversal)

    def _follow_locks(self, life, log, record, is_reversal):
        """A reversal's own locks count as the original's. Its other records are copies."""
        position = record.get("position", "")
        if record["is"] in ("end", "continued"):
            life.locks.clear()
        elif is_reversal and not position.startswith("-"):
            return
        elif record["is"] == "unwound":
            kept = (at for at in life.locks if not f"{at}.".startswith(f"{position}."))
            life.locks = {at: life.locks[at] for at in kept}
        elif record["is"] == "done" and (asked := log.at(position, "entered")[0])["name"] == "lock":
            life.locks[position] = json.loads(asked["args"])["keys"]
            for key in life.locks[position]:
                users = {x for x in self.lives.values() if key in chain(*x.locks.values())}
                self.shop.check_room(life, key, users)

    def people(self):
        world, medley = self._world, self.medley
        for life in self.roots:
            life.saga = self._sagas.of(life.argument).options(tags=TAGS)
            if after := life.scenario.rounds[0].after:
                life.saga = life.saga.options(at=datetime.fromtimestamp(EPOCH + after, UTC))
            yield world.random.choice([people.call, people.start])(world, life)
            yield self._signal(life, "x", [0])
        yield self._watch(self.roots[0])
        if medley.ticking is not None:
            yield asyncio.sleep(7)

    def judge(self):
        judge(self._world, self)

    async def _signal(self, life, name, delays):
        """Each `receive` brings on one signal. Now and then an earlier one is sent again."""
        world, number = self._world, next(self._words)
        await life.log.until("head")
        await asyncio.sleep(world.random.choice(delays))

        async def send(runtime, name, key):
            with suppress(SagaEnded):
                await runtime.signal(life.id, name, f"word{key}", key=key)
                life.accepted[name, key] = f"word{key}"

        await people.insist(world, lambda runtime: send(runtime, name, str(number)))
        if life.accepted and world.random.random() < 0.3:
            again = world.random.choice([*life.accepted])
            await people.insist(world, lambda runtime: send(runtime, *again))

    async def _account_for_signals(self, life):
        """No purge takes a saga that has unread signals, until a person has seen to them."""

        async def request(runtime):
            with suppress(DefinitionError):  # It has none, or an earlier try has landed.
                await runtime.resolve(life.id, note="seen to")

        await people.insist(self._world, request)

    async def _watch(self, life):
        async def watch(runtime):
            with suppress(SagaEnded):
                news = await runtime.handle(life.id).published("news", str)
                said = [record["value"] for record in life.log.all("published")]
                life.expect(f'"{news}"' in said, f"{news} was never published")
            rounds = [status.round async for status in runtime.handle(life.id).watch()]
            life.expect(rounds == sorted(rounds), f"a watcher saw the rounds {rounds}")
            life.expect(life.state, "a watch ended before the saga")

        async def find(runtime):
            found = [status.id for status in await runtime.list(tags=TAGS, prefix=life.id)]
            life.expect(life.id in found or life.log.first("purged"), "its tags do not find it")

        await life.log.until("head")
        await people.insist(self._world, watch)
        await people.insist(self._world, find)

    async def _reverse(self, life):
        """Ask for it while the others still run."""

        async def request(runtime):
            try:
                await (await runtime.reverse(life.id)).result()
            except DefinitionError as refusal:
                if "No live node" in str(refusal):
                    raise people.Gone from None
                fold = life.log.fold()
                is_final = life.state != "done" or fold.pivot or fold.head.forward_only
                is_final = is_final or fold.ended_by_hand or "part of" in str(refusal)
                life.expect(is_final, f"it was not reversed: {refusal}")
            except Exception:
                if not (life.reversal and life.reversal.log.first("stuck")):
                    raise

        await life.log.until("end")
        await asyncio.sleep(self._world.random.choice([0, 0, 1]))
        await people.insist(self._world, request)

    async def _be_on_call(self, life):
        """Answer for what no script can get out of. The judge checks that there was cause."""
        await life.log.until("stuck")
        while not life.state:
            await asyncio.sleep(self._world.random.choice([0.05, 2, 10]))
            for word in self._answers_for(life):
                await people.resolve(self._world, life, word)

    def _answers_for(self, life):
        saga_id = life.id.removesuffix("#reversal")
        for position, stuck in life.log.fold().stuck.items():
            is_undo = bool(life.log.at(position, "undoing"))
            children = self.children_of(f"{saga_id}#{position}{'.undo' * is_undo}")
            if "none of them can turn back" in stuck.why or self._world.random.random() < 0.2:
                yield {"end": "failed"}
            elif (key := f"{saga_id}#{position}") in self.shop.deeds and is_undo:
                self.shop.revert(self.lives[saga_id], key)
                yield {"position": position}
            elif children and all(child.state in ("failed", "cancelled") for child in children):
                if is_undo:
                    self.shop.revert(life, f"{saga_id}#{position}")
                yield {"position": position} | ({} if is_undo else {"refused": True})
