"""Turns a seed into a plan."""

import itertools
from random import Random

from tests.chaos.plans import (
    FAILURES,
    HOLDS,
    REFUSES,
    Faults,
    Kill,
    Nested,
    Order,
    Plan,
    Sleep,
    Step,
    Together,
    Try,
    steps_of,
)

REPEATABLE = tuple(fault for fault in FAILURES if fault != REFUSES)


def seeded_plan(seed):
    random = Random(seed)
    count = random.choice([1, 1, 2, 3, 4])
    orders = [Author(random, pace=0.002).order(f"order-{n}") for n in range(count)]
    for order in orders:
        order.after_crash = random.choice(["calls again"] * 4 + ["waits", "cancels"])
    # Each death leaves less to do, and a kill past the last boundary would hit nothing.
    reach = 2 * sum(len(steps_of(order)) for order in orders) + 4
    kills = [
        Kill(random.randint(1, max(4, reach // life)), random.choice([0, 0, 0, 0.0003, 0.001]))
        for life in range(1, 1 + random.choice([0, 1, 1, 1, 2, 2, 3, 5]))
    ]
    return Plan(orders, kills, step_grace=random.choice([0.01, 30]))


class Author:
    """Makes up one saga that can always end. `pace` is about how long a call takes."""

    def __init__(self, random, pace):
        self._random = random
        self._pace = pace
        self._numbers = itertools.count()
        self._pivoted = False

    def order(self, saga_id):
        random = self._random
        parts = self._parts(depth=0, most=4)
        if random.random() < 0.3:
            parts.append(self._step("pivot"))
            self._pivoted = True
            parts += self._parts(depth=1, most=2)
        if not steps_of(parts):
            parts.append(self._step())
        order = Order(saga_id, parts, detached=random.random() < 0.2)
        steps = steps_of(order)
        if random.random() < 0.25:
            self._doom(random.choice(steps_of(parts[: self._pivot_end(parts)])))
        if random.random() < 0.4:
            self._stop(order, random.choice(steps))
        return order

    def _pivot_end(self, parts):
        pivots = [n for n, part in enumerate(parts) if getattr(part, "mode", "") == "pivot"]
        return pivots[0] + 1 if pivots else len(parts)

    def _stop(self, order, step):
        """Have a deadline or a cancel strike during this step, or race with it."""
        random = self._random
        if random.random() < 0.5:
            order.deadline = round(random.uniform(0.01, 0.12) + 10 * self._pace, 3)
        else:
            order.cancel_at = step.name
            order.cancel_by = random.choice(["id", "id", "task"])
        if random.random() < 0.6:
            step.faults = Faults((HOLDS,))

    def _parts(self, depth, most):
        return [self._part(depth) for _ in range(self._random.randint(1, most))]

    def _part(self, depth):
        random = self._random
        roll = random.random() + 0.2 * depth
        if roll < 0.15 and not self._pivoted:
            guarded = self._compound(depth) if random.random() < 0.6 else self._step()
            if (steps := steps_of(guarded)) and random.random() < 0.7:
                self._doom(random.choice(steps))
            return Try(guarded, self._parts(depth + 2, most=2)[: random.randint(0, 2)])
        if roll < 0.45:
            return self._compound(depth)
        if random.random() < 0.1:
            return Sleep(round(self._pace * random.uniform(0, 10), 3))
        return self._step()

    def _compound(self, depth):
        random = self._random
        if random.random() < 0.4:
            return Nested(f"n{next(self._numbers)}", self._parts(depth + 0.6, most=3))
        branches = [self._parts(depth + 0.6, most=2) for _ in range(random.randint(2, 3))]
        return Together(branches, random.choice([None, None, None, 1, 2]))

    def _step(self, mode=None):
        random = self._random
        step = Step(f"s{next(self._numbers)}", mode or random.choice(["plain"] * 4 + ["settled"]))
        step.attempts = random.randint(1, 3)
        step.undo_takes_result = random.random() < 0.5
        step.latency = round(self._pace * random.choice([0, 0, 0.5, 2]), 4)
        if random.random() < 0.12:
            step.faults = self._passing(REPEATABLE)
        if random.random() < 0.15:
            step.undo_faults = self._passing(FAILURES)
        return step

    def _passing(self, kinds):
        return Faults(tuple(self._random.choices(kinds, k=self._random.choice([1, 1, 2, 3]))))

    def _doom(self, step):
        """Make it fail for good. Only a refusal ends a step that is settled."""
        lasting = self._random.choice([REFUSES, *FAILURES]) if step.mode == "plain" else REFUSES
        step.faults = Faults(step.faults.first if step.faults else (), lasting)
